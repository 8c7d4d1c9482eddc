"""Smart Banking behind the edition seam."""

from typing import Any

from msgspec import to_builtins

from reader.games.cards import Card
from reader.games.draft import Draft
from reader.games.edition import Edition
from reader.games.game import Command, Game
from reader.games.prompts import MenuItem, Offer, Prompt, Step
from reader.games.screen import Row, Screen
from reader.games.smart import debts, events, rules
from reader.games.smart.board import Board
from reader.games.smart.dialogue import Dialogue
from reader.games.smart.pack import SmartPack, SmartSwitches
from reader.games.smart.state import COMMANDS, FREE, Debt, HandOver, State, Trade
from reader.games.views import Action, Face, Field, Option, Space

_SPACE_NAMES = {"go": "GO", "free-parking": "Free Parking", "go-to-jail": "Go To Jail"}


class Smart(Edition[SmartPack, SmartSwitches, State]):
    name = "smart"
    pack_type = SmartPack
    switches_type = SmartSwitches
    state_type = State
    commands = COMMANDS
    backing_out = "wrong card"

    def __init__(self, pack: SmartPack, switches: SmartSwitches) -> None:
        super().__init__(pack, switches)
        self.max_players = switches.max_players
        self.undo_any = switches.undo == "any"
        if switches.time_limit_minutes is not None:
            self.time_limit_s = 60.0 * switches.time_limit_minutes
        self._board = Board(pack, switches)
        self._dialogue = Dialogue(self._board, self.money)

    def empty(self) -> State:
        count = len(self.pack.properties)
        return State((FREE,) * count, (0,) * count)

    def start(self, draft: Draft, state: State) -> State:
        draft.grant(self.switches.starting_cash)
        draft.say("The youngest rolls first.")
        return state

    def apply(self, draft: Draft, state: State, command: Command) -> State:
        return rules.apply(draft, self._board, state, command)

    def worth(self, game: Game[State], player: int) -> int:
        return game.cash(player) + self._board.value(game.state, player)

    def leaders(self, game: Game[State]) -> tuple[int, ...]:
        return debts.leaders(self._board, game.state, game.players, game.cash)

    def tap(self, game: Game[State], card: Card) -> Step:
        return self._dialogue.tap(game, card)

    def menu(self, game: Game[State]) -> tuple[MenuItem, ...]:
        return self._dialogue.menu(game)

    def standing(self, game: Game[State]) -> Prompt | None:
        debt = game.state.debt
        return None if debt is None else self._dialogue.debt(game, debt)

    def balances(self, game: Game[State]) -> Screen:
        return self.cash_of(game, game.players, game.state.jailed)

    def layout(self, game: Game[State]) -> tuple[Row, ...]:
        state, names = game.state, self._board.names
        owned = [
            Row(names[number], f"{game.name(owner)} {state.level(number)}")
            for number, owner in enumerate(state.owners, 1)
            if owner != FREE
        ]
        return (*owned, *(Row(game.name(player), "in jail") for player in state.jailed))

    def undone(self, before: Game[State], after: Game[State]) -> tuple[str, ...]:
        lines = []
        for number, name in self._board.names.items():
            owner, level = after.state.owner(number), after.state.level(number)
            if owner == FREE != before.state.owner(number):
                lines.append(f"Give {name} back to the bank. Take its house off.")
                continue
            if owner != before.state.owner(number):
                lines.append(f"Give {name} to {after.name(owner)}.")
            if level != before.state.level(number):
                lines.append(f"{name}: house to {level}.")
        for player in after.players:
            if (jailed := player in after.state.jailed) != (player in before.state.jailed):
                lines.append(f"{after.name(player)} is {'back' if jailed else 'not'} in jail.")
        return tuple(lines)

    def view(self, game: Game[State]) -> dict[str, Any]:
        state, board = game.state, self._board
        cheap = ("The next rent is", "The next two rents are")[state.cheap_rents > 1]
        return {
            "players": {
                str(player): {"jailed": player in state.jailed, "out": player == state.bankrupt}
                for player in game.players
            },
            "properties": {
                str(number): {
                    "name": name,
                    "owner": state.owner(number) or None,
                    "level": state.level(number),
                    "rent": board.rent(state, number),
                }
                for number, name in board.names.items()
            },
            "debt": to_builtins(state.debt),
            "cheap_rents": state.cheap_rents,
            "notes": [f"{cheap} charged at level 1."] if state.cheap_rents else [],
        }

    def actions(self, game: Game[State], player: int) -> tuple[Action, ...]:
        debt = game.state.debt
        if debt is not None:
            holdings = game.state.holdings(player) if player == debt.debtor else []
            return tuple(self._hand_over(debt, number) for number in holdings)
        others = [other for other in game.players if other != player and self.switches.trades]
        return tuple(self._trade(game, player, other) for other in others)

    def consent(self, game: Game[State], command: Command) -> Offer | None:
        if isinstance(command, Trade):
            return Offer(command, (command.player, command.other))
        if isinstance(command, HandOver):
            debt = game.state.debt
            return Offer(command, (debt.debtor,) if debt else game.players)
        return None

    def board(self) -> tuple[Space, ...]:
        numbers = iter(self._board.numbers)
        return tuple(
            self._space(next(numbers))
            if kind == "property"
            else Space(kind, _SPACE_NAMES.get(kind, kind.title()))
            for kind in self.pack.spaces
        )

    def faces(self) -> tuple[Face, ...]:
        deeds = (
            Face(
                Card("property", number),
                space.name,
                f"Price {self.money(space.price)}",
                space.colour,
                tuple(Row(f"Level {n}", self.money(rent)) for n, rent in enumerate(space.rents, 1)),
            )
            for number, space in ((n, self._space(n)) for n in self._board.numbers)
        )
        cards = (
            Face(
                Card("event", number),
                event.title,
                "Event",
                text=event.text
                or f"{events.summary(event, self.money(event.amount))} "
                f"{events.ASKS[event.effect].choose}".strip(),
            )
            for number, event in self._board.events.items()
        )
        return (*deeds, *cards)

    def guide(self) -> tuple[tuple[str, str], ...]:
        return (
            ("Start", "Everyone taps their bank card. Then press OK."),
            ("Land on a property", "Tap its card, then your bank card. That buys it or pays rent."),
            ("Not buying?", "Tap its card, press Down, then OK. Each Up is a bid."),
            ("Pass GO", "Press Down, then tap your bank card."),
            ("Event", "Tap the event card, then what the display asks for."),
            ("Location or jail", "Press Down until it shows, then tap your bank card."),
            ("Cannot pay", "Press OK, then tap your property cards until the debt is paid."),
            ("A mistake", "Hold OK and Cancel together for 5 seconds."),
            ("New game", "Hold Cancel for 5 seconds."),
            ("The winner", "When somebody is bankrupt, the richest player wins."),
        )

    def _space(self, number: int) -> Space:
        street = self._board.streets[number]
        return Space(
            "property",
            self._board.names[number],
            number,
            self.pack.colours[street.colour],
            street.colour.replace("_", " "),
            street.price,
            street.rents,
        )

    def _hand_over(self, debt: Debt, number: int) -> Action:
        left = debt.owed - self._board.price(number)
        if left > 0:
            effect = f"leaves {self.money(left)} to pay"
        else:
            effect = (
                f"settles it, with {self.money(-left)} change" if left else "settles it exactly"
            )
        return Action(
            f"{self._board.names[number]}: {effect}",
            to_builtins(HandOver(number)),
            group="Hand over a property",
            urgent=True,
        )

    def _trade(self, game: Game[State], player: int, other: int) -> Action:
        def options(owner: int) -> tuple[Option, ...]:
            return tuple(Option(self._board.names[n], n) for n in game.state.holdings(owner))

        fields = (
            Field("gives", "You give", "choices", options(player)),
            Field("takes", "You get", "choices", options(other)),
            Field("pays", "You pay", "amount", high=game.cash(player)),
            Field("receives", f"{game.name(other)} pays", "number", high=game.cash(other)),
        )
        command = {"do": "trade", "player": player, "other": other}
        return Action(f"Trade with {game.name(other)}", command, fields, "Trade")
