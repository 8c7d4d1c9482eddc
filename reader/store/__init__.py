"""The journal and the enrolled cards, in SQLite."""
