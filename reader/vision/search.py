"""Looks for codes in a photograph of any size. Unlike a camera's frame, it can take its time."""

import math
from collections import Counter
from collections.abc import Iterator

import cv2
import numpy as np

from reader.games.cards import CARD_BY_CODE
from reader.vision.box_cards import read_box_cards
from reader.vision.frames import MIN_SIDE_PX, read_frame
from reader.vision.view import Array

MAX_SIDE_PX = 2600
_WHOLE_SIDES_PX = (640, 1000, 1600, MAX_SIDE_PX)
"""A card that fills the picture reads at the first size, and a distant one at the last."""
_CLOSE_SIDES_PX = (320, 400, 500, 640, 800, 1000, 1270, 1600, 2000, MAX_SIDE_PX)
_WINDOW_PX = 480
_BRIGHT = 160
"""Well short of white, which would be taken for glare."""


def find_codes(grey: Array) -> list[str]:
    found = [code for sized in _sizes(grey, _WHOLE_SIDES_PX) for code in read_frame(sized)]
    if not any(code in CARD_BY_CODE for code in found):
        found += _look_closely(grey)
    return list(dict.fromkeys(found))


def _look_closely(grey: Array) -> list[str]:
    """For a dim picture or a busy table. So many looks could err once, so two sizes must agree."""
    votes: Counter[str] = Counter()
    for sized in _sizes(grey, _CLOSE_SIDES_PX):
        votes.update({card.code for part in _windows(sized) for card in read_box_cards(part)})
        if agreed := [code for code, count in votes.items() if count > 1]:
            return agreed
    return []


def _sizes(grey: Array, long_sides_px: tuple[int, ...]) -> Iterator[Array]:
    for long_side_px in long_sides_px:
        zoom = long_side_px / max(grey.shape)
        size = (round(grey.shape[1] * zoom), round(grey.shape[0] * zoom))
        if min(size) >= MIN_SIDE_PX:
            method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
            yield cv2.resize(grey, size, interpolation=method)
        if zoom >= 1:
            return


def _windows(grey: Array) -> Iterator[Array]:
    """Overlapping parts, brightened. The strip's reader tries only so many shapes in each."""
    for top in _starts(grey.shape[0]):
        for left in _starts(grey.shape[1]):
            part = grey[top : top + _WINDOW_PX, left : left + _WINDOW_PX]
            yield cv2.convertScaleAbs(part, alpha=max(_BRIGHT / max(int(part.max()), 1), 1))


def _starts(length_px: int) -> list[int]:
    last = max(length_px - _WINDOW_PX, 0)
    count = math.ceil(last / (_WINDOW_PX / 2)) + 1
    return [round(start) for start in np.linspace(0, last, count)]
