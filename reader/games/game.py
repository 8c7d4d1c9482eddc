"""What every edition's game consists of. These structs are stored: add fields with defaults."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from reader.games.cards import PIECES
from reader.games.ledger import Account, Ledger

S = TypeVar("S")
Phase = Literal["lobby", "playing", "over"]


class Command(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    """Something to do. The unit and the phones issue the same ones: `{"do": TAG, ...}`."""

    @property
    def tag(self) -> str:
        return str(self.__struct_config__.tag)


class Game(Struct, Generic[S], frozen=True):
    """Immutable, its dicts included. `state` is the edition's own, and never holds cash."""

    state: S
    phase: Phase = "lobby"
    players: tuple[int, ...] = ()
    """In the order in which they joined."""
    names: dict[int, str] = {}
    ledger: Ledger = Ledger()
    winners: tuple[int, ...] = ()
    draws: dict[str, int] = {}
    """How many dice each stream of chance has rolled."""

    def name(self, player: int) -> str:
        return self.names.get(player) or piece_name(player)

    def cash(self, player: int) -> int:
        return self.ledger.cash.get(player, 0)


class Change(Struct, frozen=True, omit_defaults=True):
    """One payment or other fact: a sentence of the history, and a row of the export."""

    kind: str
    text: str
    source: Account | None = None
    to: Account | None = None
    amount: int | None = None
    property: int | None = None


def piece_name(player: int) -> str:
    return PIECES[player - 1] if 1 <= player <= len(PIECES) else f"Player {player}"


def highest(players: Iterable[int], rank: Callable[[int], Any]) -> tuple[int, ...]:
    """Everyone who ties for the first place."""
    ranks = {player: rank(player) for player in players}
    best = max(ranks.values())
    return tuple(player for player in ranks if ranks[player] == best)


def in_words(names: list[str]) -> str:
    """Such as "Car, Boat and Plane"."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
