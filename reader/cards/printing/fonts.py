"""Finds a font that has every letter of a text, so that nothing prints as a box."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Protocol

from PIL import Image, ImageDraw, ImageFont, features
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from reader.errors import BadInput

FONT_FOLDERS = (
    "~/.local/share/fonts",
    "~/.fonts",
    "/usr/local/share/fonts",
    "/usr/share/fonts",
    "/Library/Fonts",
    "/System/Library/Fonts",
)
MAX_FONT_FILES = 3_000
_PREFERRED = ("liberationsans-", "dejavusanscondensed", "dejavusans.", "dejavusans-", "notosans")
_NOT_PLAIN = ("italic", "oblique", "mono", "serif", "light", "thin", "math")
_PICTURE_PX = 160  # To the em: over 800 dots an inch for a card's title.


class Font(Protocol):
    def width(self, text: str, size: float) -> float: ...

    def draw(self, canvas: Canvas, text: str, size: float, colour: str) -> None:
        """With its baseline starting at the origin."""


class _PdfFont:
    def __init__(self, name: str) -> None:
        self._name = name

    def width(self, text: str, size: float) -> float:
        return pdfmetrics.stringWidth(text, self._name, size)

    def draw(self, canvas: Canvas, text: str, size: float, colour: str) -> None:
        canvas.setFillColor(colour)
        canvas.setFont(self._name, size)
        canvas.drawString(0, 0, text)


class _PicturedFont:
    """For what reportlab cannot set: joined or right-to-left scripts, and PostScript outlines."""

    def __init__(self, path: Path) -> None:
        self._font = ImageFont.truetype(path, _PICTURE_PX)

    def width(self, text: str, size: float) -> float:
        return self._font.getlength(text) * size / _PICTURE_PX

    def draw(self, canvas: Canvas, text: str, size: float, colour: str) -> None:
        left, top, right, bottom = map(int, self._font.getbbox(text, anchor="ls"))
        mask = Image.new("L", (right - left + 1, bottom - top + 1))
        ImageDraw.Draw(mask).text((-left, -top), text, 255, self._font, anchor="ls")
        picture = Image.new("RGB", mask.size, colour)
        picture.putalpha(mask)
        x, y, width, height = (px * size / _PICTURE_PX for px in (left, -bottom - 1, *mask.size))
        canvas.drawImage(ImageReader(picture), x, y, width, height, mask="auto")


class Fonts:
    """One family for all of `texts` where there is one, and else whichever has the letters."""

    def __init__(self, texts: Iterable[str], own: Path | None = None) -> None:
        if own and _open(own) is None:
            raise BadInput(f"{own}: this is not a font that can be read. Give a .ttf or .otf file.")
        self._own = own
        self._letters = _letters("".join(texts))
        self._found: dict[tuple[frozenset[str], bool], Path | None] = {}

    def for_text(self, text: str, bold: bool) -> Font:
        letters = _letters(text)
        if self._own and _covers(self._own, letters):
            return _load(self._own, text)
        if not _is_western(self._letters) and (path := self._find(self._letters, bold)):
            return _load(path, text)
        if _is_western(letters):
            return _PdfFont("Helvetica-Bold" if bold else "Helvetica")
        if path := self._find(letters, bold):
            return _load(path, text)
        rare = (c for c in text if not _is_western(_letters(c)))
        lacking = next((c for c in rare if not self._find(_letters(c), bold)), "")
        what = f"the letter {lacking} (U+{ord(lacking):04X})" if lacking else "all the letters"
        raise BadInput(
            f'No font on this computer has {what} of "{text[:40]}". Install one, such as'
            " Debian's fonts-noto-core or fonts-noto-cjk, or name one with --font FILE."
        )

    def _find(self, letters: frozenset[str], bold: bool) -> Path | None:
        if (letters, bold) not in self._found:
            fitting = (path for path in _installed(FONT_FOLDERS, bold) if _covers(path, letters))
            self._found[letters, bold] = next(fitting, None)
        return self._found[letters, bold]


def _letters(text: str) -> frozenset[str]:
    composed = unicodedata.normalize("NFC", text)
    return frozenset(c for c in composed if unicodedata.category(c) not in ("Zs", "Cc", "Cf"))


def _is_western(letters: frozenset[str]) -> bool:
    return all(letter.encode("cp1252", errors="ignore") for letter in letters)


def _needs_shaping(text: str) -> bool:
    return any(
        unicodedata.bidirectional(c) in ("R", "AL") or unicodedata.category(c)[0] == "M"
        for c in text
    )


def _load(path: Path, text: str) -> Font:
    if not _needs_shaping(text):
        return _embedded(path)
    if not features.check("raqm"):
        raise BadInput(
            f'The letters of "{text[:40]}" must be joined or reordered, and the library for that'
            " is missing. Install Debian's libfribidi0."
        )
    return _PicturedFont(path)


@cache
def _embedded(path: Path) -> Font:
    try:
        pdfmetrics.registerFont(TTFont(str(path), str(path)))
    except TTFError:
        return _PicturedFont(path)
    return _PdfFont(str(path))


@cache
def _installed(folders: tuple[str, ...], bold: bool) -> list[Path]:
    def files() -> Iterator[Path]:
        for folder in folders:
            yield from Path(folder).expanduser().rglob("*.[ot]t[fc]")

    def rank(path: Path) -> tuple[bool, bool, int, str]:
        name = path.name.lower()
        liked = (n for n, start in enumerate(_PREFERRED) if name.startswith(start))
        fancy = any(word in name for word in _NOT_PLAIN)
        return fancy, ("bold" in name) != bold, next(liked, len(_PREFERRED)), name

    return sorted(islice(files(), MAX_FONT_FILES), key=rank)


def _open(path: Path) -> ImageFont.FreeTypeFont | None:
    try:
        return ImageFont.FreeTypeFont(path, 24, layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        return None


@cache
def _covers(path: Path, letters: frozenset[str]) -> bool:
    if (font := _open(path)) is None:
        return False

    def shape(letter: str) -> bytes:
        return bytes(font.getmask(letter))

    try:
        box = shape("\U0010ffff")  # No font has this, so it draws the mark for a missing letter.
        return all(shape(letter) != box for letter in letters)
    except OSError:
        return False
