"""What an edition tells the web pages and the printer, as data."""

from typing import Any, Literal

from msgspec import Struct

from reader.games.cards import Card
from reader.games.screen import Row


class Space(Struct, frozen=True, omit_defaults=True):
    """One space of a square board, from GO round. The count divides by four."""

    kind: str
    name: str
    property: int | None = None
    colour: str = ""
    """As `#rrggbb`."""
    group: str = ""
    """The colour in words, for those who cannot see it."""
    price: int = 0
    rents: tuple[int, ...] = ()


class Face(Struct, frozen=True):
    """What one of the edition's cards says in print. Bank and key cards are the same in all."""

    card: Card
    title: str
    subtitle: str = ""
    colour: str = ""
    rows: tuple[Row, ...] = ()
    text: str = ""


class Option(Struct, frozen=True, array_like=True):
    label: str
    value: int | str | bool | None


class Field(Struct, frozen=True, omit_defaults=True):
    """One value of a command that a phone asks for."""

    name: str
    label: str
    kind: Literal["amount", "number", "choice", "choices"]
    """`amount` is money that the phone's own player pays; `choices` yields a list."""
    options: tuple[Option, ...] = ()
    low: int = 0
    high: int | None = None


class Action(Struct, frozen=True, omit_defaults=True):
    """A button on a phone. It sends `command`, with the fields filled in."""

    label: str
    command: dict[str, Any]
    fields: tuple[Field, ...] = ()
    group: str = ""
    """The heading that it stands under."""
    property: int | None = None
    """Shown beside this property, in the player's own list."""
    urgent: bool = False
    """The game is waiting for it, so it comes first."""
