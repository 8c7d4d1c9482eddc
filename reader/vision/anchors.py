"""Finds what may be a strip's middle bar: with its tab, the one shape that tells up from down."""

import cmath
import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from reader.vision.strips import BAR_HEIGHT, boxes
from reader.vision.view import Array, warp

_MIN_LIKENESS = 0.6
_MAX_OUTLINES, _MAX_MATCHES = 40, 8
"""For each mask, so that clutter cannot make a frame slow."""
_GRID = 20
_MARGIN = 0.08
_Y = np.linspace(-1, 1, _GRID).repeat(_GRID)
_LIGHTING = np.linalg.qr(np.c_[_Y**0, _Y, _Y**2, _Y**3].astype(np.float32))[0]


class Anchor(NamedTuple):
    promise: float
    guesses: list[tuple[str, Array]]
    """Each way to take the shape: the slots that it covers, and the pose."""


def _extent(slots: str) -> tuple[float, float]:
    ink = boxes(slots)
    return min(box[0] for box in ink), max(box[1] for box in ink)


def _unit(levels: Array) -> Array:
    """The levels without their slow changes, which are the light's, scaled to length 1."""
    flat = levels.ravel()
    detail = flat - _LIGHTING @ (flat @ _LIGHTING)
    return np.asarray(detail / math.sqrt(detail @ detail + 1e-6))


def _template(slots: str) -> Array:
    left, right = _extent(slots)
    steps = (np.arange(_GRID * 4) + 0.5) / (_GRID * 4)
    xs = left + steps * (right - left)
    ys = (steps * (1 + 2 * _MARGIN) - _MARGIN) * BAR_HEIGHT
    paper = np.ones((len(ys), len(xs)), np.float32)
    for start, end, height in boxes(slots):
        paper[np.ix_((ys > 0) & (ys < height), (xs > start - 0.006) & (xs < end + 0.006))] = 0
    small = cv2.resize(paper, (_GRID, _GRID), interpolation=cv2.INTER_AREA)
    return _unit(cv2.GaussianBlur(small, (3, 3), 0))


# Blur joins the middle bar to a neighbour that leans towards it.
_SHAPES = [f".{left}{middle}{right}." for left in ".R" for middle in "LR" for right in ".L"]
_TEMPLATES = np.stack([_template(slots) for slots in _SHAPES])
_BOTH_WAYS_UP = np.vstack([_TEMPLATES, _TEMPLATES[:, ::-1]])
_TO_BOX = [
    np.linalg.inv(np.array([[right - left, 0, left], [0, BAR_HEIGHT, 0], [0, 0, 1]]))
    for left, right in map(_extent, _SHAPES)
]
_LOG_ASPECTS = np.log([(right - left) / BAR_HEIGHT for left, right in map(_extent, _SHAPES)])
_STEP_Y = (1 + 2 * _MARGIN) / _GRID
_FROM_GRID = np.array(
    [[1 / _GRID, 0, 0.5 / _GRID], [0, _STEP_Y, _STEP_Y / 2 - _MARGIN], [0, 0, 1]],
)
_FROM_BELOW = np.array([[0.04, 0, -0.3], [0, 0.035, BAR_HEIGHT + 0.01], [0, 0, 1]])
_HALF_TURN = np.array([[-1.0, 0, 1], [0, -1, 1], [0, 0, 1]])


def find_anchors(grey: Array, ink: Array, min_height_px: int) -> Iterator[Anchor]:
    for corners in _notched_outlines(ink, min_height_px):
        for box in _boxes_around(corners):
            if anchor := _match(grey, box):
                yield anchor


def _notched_outlines(ink: Array, min_height_px: int) -> list[list[complex]]:
    """The corners of dark shapes that have a dent and few, square sides. The best come first."""
    outlines, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    # A hole runs the other way round, so its area comes out negative.
    sized = [
        (area, outline)
        for outline in outlines
        if len(outline) > 2.4 * min_height_px
        and (area := -cv2.contourArea(outline, oriented=True)) > len(outline) ** 2 / 80
    ]
    sized.sort(key=lambda shape: -shape[0])
    found = []
    for area, outline in sized[:_MAX_OUTLINES]:
        corners = cv2.approxPolyDP(outline, max(1.2, 0.04 * math.sqrt(area)), True)
        if not 4 <= len(corners) <= 20:
            continue
        if (
            not 0.55
            < cv2.contourArea(corners) / (cv2.contourArea(cv2.convexHull(corners)) + 1)
            < 0.96
        ):
            continue
        points = [complex(x, y) for x, y in corners.reshape(-1, 2).tolist()]
        # The fourth power makes sides that are parallel or at right angles point the same way.
        sides = _sides(points)
        squareness = abs(sum(side**4 for side in sides)) / sum(abs(side) ** 4 for side in sides)
        if squareness > 0.6:
            found.append((squareness**4 * area / len(points), points))
    found.sort(key=lambda shape: -shape[0])
    return [points for _, points in found[:_MAX_MATCHES]]


def _sides(points: list[complex]) -> list[complex]:
    return [end - start for start, end in pairwise([*points, points[0]]) if end != start]


def _boxes_around(points: list[complex]) -> Iterator[Array]:
    """Maps the unit square around a shape, with y along each direction that its bars may have."""
    # Squaring makes opposite sides of the outline point the same way.
    squares = sorted((side**2 for side in _sides(points)), key=abs, reverse=True)
    crosswise = [square for square in squares if (square / squares[0]).real < 0]
    for guide in squares[:1] + crosswise[:1]:
        if abs(guide) < 0.42 * abs(squares[0]):
            return
        down = cmath.sqrt(sum(s for s in squares if abs(cmath.phase(s / guide)) < 0.5))
        down /= abs(down)
        across = down * -1j
        xs, ys = [(p / across).real for p in points], [(p / across).imag for p in points]
        width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        if 0.3 < width / height < 1.6:
            origin = complex(min(xs) - 0.5, min(ys) - 0.5) * across
            columns = (across * width, down * height, origin)
            yield np.array([[c.real for c in columns], [c.imag for c in columns], [0, 0, 1]])


def _match(grey: Array, box: Array) -> Anchor | None:
    aspect = math.hypot(*box[:2, 0]) / math.hypot(*box[:2, 1])
    plausible = np.abs(_LOG_ASPECTS - math.log(aspect)) < 0.38
    seen = _unit(warp(grey, box @ _FROM_GRID, (_GRID, _GRID)))
    likeness = (_BOTH_WAYS_UP @ seen).reshape(2, -1) * plausible
    turned, shape = divmod(int(likeness.argmax()), len(_SHAPES))
    best = float(likeness[turned, shape])
    if best < _MIN_LIKENESS:
        return None
    upright = box @ _HALF_TURN if turned else box
    guesses = []
    for index in np.argsort(-likeness[turned])[:2]:
        if likeness[turned, index] > best - 0.08:
            guesses.append((_SHAPES[index], upright @ _TO_BOX[index]))
    return Anchor(best + 0.25 * _artwork_share(grey, guesses[0][1]), guesses)


def _artwork_share(grey: Array, pose: Array) -> float:
    """How much of a long white band lies over something dark: a letter L on a page has none."""
    below = warp(grey, pose @ _FROM_BELOW, (16, 7))
    band, artwork = below[:3].max(axis=0), below[4:].max(axis=0)
    return np.count_nonzero(artwork < 0.8 * band) / len(band)
