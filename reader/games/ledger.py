"""Double entry: whole units, and postings that sum to zero."""

from collections.abc import Iterable

from msgspec import Struct

Account = int | str
"""A player's number, `BANK`, or the name of a pot."""
BANK = "bank"


class Posting(Struct, frozen=True, array_like=True):
    account: Account
    amount: int


class Ledger(Struct, frozen=True):
    """Every balance. The bank's is negative: it issued all the money in play."""

    cash: dict[int, int] = {}
    pots: dict[str, int] = {}

    def balance(self, account: Account) -> int:
        if isinstance(account, int):
            return self.cash.get(account, 0)
        return self.pots.get(account, 0)

    def post(self, postings: Iterable[Posting]) -> "Ledger":
        cash, pots, total = dict(self.cash), dict(self.pots), 0
        for posting in postings:
            account = posting.account
            total += posting.amount
            if isinstance(account, int):
                cash[account] = cash.get(account, 0) + posting.amount
            else:
                pots[account] = pots.get(account, 0) + posting.amount
        if total:
            raise ValueError(f"postings sum to {total}, not to zero")
        return Ledger(cash, pots)
