"""Landing, auctions, GO, Locations, jail and trades."""

from msgspec.structs import replace

from reader.games.draft import Draft
from reader.games.game import Command
from reader.games.ledger import BANK
from reader.games.refusal import not_in_edition, same_player
from reader.games.smart import debts, events, refusals
from reader.games.smart.board import Board
from reader.games.smart.pack import MAX_LEVEL
from reader.games.smart.state import (
    FREE,
    Debt,
    GoToJail,
    HandOver,
    Land,
    PassGo,
    PayJailFee,
    PlayEvent,
    Release,
    State,
    Trade,
    UseLocation,
    WinAuction,
)


def apply(draft: Draft, board: Board, state: State, command: Command) -> State:
    if isinstance(command, HandOver):
        return debts.hand_over(draft, board, state, command.property)
    if state.debt is not None:
        raise refusals.debt_first(draft.name(state.debt.debtor))
    if isinstance(command, PlayEvent):
        return events.play(draft, board, state, command)
    draft.require_player(player := getattr(command, "player", 0))
    match command:
        case Land():
            return _free(draft, _land(draft, board, state, player, command.property), player)
        case PassGo():
            draft.headline("Passed GO", f"bank-{player}", board.switches.go_salary)
            draft.pay("go", BANK, player, board.switches.go_salary)
            return _free(draft, state, player)
        case WinAuction():
            return _win_auction(draft, board, state, command)
        case UseLocation():
            draft.require_cash(player, fee := board.switches.location_fee)
            draft.headline("Location", f"bank-{player}", fee)
            draft.pay("location", player, BANK, fee)
            draft.say("Move to any property, and tap its card.")
            return _free(draft, state, player)
        case PayJailFee():
            draft.headline("Out of jail", f"bank-{player}", fee := board.switches.jail_fee)
            state = debts.charge(draft, board, state, "jail-fee", Debt(player, None, fee))
            return _free(draft, state, player)
        case GoToJail():
            if player in state.jailed:
                raise refusals.jailed_already(draft.name(player))
            draft.headline("Go to jail", "jail")
            return events.jail(draft, state, player)
        case Release():
            if player not in state.jailed:
                raise refusals.not_jailed(draft.name(player))
            draft.headline("Out of jail", "release")
            state = _free(draft, state, player)
            draft.say("Move by the double.")
            return state
        case Trade():
            return _trade(draft, board, state, command)
    raise not_in_edition()


def _land(draft: Draft, board: Board, state: State, player: int, number: int) -> State:
    board.require(number)
    owner, level = state.owner(number), state.level(number)
    if owner == FREE:
        return _sell(draft, board, state, "purchase", player, number, board.price(number))
    if owner == player:
        if level == MAX_LEVEL:
            raise refusals.top_level()
        draft.headline(board.names[number], f"bank-{player}", level=level + 1)
        draft.say(f"{draft.name(player)} is at home.")
        return board.set_levels(draft, state, {number: level + 1}, named=False)
    if owner in state.jailed:
        raise refusals.owner_jailed(draft.name(owner))
    rent = board.rent(state, number)
    title = "Cheap rent" if state.cheap_rents else "Rent"
    draft.headline(title, f"bank-{player}", rent, min(level + 1, MAX_LEVEL))
    state = debts.charge(draft, board, state, "rent", Debt(player, owner, rent), number)
    if state.cheap_rents:
        state = replace(state, cheap_rents=state.cheap_rents - 1)
    said = len(draft.lines)
    if level == MAX_LEVEL:
        draft.say("The house stays on 5.")
    state = board.set_levels(draft, state, {number: level + 1}, named=False)
    if draft.winners is not None:
        del draft.lines[said:]  # The game is over, and no house needs moving.
    return state


def _win_auction(draft: Draft, board: Board, state: State, sale: WinAuction) -> State:
    board.require(sale.property)
    if owner := state.owner(sale.property):
        raise refusals.owned(draft.name(owner))
    if sale.player in state.jailed:
        raise refusals.bidder_jailed(draft.name(sale.player))
    return _sell(draft, board, state, "auction", sale.player, sale.property, sale.price)


def _sell(
    draft: Draft, board: Board, state: State, kind: str, player: int, number: int, price: int
) -> State:
    draft.require_cash(player, price)
    buyer, name = draft.name(player), board.names[number]
    text = f"{buyer} buys {name} for {draft.money(price)}."
    draft.pay(kind, player, BANK, price, text=text, property=number)
    draft.lines[-1] = f"{buyer} buys it."
    draft.say("Take the card.")
    state = board.transfer(draft, state, number, player, shown="")
    group, colour = board.same_colour(number), board.streets[number].colour
    owners = {state.owner(other) for other in group}
    if FREE in owners or colour in state.bonuses:
        draft.say("Put a house on 1.")
    else:
        draft.record("bonus", "Colour bonus!", property=number)
        state = replace(state, bonuses=(*state.bonuses, colour))
        said = len(draft.lines)
        state = board.shift_levels(draft, state, group, 2 if len(owners) == 1 else 1)
        if len(group) > 1 and len({state.level(other) for other in group}) == 1:
            which = f"{'both' if len(group) == 2 else 'all'} {colour.replace('_', ' ')}"
            draft.lines[said:] = [f"Move {which} houses to {state.level(number)}."]
    draft.headline(name, f"bank-{player}", price, state.level(number))
    return state


def _free(draft: Draft, state: State, player: int) -> State:
    """A player marked as jailed who moves has evidently left."""
    if player not in state.jailed:
        return state
    draft.record("release", f"{draft.name(player)} is out of jail.", to=player)
    return replace(state, jailed=tuple(other for other in state.jailed if other != player))


def _trade(draft: Draft, board: Board, state: State, trade: Trade) -> State:
    if not board.switches.trades:
        raise refusals.trades_off()
    draft.require_player(trade.other)
    if trade.player == trade.other:
        raise same_player()
    if not trade.gives and not trade.takes:
        raise refusals.empty_trade()
    sides = ((trade.player, trade.other, trade.gives), (trade.other, trade.player, trade.takes))
    for giver, _, numbers in sides:
        for number in numbers:
            board.require(number)
            if state.owner(number) != giver:
                raise refusals.not_theirs(draft.name(giver))
    draft.headline("Trade", "trade")
    for _, taker, numbers in sides:
        for number in dict.fromkeys(numbers):
            draft.terms.append(f"{draft.name(taker)} gets {board.names[number]}.")
            state = board.transfer(draft, state, number, taker)
    if net := trade.pays - trade.receives:
        giver, taker, _ = sides[net < 0]
        draft.require_cash(giver, abs(net))
        draft.pay("trade", giver, taker, abs(net))
        draft.terms.append(draft.changes[-1].text)
    return state
