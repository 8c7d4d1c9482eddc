"""Cards sent from a serial adapter into the unit's scanner port."""

import contextlib
import os
import select
import tempfile
import threading
from pathlib import Path
from typing import Protocol

import serial

from emulator.parts.pn532 import Pn532Wire
from emulator.parts.pn532_chip import START_BAUD
from emulator.rig.rig_file import Cards
from emulator.scenario_runner import StepFailed

_REPEAT_S = 0.1
_STOP_CHECK_S = 0.05
_WRITE_LIMIT_S = 2.0


class Feed(Protocol):
    tracked: bool
    """Whether the unit can tell that a card has been lifted."""

    def place(self, code: str, *, to_stay: bool) -> None: ...

    def lift(self, code: str) -> None: ...

    def close(self) -> None: ...


def open_feed(cards: Cards) -> Feed | None:
    """None if a person taps real cards."""
    if cards.feed == "person":
        return None
    baud = START_BAUD if cards.feed == "pn532" else cards.baud
    try:
        adapter = serial.Serial(cards.port, baud, exclusive=True, write_timeout=_WRITE_LIMIT_S)
    except OSError as error:
        raise StepFailed(
            f"cannot open the serial adapter: {error}. Check cards.port in the rig file, "
            "and that you are in the group dialout."
        ) from None
    return Pn532Feed(adapter) if cards.feed == "pn532" else BarcodeFeed(adapter)


class BarcodeFeed:
    """Sends a code once for a tap, and again and again while its card rests."""

    tracked = False

    def __init__(self, adapter: serial.Serial) -> None:
        self._adapter = adapter
        self._resting: list[str] = []
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._repeater = threading.Thread(target=self._repeat, name="barcode feed", daemon=True)
        self._repeater.start()

    def place(self, code: str, *, to_stay: bool) -> None:
        with self._lock:
            try:
                self._send(code)
            except OSError as error:
                raise StepFailed(f"the serial adapter failed: {error}") from None
            if to_stay:
                self._resting.append(code)

    def lift(self, code: str) -> None:
        with self._lock:
            self._resting = [other for other in self._resting if other != code]

    def close(self) -> None:
        self._closed.set()
        self._repeater.join()
        self._adapter.close()

    def _send(self, code: str) -> None:
        self._adapter.write(code.encode() + b"\r\n")

    def _repeat(self) -> None:
        while not self._closed.wait(_REPEAT_S):
            with self._lock, contextlib.suppress(OSError):
                for code in self._resting:
                    self._send(code)


class Pn532Feed:
    """The emulator's own chip, with its pty joined to the adapter."""

    tracked = True

    def __init__(self, adapter: serial.Serial) -> None:
        self._parts = parts = contextlib.ExitStack()
        parts.callback(adapter.close)
        folder = Path(parts.enter_context(tempfile.TemporaryDirectory(prefix="tapbank-rig-")))
        self._chip = parts.enter_context(contextlib.closing(Pn532Wire(folder)))
        pty = parts.enter_context(serial.Serial(str(self._chip.path), START_BAUD))
        parts.callback(NullModem(adapter.fileno(), pty.fileno()).close)

    def place(self, code: str, *, to_stay: bool) -> None:
        self._chip.place(code)

    def lift(self, code: str) -> None:
        self._chip.lift(code)

    def close(self) -> None:
        self._parts.close()


class NullModem:
    """Copies bytes both ways between two non-blocking ports, until one fails or it is closed."""

    def __init__(self, one: int, other: int) -> None:
        self._far_end = {one: other, other: one}
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._copy, name="null modem", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _copy(self) -> None:
        with contextlib.suppress(OSError):
            while not self._closed.is_set():
                for fd in select.select(list(self._far_end), [], [], _STOP_CHECK_S)[0]:
                    with contextlib.suppress(BlockingIOError):  # A line has no back-pressure.
                        if not (data := os.read(fd, 4096)):
                            return
                        os.write(self._far_end[fd], data)
