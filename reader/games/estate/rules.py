"""Runs a property game's commands. An edition changes the rules in three ways:

    terms     figures and plain yes-or-no differences
    moves     the function for each command: add to the table, or replace an entry
    hooks     the methods at the end of `Rules`, which do nothing here

Its state is a subclass of `Estate`, with whatever more it must remember.
"""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

from reader.games.draft import Draft
from reader.games.estate import building, buying, debts, jail, luck, mortgages, payments, refusals
from reader.games.estate import commands as c
from reader.games.estate.board import Board, Deed
from reader.games.estate.charges import settle
from reader.games.estate.pack import EstatePack
from reader.games.estate.play import Play
from reader.games.estate.rent import pay_rent
from reader.games.estate.state import Debt, Estate
from reader.games.estate.terms import Terms
from reader.games.estate.trades import trade
from reader.games.game import Command
from reader.games.refusal import Refusal

E = TypeVar("E", bound=Estate)
Moves = dict[type[Command], Callable[[Any, Any], None]]


class Rules(Generic[E]):
    moves: ClassVar[Moves] = {
        c.Buy: buying.buy,
        c.WinAuction: buying.win_auction,
        c.PayRent: pay_rent,
        c.Salary: payments.salary,
        c.PayTax: payments.pay_tax,
        c.Pay: payments.pay,
        c.Collect: payments.collect,
        c.DrawCard: luck.draw_card,
        c.Build: building.build,
        c.Sell: building.sell,
        c.Mortgage: mortgages.mortgage,
        c.Lift: mortgages.lift,
        c.Trade: trade,
        c.GoToJail: jail.go_to_jail,
        c.PayJailFee: jail.pay_jail_fee,
        c.JailRoll: jail.jail_roll,
        c.UseRelease: jail.use_release,
        c.RaiseCash: debts.raise_cash,
        c.GoBankrupt: debts.go_bankrupt,
    }
    during_debt: ClassVar[tuple[type[Command], ...]] = (
        c.Sell,
        c.Mortgage,
        c.Trade,
        c.HandOver,
        c.RaiseCash,
        c.GoBankrupt,
    )

    def __init__(self, pack: EstatePack, terms: Terms, names: str = "us") -> None:
        self.pack = pack
        self.terms = terms
        self.board = Board(pack, names)

    def apply(self, draft: Draft, state: E, command: Command) -> E:
        move = self.moves.get(type(command))
        if move is None:
            raise refusals.not_in_these_rules()
        play = Play(self, draft, state)
        if isinstance(command, c.Move):
            play.require_active(command.player)
        self.admit(play, command)
        move(play, command)
        settle(play)
        self.after(play, command)
        return play.state

    def admit(self, play: Play[E], command: Command) -> None:
        """Refuses a command while the game waits for another."""
        state = play.state
        if state.debts:
            if not isinstance(command, self.during_debt):
                debt = state.debts[0]
                raise refusals.debt_first(play.name(debt.debtor), play.money(debt.owed))
        elif state.prize:
            if not isinstance(command, c.PlaceBuilding):
                raise refusals.place_first(play.name(state.prize.player))
        elif sale := state.completion:
            if not isinstance(command, c.NamePrice):
                deed = self.board.deeds[sale.property]
                raise refusals.price_first(play.name(sale.seller), deed.name)
        elif (roller := state.refundable) is not None and not (
            isinstance(command, c.JailRoll) and command.player == roller
        ):
            raise refusals.roll_first(play.name(roller))

    # Hooks

    def after(self, play: Play[E], command: Command) -> None:
        """The command has run, and the debts that could be paid are paid."""

    def on_salary(self, play: Play[E], player: int, landed: bool) -> None:
        """The player has passed GO or landed on it, perhaps by a card, and has been paid."""

    def on_paid(self, play: Play[E], debt: Debt) -> None:
        """A charge, such as one of kind `rent`, is paid in full: at once, or after a debt."""

    def on_jailed(self, play: Play[E], player: int) -> None:
        pass

    def on_built(self, play: Play[E], player: int, deed: Deed) -> None:
        pass

    def on_eliminated(self, play: Play[E], player: int) -> None:
        pass

    def on_mortgage_received(self, play: Play[E], player: int, deed: Deed) -> None:
        """Takes `transfer_fee` from a player who was traded or handed a mortgaged deed."""

    def transfer_fee(self, deed: Deed) -> int:
        return 0

    def building_obstacle(self, state: E, deed: Deed) -> Refusal | None:
        """A further rule against the owner's next building on this street."""
        return None

    def raise_some(self, play: Play[E], player: int) -> bool:
        """Turns one asset of a debtor into money. False if nothing is left."""
        return debts.raise_some(play, player)
