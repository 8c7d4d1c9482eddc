"""The card game behind the edition seam."""

from functools import partial
from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from reader.games.card_game import rules
from reader.games.card_game.hand_entry import HandEntry
from reader.games.card_game.pack import CardPack, CardSwitches
from reader.games.card_game.scoring import Scoring
from reader.games.card_game.state import EndRound, EnterHand, Hand, Settle, State
from reader.games.cards import Card, Key
from reader.games.draft import Draft
from reader.games.edition import BadSwitch, Edition
from reader.games.game import Command, Game, highest
from reader.games.prompts import LOOK_S, MenuItem, Offer, Prompt, Step, ask_choice, ask_ok
from reader.games.refusal import not_in_edition
from reader.games.screen import Row, Screen
from reader.games.views import Action


class CardGame(Edition[CardPack, CardSwitches, State]):
    name = "card-game"
    pack_type = CardPack
    switches_type = CardSwitches
    state_type = State
    commands = (EndRound, EnterHand, Settle)
    max_players = 6
    undo_any = True
    page_module = "card-game"

    def __init__(self, pack: CardPack, switches: CardSwitches) -> None:
        super().__init__(pack, switches)
        if unknown := switches.set_values.keys() - pack.sets.keys():
            problem = f"set_values has no set {min(unknown)!r}; use {', '.join(pack.sets)}"
            raise BadSwitch("set_values", problem)
        self.scoring = Scoring(pack, switches)

    def empty(self) -> State:
        return State()

    def start(self, draft: Draft, state: State) -> State:
        rules.call_deal(draft, state.round)
        draft.say("Whoever goes out taps their card.")
        return state

    def apply(self, draft: Draft, state: State, command: Command) -> State:
        match command:
            case EndRound():
                return rules.end_round(draft, state, command.player)
            case EnterHand():
                return rules.enter_hand(draft, self.scoring, state, command)
            case Settle():
                return rules.settle(draft, self.scoring, self.pack, self.switches, state)
        raise not_in_edition()

    def worth(self, game: Game[State], player: int) -> int:
        return game.cash(player)

    def leaders(self, game: Game[State]) -> tuple[int, ...]:
        return highest(game.players, game.cash)

    def tap(self, game: Game[State], card: Card) -> Step:
        if card.kind != "bank":
            raise not_in_edition()
        player = card.number
        total = self.money(game.cash(player))
        screen = Screen(game.name(player), ("Did you go out?",), f"bank-{player}", total)
        return replace(ask_ok(screen, lambda: EndRound(player)), timeout_s=LOOK_S)

    def menu(self, game: Game[State]) -> tuple[MenuItem, ...]:
        screen = Screen("Went out", ("Tap the card of who went out, or press OK.",), "hand")
        names = [(game.name(player), player) for player in game.players]
        choose = ask_choice(Screen("Who went out?", icon="hand"), names, EndRound)
        wants = "Tap a bank card, or press OK."
        prompt = Prompt(screen, {"bank": EndRound}, {"ok": lambda: choose}, wants=wants)
        return (MenuItem("went-out", prompt),)

    def standing(self, game: Game[State]) -> Prompt | None:
        state = game.state
        if state.went_out is None:
            return None
        waiting = rules.hands_missing(game.players, state)
        rows = tuple(
            Row(
                game.name(p),
                "?" if p in waiting else self.money(self._total(state, p)),
                f"bank-{p}",
            )
            for p in game.players
        )
        hint: tuple[Key, str] = ("ok", f"{game.name(waiting[0])}'s hand" if waiting else "pay")
        enter = partial(self._enter, game)
        again = ask_choice(Screen("Whose hand?"), [(game.name(p), p) for p in game.players], enter)
        change = ask_ok(Screen("Change a hand", ("Enter a hand again?",), "hand"), lambda: again)
        return Prompt(
            Screen(f"Round {state.round}: hands", rows=rows, hints=(hint,)),
            {"bank": enter},
            {"ok": lambda: enter(waiting[0]) if waiting else Settle()},
            wants="Press OK, or tap a card to enter that hand.",
            menu=(MenuItem("hand", change), *self.menu(game)),
            name="hands",
        )

    def balances(self, game: Game[State]) -> Screen:
        ranked = sorted(game.players, key=lambda player: -game.cash(player))
        return replace(self.cash_of(game, ranked), title=f"Round {game.state.round}. Out? Tap!")

    def layout(self, game: Game[State]) -> tuple[Row, ...]:
        if not game.players:
            return ()
        return (
            Row("Round", str(game.state.round)),
            Row("Dealer", game.name(rules.dealer(game.players, game.state.round))),
            Row("To beat", self.money(self.switches.target)),
        )

    def view(self, game: Game[State]) -> dict[str, Any]:
        state = game.state
        dealer = rules.dealer(game.players, state.round) if game.players else None
        notes = [f"The total to beat is {self.money(self.switches.target)}."]
        if dealer is not None and game.phase == "playing":
            notes.insert(0, f"Round {state.round}: {game.name(dealer)} deals.")
        return {
            "players": {
                str(player): {
                    "hand": to_builtins(state.hands.get(player)),
                    "score": self._total(state, player) if player in state.hands else None,
                    "rounds": [totals[player] for totals in state.totals],
                    "last_round": [[i.label, i.amount] for i in state.last_items.get(player, ())],
                }
                for player in game.players
            },
            "round": state.round,
            "dealer": dealer,
            "went_out": state.went_out,
            "target": self.switches.target,
            "deck": asdict(self.pack.deck),
            "sets": {
                key: asdict(kind) | {"values": list(kind.values)}
                for key, kind in self.scoring.sets.items()
            },
            "notes": notes,
        }

    def actions(self, game: Game[State], player: int) -> tuple[Action, ...]:
        if game.state.went_out is None:
            went_out = to_builtins(EndRound(player))
            return (Action("I went out", went_out, group="When you go out", urgent=True),)
        if len(game.state.hands) == len(game.players):
            return (Action("Pay the round", to_builtins(Settle()), urgent=True),)
        return ()

    def consent(self, game: Game[State], command: Command) -> Offer | None:
        if isinstance(command, EnterHand):
            return Offer(command, (command.player,))
        if isinstance(command, EndRound):
            # Saying it again drops another player's hand, so the table must see it.
            return Offer(command, (command.player,), witnessed=game.state.went_out is not None)
        return Offer(command, game.players, anyone=True)

    def guide(self) -> tuple[tuple[str, str], ...]:
        return (
            ("Start", "Everyone taps their bank card. Then press OK."),
            ("Going out", "Tap your bank card, then press OK."),
            ("Your hand", "Touch your sets on your phone, or tap your bank card and use the keys."),
            ("On the keys", "Down goes through the sets, Up through GO and the rest. End on Done."),
            ("Pay the round", "When every hand is in, press OK."),
            ("A mistake", "Enter the hand again, or hold OK and Cancel together for 5 seconds."),
            ("The winner", f"The highest total above {self.money(self.switches.target)} wins."),
        )

    def _total(self, state: State, player: int) -> int:
        return self.scoring.total(state.hands[player], player == state.went_out)

    def _enter(self, game: Game[State], player: int) -> Prompt:
        went_out = player == game.state.went_out
        entry = HandEntry(
            self.scoring, self.pack.deck, self.money, player, game.name(player), went_out
        )
        return entry.overview(game.state.hands.get(player, Hand()))
