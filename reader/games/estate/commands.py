"""What a player can do in a property game, from the unit or a phone. The tags are stored."""

from typing import Annotated, Literal

from msgspec import Meta

from reader.games.cards import KINDS
from reader.games.estate.pack import Deck
from reader.games.game import Command
from reader.games.lobby import Player

MOST_MONEY = 1_000_000

Property = Annotated[int, Meta(ge=1, le=KINDS["property"][1])]
Properties = Annotated[tuple[Property, ...], Meta(max_length=KINDS["property"][1])]
Releases = Annotated[tuple[Annotated[str, Meta(max_length=16)], ...], Meta(max_length=32)]
Amount = Annotated[int, Meta(ge=1, le=MOST_MONEY)]
AmountOrNothing = Annotated[int, Meta(ge=0, le=MOST_MONEY)]
Position = Annotated[int, Meta(ge=0, le=59)]
Dice = Annotated[int, Meta(ge=2, le=12)]


class Move(Command, frozen=True):
    """A command by one player, who must still be in the game."""

    player: Player


class Buy(Move, frozen=True, tag="buy"):
    property: Property


class WinAuction(Move, frozen=True, tag="win-auction"):
    property: Property
    price: Amount


class NamePrice(Move, frozen=True, tag="name-price"):
    """The seller's price in a forced completion."""

    price: AmountOrNothing


class PayRent(Move, frozen=True, tag="rent"):
    property: Property
    dice: Dice | None = None


class Travel(Move, frozen=True, tag="travel"):
    """Lands on a station, pays its rent and a ticket, and moves to another."""

    property: Property
    to: Property


class Salary(Move, frozen=True, tag="go"):
    landed: bool = False


class PayTax(Move, frozen=True, tag="tax"):
    space: Position


class TakePot(Move, frozen=True, tag="parking"):
    pass


class DrawCard(Move, frozen=True, tag="card"):
    deck: Deck
    card: Annotated[int, Meta(ge=1, le=16)]
    space: Position | None = None
    """Where it was drawn, for the cards whose result depends on that."""


class Pay(Move, frozen=True, tag="pay"):
    amount: Amount
    to: Player | None = None
    """None for the bank, which takes it as a card's payment."""
    compulsory: bool = False
    """With too little cash it opens a debt, and is not refused."""


class Collect(Move, frozen=True, tag="collect"):
    amount: Amount


class Build(Move, frozen=True, tag="build"):
    property: Property
    streets: Literal["one", "each"] = "one"


class WinBuilding(Move, frozen=True, tag="win-building"):
    """The sale of the last piece: the one that `property` would get next."""

    property: Property
    price: Amount


class PlaceBuilding(Move, frozen=True, tag="place-building"):
    property: Property


class Sell(Move, frozen=True, tag="sell"):
    property: Property
    streets: Literal["one", "each", "all"] = "one"
    """A level from this street, a level from each of its group, or all the group's buildings."""


class Mortgage(Move, frozen=True, tag="mortgage"):
    property: Property


class Lift(Move, frozen=True, tag="lift"):
    property: Property


class Trade(Move, frozen=True, tag="trade"):
    other: Player
    give: Properties = ()
    take: Properties = ()
    give_cash: AmountOrNothing = 0
    take_cash: AmountOrNothing = 0
    give_releases: Releases = ()
    take_releases: Releases = ()


class GoToJail(Move, frozen=True, tag="jail"):
    pass


class PayJailFee(Move, frozen=True, tag="jail-fee"):
    pass


class JailRoll(Move, frozen=True, tag="jail-roll"):
    doubles: bool


class UseRelease(Move, frozen=True, tag="release"):
    card: Annotated[str, Meta(max_length=16)] | None = None


class HandOver(Move, frozen=True, tag="hand-over"):
    property: Property


class RaiseCash(Move, frozen=True, tag="raise-cash"):
    """The bank chooses what the debtor mortgages and sells."""


class GoBankrupt(Move, frozen=True, tag="bankrupt"):
    pass
