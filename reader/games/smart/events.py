"""What each event asks for, and what it does."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from reader.games.draft import Draft
from reader.games.ledger import BANK
from reader.games.refusal import Refusal, same_player
from reader.games.smart import debts, refusals
from reader.games.smart.board import Board
from reader.games.smart.pack import MAX_LEVEL, Effect, Event
from reader.games.smart.state import FREE, Debt, PlayEvent, State

CHEAP_RENTS = 2


class Asks(Struct, frozen=True):
    card: Literal["property", "bank"]
    count: int
    summary: str
    """For the display; {} is the event's amount."""
    choose: str = ""
    """For the printed card: whose cards to tap."""


_YOURS = "Tap one of your properties."
ASKS: dict[Effect, Asks] = {
    "level-to-5": Asks("property", 1, "One house jumps to 5.", _YOURS),
    "level-to-1": Asks("property", 1, "One house drops to 1.", _YOURS),
    "group-up": Asks("property", 1, "A whole colour goes up 1.", _YOURS),
    "group-down": Asks("property", 1, "A whole colour goes down 1.", _YOURS),
    "side-up": Asks("property", 1, "A side of the board goes up 1.", _YOURS),
    "side-down": Asks("property", 1, "A side of the board goes down 1.", _YOURS),
    "up-neighbours-down": Asks("property", 1, "One goes up, its neighbours down.", _YOURS),
    "swap": Asks(
        "property", 2, "Two properties swap owners.", "Tap one of yours, then another player's."
    ),
    "gift": Asks("bank", 2, "Two players get {} each.", "Tap your bank card, then a friend's."),
    "tax": Asks("bank", 1, "Pay {} for each property.", "Tap your bank card."),
    "jail-opponent": Asks("bank", 1, "Send a player to jail.", "Tap their bank card."),
    "cheap-rents": Asks("bank", 0, "The next two rents are charged at level 1."),
    "move-anywhere": Asks("bank", 0, "Move to any property, and tap its card."),
    "gridlock": Asks("bank", 0, "Everyone not in jail moves to Free Parking."),
}


def summary(event: Event, amount: str) -> str:
    return event.text or ASKS[event.effect].summary.format(amount)


def obstacle(state: State, event: Event) -> Refusal | None:
    """Why the event cannot be played at all."""
    asks, owners = ASKS[event.effect], set(state.owners) - {FREE}
    if asks.card == "property" and len(owners) < asks.count:
        return refusals.no_swap() if event.effect == "swap" else refusals.nothing_owned()
    return None


def require_owned(board: Board, state: State, number: int) -> None:
    board.require(number)
    if state.owner(number) == FREE:
        raise refusals.unowned()


def play(draft: Draft, board: Board, state: State, command: PlayEvent) -> State:
    event, chosen = board.event(command.event), command.chosen
    asks = ASKS[event.effect]
    if refusal := obstacle(state, event):
        raise refusal
    if len(chosen) != asks.count:
        raise refusals.wrong_choice()
    draft.seal()
    draft.headline(event.title, "event")
    draft.record("event", f"Event: {event.title}", shown="")
    if not chosen:
        draft.say(summary(event, ""))
        return replace(state, cheap_rents=CHEAP_RENTS) if event.effect == "cheap-rents" else state
    if asks.card == "bank":
        for player in chosen:
            draft.require_player(player)
        return _on_players(draft, board, state, event, chosen)
    for number in chosen:
        require_owned(board, state, number)
    if event.effect == "swap":
        return _swap(draft, board, state, *chosen)
    moved = _on_levels(draft, board, state, event.effect, chosen[0])
    if moved == state:
        draft.say("No house moves.")
    return moved


def jail(draft: Draft, state: State, player: int) -> State:
    draft.record("jail", f"{draft.name(player)} goes to jail.", to=player)
    draft.say("Move the piece there.")
    return replace(state, jailed=(*state.jailed, player))


def _on_players(
    draft: Draft, board: Board, state: State, event: Event, players: tuple[int, ...]
) -> State:
    player = players[0]
    if event.effect == "gift":
        if player == players[1]:
            raise same_player()
        for lucky in players:
            draft.pay("gift", BANK, lucky, event.amount)
        return state
    if event.effect == "tax":
        tax = event.amount * len(state.holdings(player))
        if not tax:
            draft.say(f"{draft.name(player)} owns nothing, and pays nothing.")
            return state
        return debts.charge(draft, board, state, "tax", Debt(player, None, tax))
    if player in state.jailed:
        draft.say(f"{draft.name(player)} stays in jail.")
        return state
    return jail(draft, state, player)


def _on_levels(draft: Draft, board: Board, state: State, effect: Effect, number: int) -> State:
    by = 1 if effect.endswith("-up") else -1
    match effect:
        case "level-to-5":
            return board.set_levels(draft, state, {number: MAX_LEVEL})
        case "level-to-1":
            return board.set_levels(draft, state, {number: 1})
        case "group-up" | "group-down":
            return board.shift_levels(draft, state, board.same_colour(number), by)
        case "side-up" | "side-down":
            return board.shift_levels(draft, state, board.same_side(number), by)
    state = board.shift_levels(draft, state, [number], 1)
    return board.shift_levels(draft, state, board.neighbours(number), -1)


def _swap(draft: Draft, board: Board, state: State, first: int, second: int) -> State:
    first_owner, second_owner = state.owner(first), state.owner(second)
    if first_owner == second_owner:
        raise refusals.same_owner()
    state = board.transfer(draft, state, first, second_owner)
    return board.transfer(draft, state, second, first_owner)
