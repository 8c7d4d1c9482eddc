"""How unlike a real card a fitted strip is.

Bars alone leave the scale open: `.RR.L` seen a quarter too narrow is `.LR.R`, with good parity.
The height of the bars and the sides of the artwork settle it.
"""

import math

import numpy as np

from reader.vision.fitting import Fit
from reader.vision.strips import BAR_HEIGHT
from reader.vision.view import XS, Array, FlatView, project

_CROSS = np.array([(-0.1, 0), (0.1, 0), (0, -0.1), (0, 0.1)]) + np.array([0, BAR_HEIGHT / 2])
_ARTWORK_SIDE = 0.51
_WORST_SIDE = 9.0
_UNSEEN_SIDE = 3.0


def strain(fit: Fit, view: FlatView) -> float:
    """A sum of squared deviations, each in units of what is usual for it."""
    left, right, top, bottom = (complex(*point) for point in project(fit.pose, _CROSS))
    shape = (bottom - top) / (right - left) / 1j
    stretch, shear = math.log(abs(shape)), float(np.angle(shape))
    return fit.strain + (stretch / 0.09) ** 2 + (shear / 0.1) ** 2 + _artwork_strain(view)


def _artwork_strain(view: FlatView) -> float:
    levels = view.area(0, XS[-1] - XS[0] + 0.01, 0.53, 0.6).mean(axis=0)
    contrast = float(np.ptp(view.area(0, 0.2, 0.12, 0.32).mean(axis=0)))
    half = len(XS) // 2
    total = 0.0
    for side, outward in ((1, levels[half:]), (-1, levels[:half][::-1])):
        seen = view.shows(side * 0.55, 0.56)
        total += _side_strain(outward, contrast) if seen else _UNSEEN_SIDE
    return total


def _side_strain(outward: Array, contrast: float) -> float:
    xs = XS[len(XS) // 2 :][2:-2]
    rises = (outward[4:] - outward[:-4]) * (xs > 0.38)
    borders = xs[rises > max(0.8 * rises.max(), 0.12 * contrast)]
    if not len(borders):
        return _WORST_SIDE
    return min((float(np.median(borders) - _ARTWORK_SIDE) / 0.03) ** 2, _WORST_SIDE)
