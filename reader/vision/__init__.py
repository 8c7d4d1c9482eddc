"""Reads cards in grey pictures. It needs the extra `camera`, all but `strips`."""
