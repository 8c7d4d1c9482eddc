"""A card's code as Code 128 and as QR. Scanners want ten `BAR`s of white round each."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

import segno
from reportlab.graphics.barcode.code128 import Code128

from reader.cards.printing.page import Box, Page

_DOT = 25.4 / 300  # Whole dots of an office printer keep the bars even.
BAR = 4 * _DOT
BARS_WIDTH = 90 * BAR
QR_MODULES = 21


def draw_bars(page: Page, code: str, x: float, y: float, height: float) -> None:
    symbol: Any = Code128(code)
    symbol.validate()
    symbol.encode()
    bars = []
    # reportlab spells a bar of 1 to 4 modules as A to D, and a space as a to d.
    for letter in symbol.decompose():
        width = BAR * (ord(letter.upper()) - ord("A") + 1)
        if letter.isupper():
            bars.append(Box(x, y, width, height))
        x += width
    _paint(page, bars)


def draw_qr(page: Page, code: str, x: float, y: float, side: float) -> None:
    """Five characters fit the smallest QR code even with the most error correction."""
    with page.at(x, y, side / QR_MODULES):
        _paint(page, _dark_runs(segno.make_qr(code, version=1, error="h").matrix))


def _paint(page: Page, boxes: Iterable[Box]) -> None:
    # One path: a viewer widens each lone rectangle to whole pixels, which spoils the code.
    path = page.canvas.beginPath()
    for box in boxes:
        path.rect(*box)
    page.canvas.setFillColor("#000000")
    page.canvas.drawPath(path, stroke=0, fill=1)


def _dark_runs(matrix: Iterable[Iterable[int]]) -> Iterable[Box]:
    for y, row in enumerate(matrix):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                yield Box(x, y, length, 1)
            x += length
