"""The card game: the cards stay on the table, and the bank scores each round."""
