"""Flat drawings of cards, as the share of light that each point gives back."""

from typing import NamedTuple

import cv2
import numpy as np
import segno
import zxingcpp
from numpy.random import Generator

from reader.vision.view import Array

STRIP_PX = 320
_WORDS = ("RENT", "Title", "FILL IT", "1171", "LIFT", "Hill Lane", "TILL", "Level 1", "[r] 7I")


class Face(NamedTuple):
    levels: Array
    outline: Array
    """1 on the card and 0 past its rounded corners."""
    code_box: tuple[float, float, float, float]
    """Left, top, right and bottom of what must be seen to read it, in pixels."""
    bar_centres: tuple[tuple[float, float], ...] = ()


def _px(length: float) -> int:
    return round(length * STRIP_PX)


def _blank(width: float, height: float) -> tuple[Array, Array]:
    radius = _px(0.06)
    outline = np.zeros((_px(height), _px(width)), np.float32)
    outline[radius:-radius] = outline[:, radius:-radius] = 1
    for x in (radius, outline.shape[1] - radius - 1):
        for y in (radius, outline.shape[0] - radius - 1):
            cv2.circle(outline, (x, y), radius, (1,), -1)
    return np.ones_like(outline), outline


def clouds(rng: Generator, shape: tuple[int, ...], cells: tuple[int, int]) -> Array:
    """Smooth noise from about -1 to 1."""
    coarse = rng.uniform(-1, 1, cells).astype(np.float32)
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def write_words(rng: Generator, levels: Array, top: int, size: float, shade: float) -> None:
    ink = np.zeros(levels.shape, np.uint8)
    for y in range(top + round(28 * size), len(levels), round(38 * size)):
        words = " ".join(rng.choice(_WORDS, 8))
        weight = max(1, round(size * rng.uniform(1, 5)))
        cv2.putText(ink, words, (12, y), int(rng.choice((0, 2, 3))), size, (255,), weight)
    levels += (shade - levels) * (ink / np.float32(255))


def _artwork(rng: Generator, shape: tuple[int, ...]) -> Array:
    art = rng.uniform(0.08, 0.45) * (
        1 + 0.3 * clouds(rng, shape, (4, 3)) + 0.15 * clouds(rng, shape, (70, 60))
    )
    height, width = shape
    for _ in range(rng.integers(1, 5)):
        centre = np.array([rng.uniform(0.3, 0.7) * width, rng.uniform(0.42, 0.7) * height])
        turns = np.sort(rng.uniform(0, 2 * np.pi, rng.integers(3, 9)))
        corners = centre + rng.uniform(0.1, 0.4) * width * np.c_[np.cos(turns), np.sin(turns)]
        cv2.fillPoly(art, [corners.astype(np.int32)], (rng.uniform(0, 1),))
    if rng.random() < 0.5:
        write_words(rng, art, round(height * rng.uniform(0.3, 0.8)), rng.uniform(0.6, 2), 0.95)
    return np.asarray(art)


def boxed_card(rng: Generator, slots: str) -> Face:
    """The back of a card from the box. Its measures are known only roughly, so each one varies.

    They are written out here, apart from the reader's, so that a slip in either shows.
    """
    width = rng.uniform(1.09, 1.2)
    levels, outline = _blank(width, width * rng.uniform(1.45, 1.65))
    top, bar_height = rng.uniform(0.035, 0.065), rng.uniform(0.35, 0.43)
    bar_width, tab_height = rng.uniform(0.092, 0.118), rng.uniform(0.055, 0.085)
    slot_ink = min(bar_width + rng.uniform(0.064, 0.09), 0.2)
    left = (width - 1) / 2 + rng.uniform(-0.01, 0.01)
    ink = rng.uniform(0.04, 0.2)
    centres = []
    for index, mark in enumerate(slots):
        start = left + 0.2 * index + (0.2 - slot_ink) / 2
        if index == 2:
            levels[_px(top) : _px(top + tab_height), _px(start) : _px(start + slot_ink)] = ink
        if mark != ".":
            x = start + (slot_ink - bar_width if mark == "R" else 0)
            levels[_px(top) : _px(top + bar_height), _px(x) : _px(x + bar_width)] = ink
            centres.append((_px(x + bar_width / 2), _px(top + bar_height / 2)))
    border = _px(rng.uniform(0.04, 0.07))
    art = levels[_px(top + bar_height + rng.uniform(0.06, 0.11)) : -border, border:-border]
    art[:] = _artwork(rng, art.shape)
    box = (_px(left), _px(top), _px(left + 1), _px(top + bar_height))
    return Face(levels, outline, box, tuple(centres))


def _with_symbol(dark: Array, module_px: int, height_px: int) -> Face:
    levels, outline = _blank(1.14, 1.75)
    width_px = dark.shape[1] * module_px
    left, top = (levels.shape[1] - width_px) // 2, _px(0.14)
    symbol = cv2.resize(
        dark.astype(np.uint8), (width_px, height_px), interpolation=cv2.INTER_NEAREST
    )
    levels[top : top + height_px, left : left + width_px] = 1 - 0.9 * symbol
    return Face(levels, outline, (left - 25, top - 15, left + width_px + 25, top + height_px + 15))


def qr_card(rng: Generator, text: str) -> Face:
    dark = np.array(segno.make_qr(text, error="q").matrix)
    module_px = _px(0.55) // len(dark)
    face = _with_symbol(dark, module_px, module_px * len(dark))
    write_words(rng, face.levels, _px(0.9), 0.8, 0.1)
    return face


def code_128_card(rng: Generator, text: str) -> Face:
    barcode = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.Code128)
    row = np.array(zxingcpp.write_barcode_to_image(barcode, add_quiet_zones=False))[:1]
    face = _with_symbol(row < 128, max(_px(0.9) // row.shape[1], 1), _px(0.22))
    write_words(rng, face.levels, _px(0.55), 0.8, 0.1)
    return face


def card_front(rng: Generator) -> Face:
    """A deed's face: a band, words and a row of little houses, but no code."""
    levels, outline = _blank(1.14, 1.75)
    levels[_px(0.06) : _px(rng.uniform(0.2, 0.45)), _px(0.06) : -_px(0.06)] = rng.uniform(0.05, 0.7)
    for x in np.arange(0.1, 1, 0.2):
        levels[_px(0.52) : _px(rng.uniform(0.6, 0.9)), _px(x) : _px(x + 0.1)] = 0.1
    write_words(rng, levels, _px(0.95), rng.uniform(0.6, 2.5), 0.1)
    return Face(levels, outline, (0, 0, levels.shape[1], _px(0.9)))
