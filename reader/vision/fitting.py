"""Moves a rough pose until the outline of the bars lies on the edges in the picture."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from reader.vision.strips import (
    BAR_HEIGHT,
    BAR_WIDTH,
    MIDDLE,
    SIDE,
    TAB_HEIGHT,
    TAB_WIDTH,
    bar_x,
)
from reader.vision.view import Array, in_frame, project

_STEP = 0.006
_ALONG_NORMAL = np.arange(-9, 10) * _STEP
_NEARNESS = np.exp(-0.5 * (_ALONG_NORMAL[1:-1] / 0.045) ** 2)
_ON_EDGE = 0.014
# How firmly each unknown keeps its value when the edges say little about it: six affine terms,
# two of perspective, then the spread of the ink and the shift of a bar in its slot.
_STIFFNESS = np.diag([1e-3, 2e-3, 1e-3, 1e-3, 1e-3, 1e-3, 1.5e-3, 1.5e-3, 0.3, 0.3])

_LEFT_EDGE, _RIGHT_EDGE, _END, _TAB = range(4)


class Probes(NamedTuple):
    """Points on the outline of the ink, where an edge is looked for."""

    lines: Array
    effects: Array
    """How far each unknown moves each point outward."""
    edge: Array
    """A number that the points on one side of a bar share, and one for both of its ends."""
    open: Array
    """False where the next bar is so close that blur may hide the edge."""


class Fit(NamedTuple):
    pose: Array
    probes: Probes
    found: Array
    """Whether each probe met an edge where the pose puts it."""
    expected: Array
    """Whether it should have: it is open and in the picture."""
    strain: float
    """How far the bars' shape is from the nominal one, as a sum of squared deviations."""

    @property
    def share_found(self) -> float:
        return float(self.found[self.expected].sum() / max(self.expected.sum(), 1))

    @property
    def is_whole(self) -> bool:
        """Whether every bar has both of its sides and at least one of its ends."""
        missed = self.expected & ~self.found
        misses = np.bincount(self.probes.edge[missed], minlength=1)
        return self.share_found >= 0.8 and bool(misses.max() <= 3)


@cache
def _probes(slots: str) -> Probes:
    rows: list[tuple[float, ...]] = []
    # The tab fills the middle slot, so both of its sides come close to the neighbours.
    leans = f".{slots}."
    for index, mark in enumerate(slots):
        if mark == ".":
            continue
        x, side = bar_x(index, mark), SIDE[mark]
        for edge, out in ((_LEFT_EDGE, -1), (_RIGHT_EDGE, 1)):
            crowded = side == out and SIDE[leans[index + 1 + out]] == -out
            first = 0.12 if index == MIDDLE else 0.05
            for y in np.linspace(first, BAR_HEIGHT - 0.05, 6):
                rows.append((x + out * BAR_WIDTH / 2, y, out, 0, side, index, edge, not crowded))
        for y, out in ((0, -1), (BAR_HEIGHT, 1)):
            rows += [(x + dx, y, 0, out, 0, index, _END, True) for dx in (-0.022, 0, 0.022)]
    away = -SIDE[slots[MIDDLE]]
    rows += [(away * x, 0, 0, -1, 0, MIDDLE, _TAB, True) for x in (0.02, 0.04, 0.06)]
    rows.append((away * TAB_WIDTH / 2, TAB_HEIGHT / 2, away, 0, away, MIDDLE, _TAB, False))
    xs, ys, nx, ny, sides, slot, edges, is_open = np.array(rows).T
    points, normals = np.stack([xs, ys], axis=1), np.stack([nx, ny], axis=1)
    lines = points[:, None] + normals[:, None] * _ALONG_NORMAL[:, None]
    radial = nx * xs + ny * ys
    affine = [nx, nx * xs, nx * ys, ny, ny * xs, ny * ys]
    effects = np.stack([*affine, -radial * xs, -radial * ys, np.abs(nx), nx * sides], axis=1)
    return Probes(lines, effects, (slot * 4 + edges).astype(int), is_open > 0)


def fit_edges(grey: Array, pose: Array, slots: str) -> Fit:
    """One step of robust least squares that moves the bars' outline onto the picture's edges."""
    probes = _probes(slots)
    pixels = project(pose, probes.lines)
    levels = cv2.remap(
        grey, pixels[..., 0], pixels[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    ).astype(np.float32)
    rises = cv2.blur(levels[:, 2:] - levels[:, :-2], (3, 1))
    each = np.arange(len(rises))
    peak = (rises * _NEARNESS).argmax(axis=1).clip(1, rises.shape[1] - 2)
    around = np.maximum(rises[each[:, None], peak[:, None] + (-1, 0, 1)], 1e-3) ** 2
    offsets = _ALONG_NORMAL[peak + 1] + _STEP * (around[:, 2] - around[:, 0]) / around.sum(axis=1)
    strength = rises[each, peak] / max(float(rises[each, peak].mean()), 1.0)
    trust = weights = strength.clip(0, 1) ** 2
    for _ in range(3):
        weighted = probes.effects.T * weights
        change = np.linalg.solve(weighted @ probes.effects + _STIFFNESS, weighted @ offsets)
        misses = np.abs(offsets - probes.effects @ change)
        weights = trust / (1 + (misses / 0.008) ** 2)
    move = np.eye(3) + np.array([change[[1, 2, 0]], change[[4, 5, 3]], [*change[6:8], 0]])
    visible = in_frame(grey, *pixels[:, len(_ALONG_NORMAL) // 2 + 3].T)
    found = (misses < _ON_EDGE) & (strength > 0.2)
    scatter = np.sqrt(trust @ np.minimum(misses, _ON_EDGE) ** 2 / (trust.sum() + 1e-6))
    deviations = np.array([change[8] / 0.006, change[9] / 0.005, scatter / 0.0025])
    return Fit(pose @ move, probes, found, probes.open & visible, float(deviations @ deviations))
