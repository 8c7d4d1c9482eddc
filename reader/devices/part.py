"""What a part of the unit is, and what it reports. Each part runs in a thread of its own."""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from reader.games.cards import Key


class Seen(Struct, frozen=True):
    """A code is in front of a scanner. The tap filter decides whether that is a tap."""

    part: str
    code: str
    """A UID in upper-case hex, or a barcode without its framing."""
    text: str = ""
    """An NFC tag's text record. It is read only when the UID is not known."""
    tracked: bool = False
    """The scanner will report `Gone` for it."""
    resting: bool = False
    """It was there already when the scanner was opened."""


class Gone(Struct, frozen=True):
    part: str
    code: str


class Garbled(Struct, frozen=True):
    """Something was scanned that can be no code: line noise, or an endless line."""

    part: str
    reason: str


class Fault(Struct, frozen=True):
    """The part is missing, unplugged or hung. This is not a removal of its cards."""

    part: str
    problem: str
    """For the display: "NFC reader unplugged."."""
    detail: str = ""
    """For the log."""


class Working(Struct, frozen=True):
    part: str


class KeyMoved(Struct, frozen=True):
    """A debounced edge. The panel tells presses from holds."""

    key: Key
    down: bool


class Pressed(Struct, frozen=True):
    """A whole press, from a keyboard that reports no releases."""

    key: Key


Event = Seen | Gone | Garbled | Fault | Working | KeyMoved | Pressed


class Wiring(Struct, frozen=True):
    """A part's way to the rest of the firmware. Every function is safe from any thread."""

    post: Callable[[Event], None]
    knows: Callable[[str], bool]
    """Whether a UID is enrolled, so that its text record need not be read."""
    asleep: Callable[[], bool]
    """Whether the display sleeps, so that polling may slow down."""


class PartError(Exception):
    """A failure that the part can word better than the supervisor's "... unplugged."."""

    def __init__(self, problem: str, detail: str = "") -> None:
        super().__init__(f"{problem} {detail}".strip())
        self.problem = problem
        self.detail = detail


class Part(Protocol):
    """The supervisor opens it, polls it, and after any exception closes and reopens it.

    A scanner reports its `resting` cards before `open` returns. `close` may follow a failed
    `open`, and comes from another thread when a call hangs. A part may also have `interrupt()`,
    which makes a waiting `poll` return at once, so that the firmware stops promptly.
    """

    name: str
    """Unique, such as "pn532:/dev/serial0"."""
    label: str
    """For the display, such as "NFC reader"."""

    def open(self) -> None: ...

    def poll(self) -> None:
        """Does one round of work. It waits rather than spins, and returns within about 0.5 s."""

    def close(self) -> None: ...
