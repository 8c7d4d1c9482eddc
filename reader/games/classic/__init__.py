"""The classic game: the last player left wins."""
