"""Cards at their nominal measures, drawn without the emulator's renderer or the reader's own."""

import cv2
import numpy as np

STRIP_PX = 300


def pixel(x, y):
    """From strip widths, measured from the top left of the strip."""
    return round(170 + x * STRIP_PX), round(90 + y * STRIP_PX)


def paint(picture, left, top, right, bottom, level):
    cv2.rectangle(picture, pixel(left, top), pixel(right, bottom), level, -1)


def plain_card(slots, *, table=30, paper=190, tab=True, artwork=True, spread=0.0):
    picture = np.full((480, 640), table, np.uint8)
    paint(picture, -0.07, -0.045, 1.07, 2, paper)
    if artwork:
        paint(picture, -0.01, 0.47, 1.01, 2, 50)
    for index, mark in enumerate(slots):
        if mark != ".":
            left = 0.2 * index + {"L": 0.005, "R": 0.08}[mark]
            paint(picture, left - spread, 0, left + 0.105 + spread, 0.39, 20)
    if tab:
        paint(picture, 0.405, 0, 0.585, 0.07, 20)
    return picture
