"""What the web server needs of the unit behind it."""

from collections.abc import Callable, Generator, Mapping
from typing import Any, Protocol

from msgspec import Struct

from reader.games.journal import Match
from reader.games.screen import Screen
from reader.web.messages import Move, Preview


class Snapshot(Struct, frozen=True):
    """One moment of the unit. Nothing in it changes, so the server encodes it off the loop."""

    match: Match
    panel: dict[str, Any]
    screen: Screen | None
    seats: Mapping[str, int]
    """The player of each seated phone, by the digest of its secret."""
    asking: tuple[str, int] | None
    """The phone that waits for a bank card, and the number that both it and the unit show."""


class Desk(Protocol):
    """`submit` is for any thread. The rest runs on the loop, and may raise `Refusal`."""

    def submit(self, job: Callable[[], None]) -> None: ...

    def snapshot(self) -> Snapshot: ...

    def publish(self) -> None:
        """Hands the streams a snapshot, if anything that they show has changed."""

    def ask_for_seat(self, phone: str) -> dict[str, Any]: ...

    def leave_seat(self, phone: str) -> dict[str, Any]: ...

    def move(self, phone: str, move: Move) -> dict[str, Any]: ...

    def preview(self, phone: str, preview: Preview) -> dict[str, Any]: ...


class Archive(Protocol):
    """The saved games. Its methods block, and raise `Rejection` for a game that is not there."""

    def games(self, skip: int) -> dict[str, Any]: ...

    def game(self, game_id: int) -> dict[str, Any]: ...

    def history(self, game_id: int, before: int | None) -> dict[str, Any]: ...

    def worth(self, game_id: int) -> dict[str, Any]: ...

    def csv(self, game_id: int) -> Generator[bytes, None, None]: ...
