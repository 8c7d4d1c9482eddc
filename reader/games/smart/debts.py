"""Compulsory payments, debts paid in property, bankruptcy and the winner."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from reader.games.draft import Draft
from reader.games.game import highest
from reader.games.ledger import BANK
from reader.games.smart import refusals
from reader.games.smart.board import Board
from reader.games.smart.state import FREE, Debt, State


def charge(
    draft: Draft,
    board: Board,
    state: State,
    kind: str,
    debt: Debt,
    property: int | None = None,
) -> State:
    """Pays it in cash, or opens a debt, or ends the game."""
    payer, payee, amount = debt.debtor, debt.creditor or BANK, debt.owed
    cash, name, money = draft.cash(payer), draft.name(payer), draft.money
    if cash:
        draft.pay(kind, payer, payee, min(cash, amount), property=property)
    if cash >= amount:
        return state
    draft.seal()
    short = amount - cash
    if board.value(state, payer) >= short:
        draft.warn(f"{name} would be in debt: has {money(cash)}, owes {money(amount)}.")
        draft.headline("In debt", "debt", short)
        draft.record("debt", f"{name} still owes {money(short)}.", source=payer, to=payee)
        return replace(state, debt=replace(debt, owed=short))
    draft.warn(f"{name} would be bankrupt. That ends the game.")
    if debt.creditor is not None:
        draft.pay(kind, BANK, payee, short, property=property)
    draft.record("bankrupt", f"{name} is bankrupt.", source=payer)
    for number in state.holdings(payer):
        state = board.transfer(draft, state, number, FREE, shown="")
    state = replace(state, bankrupt=payer)
    draft.end(leaders(board, state, draft.players, draft.cash))
    return state


def hand_over(draft: Draft, board: Board, state: State, number: int) -> State:
    debt = state.debt
    if debt is None:
        raise refusals.no_debt()
    board.require(number)
    name = draft.name(debt.debtor)
    if state.owner(number) != debt.debtor:
        raise refusals.not_theirs(name)
    draft.seal()
    state = board.transfer(draft, state, number, debt.creditor or FREE)
    owed = debt.owed - board.price(number)
    if owed > 0:
        draft.headline("Still in debt", "debt", owed)
        draft.record("debt", f"{name} still owes {draft.money(owed)}.", source=debt.debtor)
        return replace(state, debt=replace(debt, owed=owed))
    draft.headline("Debt paid", f"bank-{debt.debtor}")
    if owed:
        text = f"{name} gets {draft.money(-owed)} in change."
        draft.pay("change", BANK, debt.debtor, -owed, text=text, property=number)
    return replace(state, debt=None)


def leaders(
    board: Board, state: State, players: Iterable[int], cash: Callable[[int], int]
) -> tuple[int, ...]:
    """The highest worth wins, then the dearest property; what still ties is shared."""

    def rank(player: int) -> tuple[int, int]:
        dearest = max(map(board.price, state.holdings(player)), default=0)
        return cash(player) + board.value(state, player), dearest

    return highest((player for player in players if player != state.bankrupt), rank)
