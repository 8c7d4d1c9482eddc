"""What the Vault game adds to the shared state and commands. All of it is stored."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from reader.games.estate.commands import AmountOrNothing, Move
from reader.games.estate.play import Play
from reader.games.estate.state import Estate

Colour = Literal["red", "blue", "green"]
COLOURS: tuple[Colour, ...] = ("red", "blue", "green")
Die = Annotated[int, Meta(ge=1, le=6)]


class Stake(Struct, frozen=True):
    player: int
    colour: Colour
    amount: int
    payout: int = 0


class Race(Struct, frozen=True):
    number: int
    waiting: tuple[int, ...] = ()
    """Who has yet to bet."""
    stakes: tuple[Stake, ...] = ()
    winner: Colour | None = None
    """None while the bets are being taken."""


class Turn(Struct, frozen=True):
    player: int
    doubles: int = 0
    rolled_in_audit: bool = False


class VaultState(Estate, frozen=True, kw_only=True, omit_defaults=True):
    turn: Turn | None = None
    """None if the table keeps the turns."""
    race: Race | None = None
    """The latest, which stays on show once it has been run."""

    @property
    def open_race(self) -> Race | None:
        return self.race if self.race and self.race.winner is None else None


VaultPlay: TypeAlias = Play[VaultState]


class OpenVault(Move, frozen=True, tag="vault"):
    die: Die | None = None
    """None if the unit rolls."""


class Bet(Move, frozen=True, tag="bet"):
    colour: Colour
    amount: AmountOrNothing
    """Nothing, to sit out a race where betting is voluntary."""


class RunRace(Move, frozen=True, tag="race"):
    die: Die | None = None


class RollDoubles(Move, frozen=True, tag="doubles"):
    pass


class EndTurn(Move, frozen=True, tag="end-turn"):
    pass
