"""What the unit shows and plays, as data. The panel lays it out; displays draw it."""

from typing import Literal

from msgspec import Struct

from reader.games.cards import Key

Sound = Literal["tap", "money-in", "money-out", "refused", "tick", "undo", "win"]


class Row(Struct, frozen=True):
    """One line of a list: a label on the left and a value on the right."""

    label: str
    value: str
    icon: str = ""


class Screen(Struct, frozen=True):
    """Text may have any length: the layout wraps it, and turns pages where it must."""

    title: str
    lines: tuple[str, ...] = ()
    """Short sentences: what happened, which house to move, what to do next."""
    icon: str = ""
    """A piece (`bank-1` to `bank-8`), a menu item's name, or another name in the icon set."""
    figure: str = ""
    """The one number to read from across the table."""
    level: int | None = None
    """How many of the five pips are filled."""
    rows: tuple[Row, ...] = ()
    hints: tuple[tuple[Key, str], ...] = ()
    """What the keys do now, a word for each."""
    progress: float | None = None
    """A bar from 0 to 1: the time left in an auction, or how far a hold has come."""
    qr: str = ""
    """Text to show as a QR code."""
    celebrate: bool = False
    alert: str = ""
    """A refusal's reason, or a part's fault, shown for a moment over the rest."""

    def text(self) -> str:
        """All the words, on whichever page they fall."""
        rows = (f"{row.label} {row.value}" for row in self.rows)
        parts = (self.alert, self.title, self.figure, *rows, *self.lines)
        return " ".join(part for part in parts if part)
