"""The one loop that joins devices, panel, store and phones."""
