"""The Vault game: a central pot, a betting race, and sets that are built together."""
