"""A scanner that acts as a keyboard: the kernel's input_event records, through a FIFO."""

import contextlib
import os
import struct
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct

# The key numbers of linux/input-event-codes.h. The firmware's tables are not borrowed, so that a
# mistake in them shows.
CTRL, SHIFT, ALT, CAPS_LOCK, ALT_GR = 29, 42, 56, 58, 100
_RECORD = struct.Struct("llHHi")
_EV_SYN, _EV_KEY, _EV_MSC, _MSC_SCAN = 0, 1, 4, 4
_KEYPAD = dict(zip("0123456789", (82, 79, 80, 81, 75, 76, 77, 71, 72, 73), strict=True))

Chord = tuple[int, ...]
"""Keys that go down in this order, and come up in the reverse."""


def _layout(letters: tuple[str, str, str], digits: Chord, **others: Chord) -> dict[str, Chord]:
    chords: dict[str, Chord] = {" ": (57,), "\t": (15,), "\r": (28,), "\n": (CTRL, 36)}
    chords |= {"\x02": (CTRL, 48), "\x03": (CTRL, 46)}
    chords |= {digit: (*digits, key) for key, digit in enumerate("1234567890", 2)}
    for first, row in zip((16, 30, 44), letters, strict=True):
        for key, letter in enumerate(row, first):
            chords |= {letter: (key,), letter.upper(): (SHIFT, key)}
    signs = {"bracket": "]", "colon": ":", "dash": "-", "dot": ".", "slash": "/"}
    return chords | {signs[name]: chord for name, chord in others.items()}


LAYOUTS = {
    "qwerty": _layout(
        ("qwertyuiop", "asdfghjkl", "zxcvbnm"),
        (),
        bracket=(27,),
        colon=(SHIFT, 39),
        dash=(12,),
        dot=(52,),
        slash=(53,),
    ),
    "qwertz": _layout(
        ("qwertzuiop", "asdfghjkl", "yxcvbnm"),
        (),
        bracket=(ALT_GR, 10),
        colon=(SHIFT, 52),
        dash=(53,),
        dot=(52,),
        slash=(SHIFT, 8),
    ),
    "azerty": _layout(
        ("azertyuiop", "qsdfghjklm", "wxcvbn"),
        (SHIFT,),
        bracket=(ALT_GR, 12),
        colon=(52,),
        dash=(7,),
        dot=(SHIFT, 51),
        slash=(SHIFT, 52),
    ),
}


class Typing(Struct, frozen=True):
    """The settings that a scanner's manual offers."""

    layout: Literal["qwerty", "qwertz", "azerty"] = "qwerty"
    prefix: str = ""
    suffix: str = "\r"
    caps_lock: bool = False
    """It presses Caps Lock around each code, and shifts its letters the other way."""
    keypad_digits: bool = False
    alt_codes: bool = False
    """It spells every character on the keypad. Any scanner does so for one that has no key."""

    def records(self, code: str) -> bytes:
        lock = [(CAPS_LOCK,)] if self.caps_lock else []
        moves = _strike(lock)
        for character in self.prefix + code + self.suffix:
            moves += self._moves(character)
        return b"".join(_records(moves + _strike(lock)))

    def _moves(self, character: str) -> list[tuple[int, bool]]:
        chord = LAYOUTS[self.layout].get(character.swapcase() if self.caps_lock else character)
        if self.alt_codes or chord is None:
            spelling = _strike((_KEYPAD[digit],) for digit in f"{ord(character):03}")
            return [(ALT, True), *spelling, (ALT, False)]
        if self.keypad_digits and character in _KEYPAD:
            chord = (_KEYPAD[character],)
        return _strike([chord])


def _strike(chords: Iterable[Chord]) -> list[tuple[int, bool]]:
    moves = []
    for chord in chords:
        moves += [(key, True) for key in chord] + [(key, False) for key in reversed(chord)]
    return moves


def _records(moves: list[tuple[int, bool]]) -> Iterator[bytes]:
    stamp = divmod(time.time_ns() // 1000, 1_000_000)
    for key, down in moves:
        yield _RECORD.pack(*stamp, _EV_MSC, _MSC_SCAN, 0x70000 + key)
        yield _RECORD.pack(*stamp, _EV_KEY, key, down)
        yield _RECORD.pack(*stamp, _EV_SYN, 0, 0)


class KeyboardWire:
    tracked = False

    def __init__(self, folder: Path, typing: Typing | None = None) -> None:
        self.typing = typing or Typing()
        self.path = folder / "scanner-event-kbd"
        self.spec = f"keyboard:{self.path}"
        self._fd: int | None = None
        self.plug()

    def place(self, code: str) -> None:
        self.send(self.typing.records(code))

    def lift(self, code: str) -> None:
        """Such a scanner says nothing when a card goes."""

    def send(self, records: bytes) -> None:
        """As from a real device, keys that nobody is listening for are lost."""
        if self._fd is not None:
            with contextlib.suppress(BrokenPipeError):
                while records:
                    records = records[os.write(self._fd, records) :]

    def unplug(self) -> None:
        fd, self._fd = self._fd, None
        if fd is not None:
            self.path.unlink(missing_ok=True)
            os.close(fd)

    def plug(self) -> None:
        if self._fd is None:
            os.mkfifo(self.path, 0o600)
            # Opening for writing would wait for a reader, so be one for a moment.
            reader = os.open(self.path, os.O_RDONLY | os.O_NONBLOCK)
            self._fd = os.open(self.path, os.O_WRONLY)
            os.close(reader)

    def close(self) -> None:
        self.unplug()
