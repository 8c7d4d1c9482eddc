"""Turns pages into pixels and sounds into notes. It touches no device."""

from reader.display.frames import BLANK, Frame, render

__all__ = ["BLANK", "Frame", "render"]
