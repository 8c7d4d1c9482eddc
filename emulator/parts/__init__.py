"""Each part of the unit, emulated at its wire."""
