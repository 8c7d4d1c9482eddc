"""Whatever is tapped, pressed or held: the books balance, and undo is exact."""

from collections import Counter

import msgspec
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from reader.games.cards import KEYS
from reader.games.game import Game
from reader.games.smart.state import State
from tests.table import Table

players = st.integers(1, 4).map("bank-{}".format)
properties = st.sampled_from([1, 2, 3, 4, 5, 6, 21, 22]).map("property-{}".format)
events = st.integers(1, 23).map("event-{}".format)
inputs = st.one_of(players, properties, events, st.sampled_from(KEYS))


class SmartTable(RuleBasedStateMachine):
    @initialize(undo=st.sampled_from(["single", "any"]), cash=st.sampled_from([400, 1500]))
    def sit_down(self, undo, cash):
        self.table = Table(players=3, undo=undo, starting_cash=cash, trades=True)
        self.earlier = []
        """The game before each transaction that has not been undone."""

    def step(self, act):
        bank = self.table.bank
        before, game = bank.match, msgspec.json.encode(bank.game)
        answer = act()
        head = bank.match.head
        assert msgspec.json.encode(before.head.game) == game, "a stored state was mutated"
        if answer is not None and not answer.accepted:
            assert bank.match is before
        elif bank.match.id != before.id or head.kind in ("resume", "start"):
            self.earlier = None if head.kind == "resume" else []
        elif head is not before.head and self.earlier is not None:
            if head.kind == "undo":
                assert msgspec.json.encode(head.game) == self.earlier.pop()
            else:
                self.earlier.append(game)

    def do(self, *names):
        for name in names:
            self.step(lambda name=name: self.table.do(name))

    @rule(name=inputs)
    def anything(self, name):
        self.do(name)

    @rule(card=properties, player=players, agree=st.booleans())
    def land(self, card, player, agree):
        self.do(card, player, *["ok"] * agree)

    @rule(event=events, chosen=st.lists(st.one_of(properties, players), max_size=3))
    def event(self, event, chosen):
        self.do(event, *chosen, "cancel")

    @rule(downs=st.integers(1, 5), player=players)
    def menu_item(self, downs, player):
        self.do(*["down"] * downs, player)

    @rule(card=properties, bids=st.integers(0, 3), player=players)
    def auction(self, card, bids, player):
        self.do(card, "down", "ok", *["up"] * bids)
        self.table.wait(10)
        self.do(player)

    @rule()
    def undo(self):
        self.step(lambda: self.table.hold("ok", "cancel"))

    @rule()
    def restart(self):
        self.table.restart()

    @invariant()
    def postings_sum_to_zero_and_to_the_balances(self):
        bank, sums = self.table.bank, Counter()
        for entry in self.table.journal.entries[bank.match.id]:
            assert sum(posting.amount for posting in entry.postings) == 0
            for posting in entry.postings:
                sums[posting.account] += posting.amount
        for account in (*bank.game.players, "bank"):
            assert bank.game.ledger.balance(account) == sums[account]
        assert all(bank.game.cash(player) >= 0 for player in bank.game.players)

    @invariant()
    def levels_stay_in_range(self):
        for deed in self.table.status["properties"].values():
            assert deed["level"] in (range(1, 6) if deed["owner"] else [0])

    @invariant()
    def the_game_survives_being_stored(self):
        game = self.table.bank.game
        assert msgspec.json.decode(msgspec.json.encode(game), type=Game[State]) == game


TestSmartTable = SmartTable.TestCase
TestSmartTable.settings = settings(max_examples=60, stateful_step_count=60)
