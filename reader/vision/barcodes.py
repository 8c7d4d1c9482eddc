"""Reads QR and Code 128 at any angle."""

import math

import cv2
import numpy as np
import zxingcpp

from reader.vision.view import Array

_QR = zxingcpp.BarcodeFormat.QRCode
_CODE_128 = zxingcpp.BarcodeFormat.Code128
_MIN_LENGTH = 4
"""Wood grain can spell a shorter Code 128, check digit and all."""
_BLOCK_PX = 16
_MAX_PATCHES = 2
_PATCH_PX = (480, 32)
_ENLARGED = 1.5
_BANDS = 4
_SHARPENINGS = (0, 1.5, 3, 6)


def read_barcodes(grey: Array) -> list[str]:
    squares = zxingcpp.read_barcodes(grey, formats=_QR, try_rotate=False, try_invert=False)
    texts = [square.text for square in squares if square.text]
    # zxing scans only along rows and columns, so a slanting Code 128 is turned level first.
    for patch in _striped_patches(grey):
        lines = zxingcpp.read_barcodes(
            patch, formats=_CODE_128, try_rotate=False, try_downscale=False, try_invert=False
        )
        texts += [line.text for line in lines if len(line.text) >= _MIN_LENGTH]
    return texts


def _striped_patches(grey: Array) -> list[Array]:
    """Level, black-and-white cuts through the places where the most edges run side by side."""
    size = (grey.shape[1] // _BLOCK_PX, grey.shape[0] // _BLOCK_PX)
    if min(size) < 1:
        return []
    whole_blocks = grey[: size[1] * _BLOCK_PX, : size[0] * _BLOCK_PX]
    dx = cv2.Scharr(whole_blocks, cv2.CV_16S, 1, 0)[::2, ::2].astype(np.float32)
    dy = cv2.Scharr(whole_blocks, cv2.CV_16S, 0, 1)[::2, ::2].astype(np.float32)
    xx, yy, xy = (
        cv2.resize(product, size, interpolation=cv2.INTER_AREA)
        for product in (dx * dx, dy * dy, dx * dy)
    )
    direction = xx - yy + 2j * xy
    # A lone edge fills few blocks and a barcode many, which the root lets count.
    softened = direction / np.sqrt(np.abs(direction) + 1) * np.abs(direction) / (xx + yy + 1)
    stripes = np.hypot(cv2.blur(softened.real, (3, 3)), cv2.blur(softened.imag, (3, 3)))
    patches = []
    for _ in range(_MAX_PATCHES):
        row, column = np.unravel_index(stripes.argmax(), stripes.shape)
        if stripes[row, column] <= 0:
            break
        near = np.s_[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
        angle = float(np.angle(direction[near].sum())) / 2
        centre = (np.array([column, row]) + 0.5) * _BLOCK_PX
        patches.append(_level_cut(grey, centre, angle))
        cv2.circle(stripes, (int(column), int(row)), 4, (0,), -1)
    return patches


def _level_cut(grey: Array, centre: Array, angle: float) -> Array:
    length, height = round(2 * _PATCH_PX[0] * _ENLARGED), _PATCH_PX[1] // 2
    cos, sin = math.cos(angle), math.sin(angle)
    axes = np.array([[cos / _ENLARGED, -2 * sin], [sin / _ENLARGED, 2 * cos]])
    to_picture = np.column_stack([axes, centre - axes @ (length / 2, height / 2)])
    cut = cv2.warpAffine(
        grey,
        to_picture,
        (length, height),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    # Averaging along the bars removes noise, which leaves room to undo blur across them.
    rows = cv2.resize(cut.astype(np.float32), (length, _BANDS), interpolation=cv2.INTER_AREA)
    rows = cv2.GaussianBlur(rows, (0, 1), 1.0)
    detail = rows - cv2.GaussianBlur(rows, (0, 1), 2.5)
    # zxing has one threshold for a whole row, which a dark table or glare would spoil.
    reach = np.ones((1, 61), np.uint8)
    white, black = cv2.dilate(rows, reach), cv2.erode(rows, reach)
    middle = np.minimum(cv2.blur((white + black) / 2, (31, 1)), 0.85 * white)
    bare = np.vstack([rows + gain * detail > middle for gain in _SHARPENINGS])
    return np.repeat(bare.astype(np.uint8) * 255, 2, axis=0)
