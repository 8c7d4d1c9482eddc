"""Seeded pictures of cards, as a camera would take them."""
