"""Bots play whole games, and every step is checked."""
