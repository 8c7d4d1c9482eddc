"""What lies under and around a card: tables, and clutter that looks a little like a strip."""

import cv2
import numpy as np
from numpy.random import Generator

from emulator.pictures.faces import clouds, write_words
from reader.vision.view import Array

WIDTH, HEIGHT = 640, 480
_CANVAS = 800
"""Wide enough to fill the frame at any angle."""


def table(rng: Generator) -> Array:
    """Dark, middling or as light as the card; plain, wooden, woven or blotchy."""
    shade = rng.uniform(*((0.03, 0.2), (0.2, 0.7), (0.7, 1.05))[rng.integers(3)])
    cells = ((2, 2), (90, 4), (160, 200), (14, 18))[rng.integers(4)]
    grain = clouds(rng, (HEIGHT, WIDTH), cells)
    return np.asarray(shade * (1 + rng.uniform(0.02, 0.25) * grain), np.float32)


def _stripes(rng: Generator, canvas: Array) -> None:
    unit, x = int(rng.integers(4, 30)), 0
    while x < _CANVAS:
        width = unit * int(rng.integers(1, 3))
        canvas[:, x : x + width] = 0.1
        x += width + unit * int(rng.integers(1, 4))
    for y in range(0, _CANVAS, unit * int(rng.integers(5, 12))):
        canvas[y : y + unit] = 0.9


def _keyboard(rng: Generator, canvas: Array) -> None:
    pitch = int(rng.integers(40, 110))
    for row, y in enumerate(range(0, _CANVAS, pitch)):
        for x in range(row * pitch // 3 % pitch, _CANVAS, pitch):
            canvas[y : y + pitch * 5 // 6, x : x + pitch * 5 // 6] = 0.1
    write_words(rng, canvas, 0, pitch / 60, 0.9)


def _piano(rng: Generator, canvas: Array) -> None:
    pitch = int(rng.integers(25, 70))
    for y in range(40, _CANVAS, 5 * pitch):
        canvas[y + 5 * pitch // 2 : y + 4 * pitch] = 0.2
        for key, x in enumerate(range(0, _CANVAS, pitch)):
            if key % 7 not in (2, 6):
                canvas[y : y + 2 * pitch, x : x + pitch // 2] = 0.08


def _dice(rng: Generator, canvas: Array) -> None:
    canvas *= rng.uniform(0.1, 0.8)
    for _ in range(14):
        (x, y), size = rng.integers(0, _CANVAS, 2).tolist(), int(rng.integers(40, 130))
        canvas[y : y + size, x : x + size] = 0.95
        for pip in rng.choice(9, rng.integers(1, 7), replace=False).tolist():
            centre = (x + (pip % 3 + 1) * size // 4, y + (pip // 3 + 1) * size // 4)
            cv2.circle(canvas, centre, size // 9, (0.05,), -1)


def _page(rng: Generator, canvas: Array) -> None:
    write_words(rng, canvas, 0, rng.uniform(0.6, 5), 0.1)


def _maze(rng: Generator, canvas: Array) -> None:
    """Random blocks, which are full of bars with tabs."""
    cells = rng.random((rng.integers(8, 40), rng.integers(15, 50))) < rng.uniform(0.25, 0.5)
    blocks = cv2.resize(cells.astype(np.uint8), canvas.shape, interpolation=cv2.INTER_NEAREST)
    canvas[blocks > 0] = 0.1


_CLUTTER = (_stripes, _keyboard, _piano, _dice, _page, _maze)


def clutter(rng: Generator) -> Array:
    canvas = np.full((_CANVAS, _CANVAS), 0.9, np.float32)
    _CLUTTER[rng.integers(len(_CLUTTER))](rng, canvas)
    turn = cv2.getRotationMatrix2D((_CANVAS / 2, _CANVAS / 2), rng.uniform(0, 360), 1)
    turn[:, 2] += np.array([WIDTH - _CANVAS, HEIGHT - _CANVAS]) / 2
    return cv2.warpAffine(canvas, turn, (WIDTH, HEIGHT))
