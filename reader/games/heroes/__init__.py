"""The Heroes game: the classic game, with minions, spells, battles and conquest."""
