"""A note beside the database of how far it has come.

SQLite takes a damaged, shortened or missing WAL for one that a power cut ended, and goes on from
an earlier commit without a word. The tally is written after each commit and never synced, so it
costs a tap next to nothing, and may be behind the database but never ahead. A database that is
behind its tally has lost something, and the tally says how much.
"""

import os
from binascii import crc32
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from reader.store.folder import TALLY, open_for_group

_BYTES = 256


class Tally(Struct, frozen=True):
    seq: int = 0
    """Of the newest entry, which is this `number` of this `game`."""
    game: int = 0
    number: int = 0
    stamp: int = 0
    """Of the newest row in `kept`, which has this many `keys`, of which `cards` are enrolled."""
    keys: int = 0
    cards: int = 0


def read_tally(folder: Path) -> Tally | None:
    """None if there is none, or it is not whole."""
    with suppress(OSError, ValueError, msgspec.DecodeError), (folder / TALLY).open("rb") as file:
        text, check = file.read(_BYTES).split()
        if int(check) == crc32(text):
            return msgspec.json.decode(text, type=Tally)
    return None


class TallyFile:
    """It never fails: a tally that stays behind only notices less."""

    def __init__(self, folder: Path) -> None:
        self._descriptor = -1
        with suppress(OSError):
            self._descriptor = open_for_group(folder / TALLY)

    def write(self, tally: Tally) -> None:
        text = msgspec.json.encode(tally)
        with suppress(OSError):
            os.pwrite(self._descriptor, (b"%b %d\n" % (text, crc32(text))).ljust(_BYTES), 0)

    def close(self) -> None:
        with suppress(OSError):
            os.close(self._descriptor)
        self._descriptor = -1
