"""The two shared parts that Smart Banking's money goes through."""

import pytest

from reader.games.auction import Auction, Lot
from reader.games.ledger import BANK, Ledger, Posting
from reader.games.smart.state import WinAuction


def test_an_account_starts_empty():
    assert [Ledger().balance(account) for account in (1, BANK)] == [0, 0]


def test_postings_add_up_in_a_new_ledger():
    salary = (Posting(BANK, -200), Posting(1, 200))
    first = Ledger().post(salary)
    second = first.post(salary)
    assert (first.balance(1), first.balance(BANK)) == (200, -200)
    assert (second.balance(1), second.balance(BANK)) == (400, -400)


def test_postings_that_make_money_are_a_fault():
    with pytest.raises(ValueError, match="postings sum to 1, not to zero"):
        Ledger().post((Posting(BANK, -200), Posting(1, 201)))


def test_a_bid_on_the_keys_takes_the_lead_from_a_phone():
    lot = Lot("Boardwalk", 22, lambda player, price: WinAuction(player, 22, price), 20, 10)
    by_phone = Auction(lot, 10).bid(20, 2, now_s=3)
    assert by_phone == Auction(lot, ends_at_s=13, price=20, bidder=2)
    assert by_phone.bid(40, None, now_s=5) == Auction(lot, ends_at_s=15, price=40, bidder=None)


@pytest.mark.parametrize(("price", "lowest", "next_price"), [(0, 1, 20), (0, 50, 50), (50, 50, 70)])
def test_the_next_bid_is_a_step_up_and_at_least_the_lowest(price, lowest, next_price):
    lot = Lot("Boardwalk", 22, lambda player, bid: WinAuction(player, 22, bid), 20, 10, lowest)
    assert Auction(lot, 10, price).next_price == next_price
