"""A picture seen square-on through a pose: the homography from strip lengths to its pixels."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

SAMPLES = 100
"""In one strip width of a flat view."""
LEFT, RIGHT, TOP, BOTTOM = -0.68, 0.68, -0.14, 0.66
XS = LEFT + (np.arange(round((RIGHT - LEFT) * SAMPLES)) + 0.5) / SAMPLES
YS = TOP + (np.arange(round((BOTTOM - TOP) * SAMPLES)) + 0.5) / SAMPLES
_FROM_FLAT = np.array([[1 / SAMPLES, 0, XS[0]], [0, 1 / SAMPLES, YS[0]], [0, 0, 1]])
_BACKWARDS = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


def project(pose: Array, points: Array) -> Array:
    flat = points.reshape(-1, 1, 2).astype(np.float32)
    return cv2.perspectiveTransform(flat, pose).reshape(points.shape)


def warp(grey: Array, to_picture: Array, size: tuple[int, int]) -> Array:
    return cv2.warpPerspective(
        grey, to_picture, size, flags=_BACKWARDS, borderMode=cv2.BORDER_REPLICATE
    ).astype(np.float32)


def in_frame(grey: Array, x: Array | float, y: Array | float) -> Array:
    return np.asarray((x > -1) & (x < grey.shape[1]) & (y > -1) & (y < grey.shape[0]))


def _span(low: float, high: float, start: float) -> slice:
    return slice(round((low - start) * SAMPLES), round((high - start) * SAMPLES))


class FlatView:
    """The strip and its surroundings, upright and at a fixed size."""

    def __init__(self, grey: Array, pose: Array) -> None:
        self._grey, self._pose = grey, pose
        self.levels = warp(grey, pose @ _FROM_FLAT, (len(XS), len(YS)))

    def area(self, x: float, width: float, top: float, bottom: float) -> Array:
        return self.levels[_span(top, bottom, TOP), _span(x - width / 2, x + width / 2, LEFT)]

    def shows(self, xs: Array | float, ys: Array | float) -> Array:
        """Whether each point is inside the picture. Outside, the levels repeat its border."""
        x, y, depth = (a * xs + b * ys + c for a, b, c in self._pose.tolist())
        return in_frame(self._grey, x / depth, y / depth)
