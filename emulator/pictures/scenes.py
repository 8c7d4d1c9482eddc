"""Lays a card on a table, lights it and photographs it. A seed fixes every choice."""

import math
from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from emulator.pictures import faces
from emulator.pictures.faces import STRIP_PX, Face, clouds
from emulator.pictures.tables import HEIGHT, WIDTH, clutter, table
from reader.games.cards import ALL_CARDS, CARD_BY_CODE
from reader.vision.strips import CARD_BY_SLOTS, SLOTS_BY_CARD
from reader.vision.view import Array, project

MAX_TILT_DEGREES = 25
_SIZE = (WIDTH, HEIGHT)
_XS = np.arange(WIDTH, dtype=np.float32)[None]
_YS = np.arange(HEIGHT, dtype=np.float32)[:, None]
_BOXED = tuple(CARD_BY_SLOTS.items())


class Picture(NamedTuple):
    grey: Array
    code: str | None
    """What the card in it says."""


def boxed_card(seed: int) -> Picture:
    """A card from the box on a table, in poor conditions but with its strip in view."""
    return _boxed_card(seed, table)


def boxed_card_on_clutter(seed: int) -> Picture:
    return _boxed_card(seed, clutter)


def _boxed_card(seed: int, background: Callable[[Generator], Array]) -> Picture:
    rng = np.random.default_rng([seed, 1])
    slots, card = _BOXED[seed % len(_BOXED)]
    scene = _Scene(rng, background(rng))
    scene.lay(faces.boxed_card(rng, slots), rng.uniform(130, 380))
    return Picture(scene.in_poor_conditions(), card.code)


def hidden_bar(seed: int) -> Picture:
    """A card from the box with a thumb or blinding glare over a bar. It need not be read."""
    rng = np.random.default_rng([seed, 2])
    slots, card = _BOXED[seed % len(_BOXED)]
    scene = _Scene(rng, table(rng))
    face = faces.boxed_card(rng, slots)
    scene.lay(face, rng.uniform(130, 380))
    bar = face.bar_centres[rng.integers(len(face.bar_centres))] + rng.normal(0, 12, 2)
    by_thumb = rng.random() < 0.5
    if by_thumb:
        towards = rng.uniform(math.pi, 2 * math.pi) if rng.random() < 0.7 else rng.uniform(0, 7)
        scene.thumb(bar, towards)
    scene.light()
    if not by_thumb:
        scene.glare(bar, rng.uniform(0.8, 2.5))
    return Picture(scene.photograph(), card.code)


def qr_card(seed: int) -> Picture:
    return _printed_card(seed, faces.qr_card)


def code_128_card(seed: int) -> Picture:
    return _printed_card(seed, faces.code_128_card)


def _printed_card(seed: int, draw: Callable[[Generator, str], Face]) -> Picture:
    """One of our own cards in poor conditions, with only one of its two barcodes."""
    rng = np.random.default_rng([seed, 3])
    code = ALL_CARDS[rng.integers(len(ALL_CARDS))].code
    scene = _Scene(rng, table(rng))
    scene.lay(draw(rng, code), rng.uniform(260, 380))
    return Picture(scene.in_poor_conditions(), code)


def no_card(seed: int) -> Picture:
    """A table, clutter, or a card's front."""
    rng = np.random.default_rng([seed, 4])
    scene = _Scene(rng, clutter(rng) if rng.random() < 0.7 else table(rng))
    if rng.random() < 0.25:
        scene.lay(faces.card_front(rng), rng.uniform(130, 300))
        return Picture(scene.in_poor_conditions(), None)
    scene.light()
    return Picture(scene.photograph(), None)


def on_the_rest(code: str | None, seed: int = 0) -> Array:
    """What a well-mounted camera sees: a boxed card's strip, QR for any other code, or nothing."""
    rng = np.random.default_rng([seed, 5])
    scene = _Scene(rng, table(rng))
    if code is not None:
        card = CARD_BY_CODE.get(code)
        slots = SLOTS_BY_CARD.get(card) if card else None
        face = faces.boxed_card(rng, slots) if slots else faces.qr_card(rng, code)
        scene.lay(face, rng.uniform(260, 320), max_tilt_degrees=10)
    return scene.photograph(harshness=0.3, exposure=0.75)


class _Scene:
    """Points and lengths on the card are in its drawing's pixels."""

    def __init__(self, rng: Generator, background: Array) -> None:
        self.rng, self.levels = rng, background

    def lay(self, face: Face, strip_px: float, max_tilt_degrees: float = MAX_TILT_DEGREES) -> None:
        self.face, self.zoom = face, strip_px / STRIP_PX
        self.pose = self._pose(math.radians(self.rng.uniform(0, max_tilt_degrees)))
        smooth = cv2.GaussianBlur(face.levels, (0, 0), 0.4 / self.zoom)
        cover = cv2.warpPerspective(face.outline, self.pose, _SIZE)
        card = cv2.warpPerspective(smooth, self.pose, _SIZE, borderMode=cv2.BORDER_REPLICATE)
        self._overlay(card, cover)

    def _pose(self, tilt: float) -> Array:
        rng = self.rng
        left, top, right, bottom = self.face.code_box
        spin, axis = rng.uniform(0, 2 * math.pi, 2)
        turn = cv2.Rodrigues(np.array([math.cos(axis), math.sin(axis), 0]) * tilt)[0]
        turn = turn @ cv2.Rodrigues(np.array([0, 0, spin]))[0] * self.zoom
        focal_px = rng.uniform(500, 900)
        centred = np.array([[1, 0, -(left + right) / 2], [0, 1, -(top + bottom) / 2], [0, 0, 1]])
        pose = np.diag([1, 1, 1 / focal_px]) @ np.c_[turn[:, :2], (0, 0, focal_px)] @ centred
        box = project(pose, np.array([(x, y) for x in (left, right) for y in (top, bottom)]))
        low, high = 4 - box.min(axis=0), np.array(_SIZE) - 4 - box.max(axis=0)
        x, y = low + (high - low) * rng.random(2)
        return np.asarray(np.array([[1, 0, x], [0, 1, y], [0, 0, 1]]) @ pose)

    def _overlay(self, levels: Array, cover: Array) -> None:
        shadow = cv2.blur(np.roll(cover, self.rng.integers(-5, 6, 2), (0, 1)), (9, 9))
        self.levels *= 1 - self.rng.uniform(0, 0.4) * shadow
        self.levels += (levels - self.levels) * cover

    def thumb(self, tip: Array, towards: float) -> None:
        """A thumb of any skin, from its round tip out past the frame."""
        rng = self.rng
        radius = rng.uniform(0.15, 0.23) * STRIP_PX
        start, next_to = project(
            self.pose, np.array([tip, np.add(tip, (math.cos(towards), math.sin(towards)))])
        )
        dx, dy = (next_to - start) / np.linalg.norm(next_to - start)
        along = (_XS - start[0]) * dx + (_YS - start[1]) * dy
        across = (_YS - start[1]) * dx - (_XS - start[0]) * dy
        distance = np.hypot(np.minimum(along, 0), across) / np.float32(radius * self.zoom)
        skin = rng.uniform(0.2, 0.95) * (1 - rng.uniform(0.05, 0.35) * np.minimum(distance, 1) ** 3)
        self._overlay(skin, ((1 - distance) * 30).clip(0, 1))

    def light(self) -> None:
        """From dim to overexposed, and up to three times as bright on one side as the other."""
        rng = self.rng
        unevenness = np.exp(rng.uniform(0.05, 0.5) * clouds(rng, (HEIGHT, WIDTH), (2, 3)))
        self.levels *= rng.uniform(0.25, 0.95) * unevenness

    def glare(self, at: Array, strength: float) -> None:
        """A lamp's reflection, round or long, that adds light or veils the print."""
        rng = self.rng
        x, y = project(self.pose, at)
        angle = rng.uniform(0, math.pi)
        long, short = rng.uniform((0.12, 0.06), (0.6, 0.3)) * STRIP_PX * self.zoom
        along = ((_XS - x) * math.cos(angle) + (_YS - y) * math.sin(angle)) / float(long)
        across = ((_YS - y) * math.cos(angle) - (_XS - x) * math.sin(angle)) / float(short)
        shine = strength * np.exp(-0.5 * np.minimum(along**2 + across**2, 60))
        adds = rng.random() < 0.5
        self.levels += shine if adds else np.minimum(shine, 1) * (1 - self.levels)

    def in_poor_conditions(self) -> Array:
        rng = self.rng
        height, width = self.face.levels.shape
        if rng.random() < 0.5:
            side = rng.integers(2)
            tip = rng.uniform(
                (0, self.face.code_box[3] + 0.24 * STRIP_PX), (0.4 * width, 1.0 * height)
            )
            slant = rng.uniform(0, 1.3)
            if side:
                self.thumb(np.array([width - tip[0], tip[1]]), slant)
            else:
                self.thumb(tip, math.pi - slant)
        self.light()
        if rng.random() < 0.5:
            self.glare(rng.uniform((0, 0), (width, 0.7 * height)), rng.uniform(0.15, 0.65))
        return self.photograph()

    def photograph(self, harshness: float = 1, exposure: float = 1) -> Array:
        """Adds a lens's blur, a hand's shake, a sensor's noise and JPEG's blocks."""
        rng = self.rng
        levels = cv2.GaussianBlur(self.levels, (0, 0), 0.4 + harshness * rng.uniform(0, 1.6))
        if rng.random() < 0.25 * harshness:
            shake = np.zeros((7, 7), np.float32)
            dx, dy = rng.integers(-3, 4, 2).tolist()
            cv2.line(shake, (3 - dx, 3 - dy), (3 + dx, 3 + dy), (1,))
            levels = cv2.filter2D(levels, -1, shake / shake.sum())
        noise = rng.standard_normal(levels.shape, np.float32) * (1 + harshness * rng.uniform(0, 7))
        grey = (255 * exposure * levels + noise).clip(0, 255).astype(np.uint8)
        if rng.random() < 0.5 * harshness:
            _, jpeg = cv2.imencode(
                ".jpg", grey, (cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 90)))
            )
            grey = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE))
        return np.asarray(grey)
