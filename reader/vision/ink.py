"""Tells ink from paper. No one threshold suits every light, so several are offered."""

from collections.abc import Iterator

import cv2
import numpy as np

from reader.vision.view import Array

_MIN_DEPTH = 12
_WIDEST_INK = np.ones((27, 27), np.uint8)
_CLOSE_BY = np.ones((11, 11), np.uint8)


def ink_masks(sizes: list[Array]) -> Iterator[tuple[int, Array]]:
    """Masks of the picture at full, half and quarter size, each with the index of its size."""
    # A high cut parts bars that blur has joined.
    for level, cuts in enumerate(((0.6,), (0.42, 0.72), (0.55,))):
        for mask in _deep_parts(sizes[level], cuts):
            yield level, mask
    # A plain local mean is the one that a streak of glare across a bar does not upset.
    yield (
        1,
        cv2.adaptiveThreshold(
            sizes[1], 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 11, 4
        ),
    )


def _deep_parts(grey: Array, cuts: tuple[float, ...]) -> Iterator[Array]:
    """For each cut, whatever is that fraction as far below the paper as the darkest ink nearby."""
    depth = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, _WIDEST_INK)
    deepest = cv2.dilate(depth, _CLOSE_BY)
    for cut in cuts:
        limit = np.maximum(cv2.convertScaleAbs(deepest, alpha=cut), _MIN_DEPTH)
        yield cv2.compare(depth, limit, cv2.CMP_GT)
