"""Given the middle bar, guesses the other slots from the ink across the strip."""

import cv2
import numpy as np

from reader.vision.strips import (
    BAR_HEIGHT,
    BAR_SHIFT,
    BAR_WIDTH,
    CARD_BY_SLOTS,
    MIDDLE,
    PITCH,
    SIDE,
    bar_x,
)
from reader.vision.view import XS, Array, FlatView

_MAX_GUESSES = 3
_CLOSE_CALL = 4.0
"""A well-placed bar scores about 7, so leaving one out is never a close call."""

_WIDEST_INK = 33
"""In samples: a little more than two bars that touch."""

_MARKS = ".LR"
_ACROSS_SLOT = ((np.arange(20) + 0.5) / 20 - 0.5) * PITCH
# Only the core of a bar scores, because its width varies with the print and the exposure.
_CORE = BAR_WIDTH / 2 - 0.012
_MARK_INK = np.stack(
    [
        abs(SIDE[mark])
        * (0.5 + (_CORE - np.abs(_ACROSS_SLOT - SIDE[mark] * BAR_SHIFT)) / 0.02).clip(0, 1)
        for mark in _MARKS
    ]
)
_ACROSS_STRIP = (np.arange(-2, 3)[:, None] * PITCH + _ACROSS_SLOT).ravel()
# One bar says little about the strip's width and perspective, so many of each are tried.
_STRETCHES = np.array(
    [
        (scale, lean, shift)
        for scale in np.geomspace(0.74, 1.36, 23)
        for lean in (-0.14, 0, 0.14)
        for shift in (-0.008, 0.008)
    ]
)
_SCALE, _LEAN, _SHIFT = _STRETCHES.T[:, :, None]
_STRETCHED = (_SCALE * _ACROSS_STRIP + _SHIFT) / (1 + _LEAN * _ACROSS_STRIP)
_UNLIKELINESS = (8 * np.log(_SCALE) ** 2 + 10 * _LEAN**2).ravel()


def guess_slots(grey: Array, pose: Array, middle: str) -> dict[str, Array]:
    """The pattern that best explains the ink and the cards that come close, each with its pose.

    The best may be no card's. It must still compete, or a misread would snap to the nearest card.
    """
    ink = _ink_across(FlatView(grey, pose), middle)
    seen = np.interp(_STRETCHED, XS, ink).reshape(len(_STRETCHES), 5, -1)
    scores = (2 * seen - 1) @ _MARK_INK.T
    scores[:, MIDDLE, [mark != middle for mark in _MARKS]] = -np.inf
    totals = scores.max(axis=2).sum(axis=1) - _UNLIKELINESS
    close = np.flatnonzero(totals > totals.max() - _CLOSE_CALL)
    close = close[np.argsort(-totals[close])]
    guesses: dict[str, Array] = {}
    for index, marks in zip(close, scores[close].argmax(axis=2).tolist(), strict=True):
        slots = "".join(_MARKS[mark] for mark in marks)
        is_wanted = slots in CARD_BY_SLOTS or not guesses
        if is_wanted and slots not in guesses and len(guesses) < _MAX_GUESSES:
            scale, lean, shift = _STRETCHES[index]
            stretch = [[scale, 0, shift], [lean * BAR_HEIGHT / 2, 1, 0], [lean, 0, 1]]
            guesses[slots] = pose @ np.array(stretch)
    return guesses if guesses.keys() & CARD_BY_SLOTS.keys() else {}


def _ink_across(view: FlatView, middle: str) -> Array:
    profile = view.area(0, XS[-1] - XS[0] + 0.01, 0.12, 0.32).mean(axis=0)
    # Without the padding, a dark table at either end would pass for a bar.
    padded = cv2.copyMakeBorder(profile[None], 0, 0, _WIDEST_INK, _WIDEST_INK, cv2.BORDER_REPLICATE)
    filled = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, np.ones((1, _WIDEST_INK), np.uint8))
    paper = filled[0, _WIDEST_INK:-_WIDEST_INK]
    depth = paper - profile
    full = max(float(np.interp(bar_x(MIDDLE, middle), XS, depth)), 1.0)
    # Each bar is judged by its own depth, so that one in glare or shade still counts.
    nearby = cv2.dilate(depth[None], np.ones((1, 11), np.uint8))[0]
    return np.asarray(depth / np.maximum(nearby, 0.4 * full))
