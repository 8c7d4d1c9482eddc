"""Smart Banking's money and houses, written from the rules. It imports nothing of the firmware.

Each method changes the game in place or raises `No`, so callers work on a copy.
"""

from copy import deepcopy
from dataclasses import dataclass, field

from tests.simulation.smart_facts import STREETS

DEFAULTS = {
    "max_players": 4,
    "starting_cash": 1500,
    "go_salary": 200,
    "jail_fee": 100,
    "location_fee": 100,
    "auction_step": 20,
    "auction_seconds": 10,
    "undo": "single",
    "time_limit_minutes": None,
}


class No(Exception):
    pass


def need(condition):
    if not condition:
        raise No


@dataclass
class Game:
    phase: str = "lobby"
    cash: dict = field(default_factory=dict)
    owner: dict = field(default_factory=dict)
    level: dict = field(default_factory=dict)
    jailed: set = field(default_factory=set)
    bonuses: set = field(default_factory=set)
    cheap_rents: int = 0
    debt: dict | None = None
    winners: list = field(default_factory=list)
    finished_early: bool = False

    def copy(self):
        return deepcopy(self)

    def streets_of(self, player):
        return [street for street, owner in self.owner.items() if owner == player]

    def worth(self, player):
        return self.cash[player] + sum(STREETS[s].price for s in self.streets_of(player))

    def shift(self, streets, by):
        for street in streets:
            if street in self.owner:
                self.level[street] = max(1, min(5, self.level[street] + by))

    def spend(self, player, amount):
        need(self.cash[player] >= amount)
        self.cash[player] -= amount

    def buy(self, player, street, price):
        self.spend(player, price)
        self.owner[street], self.level[street] = player, 1
        colour = STREETS[street].colour
        group = alike(street, "colour")
        if all(s in self.owner for s in group) and colour not in self.bonuses:
            self.bonuses.add(colour)
            self.shift(group, 2 if all(self.owner[s] == player for s in group) else 1)

    def land(self, player, street):
        owner = self.owner.get(street)
        if owner is None:
            self.buy(player, street, STREETS[street].price)
        elif owner == player:
            need(self.level[street] < 5)
            self.level[street] += 1
        else:
            need(owner not in self.jailed)
            rent = STREETS[street].rents[0 if self.cheap_rents else self.level[street] - 1]
            self.cheap_rents = max(0, self.cheap_rents - 1)
            self.shift([street], 1)
            self.must_pay(player, owner, rent)
        self.jailed.discard(player)

    def must_pay(self, payer, creditor, amount):
        bankrupt = self.worth(payer) < amount
        paid = min(amount, self.cash[payer])
        self.cash[payer] -= paid
        if creditor is not None:
            self.cash[creditor] += amount if bankrupt else paid
        if bankrupt:
            for street in self.streets_of(payer):
                del self.owner[street], self.level[street]
            self.count(bankrupt=payer)
        elif paid < amount:
            self.debt = {"debtor": payer, "creditor": creditor, "owed": amount - paid}

    def hand_over(self, street):
        debt = self.debt
        need(self.owner.get(street) == debt["debtor"])
        if debt["creditor"] is None:
            del self.owner[street], self.level[street]
        else:
            self.owner[street] = debt["creditor"]
        debt["owed"] -= STREETS[street].price
        if debt["owed"] <= 0:
            self.cash[debt["debtor"]] -= debt["owed"]
            self.debt = None

    def menu_item(self, item, player, switches):
        if item == "go":
            self.cash[player] += switches["go_salary"]
        elif item == "location":
            self.spend(player, switches["location_fee"])
        elif item == "jail-fee":
            self.must_pay(player, None, switches["jail_fee"])
        else:
            need((player in self.jailed) == (item == "release"))
        if item == "jail":
            self.jailed.add(player)
        else:
            self.jailed.discard(player)

    def event(self, effect, chosen):
        first = chosen[0] if chosen else None
        by = 1 if effect.endswith("up") else -1
        if effect.startswith("level-to-"):
            self.level[first] = int(effect[-1])
        elif effect.startswith("group-"):
            self.shift(alike(first, "colour"), by)
        elif effect.startswith("side-"):
            self.shift(alike(first, "side"), by)
        elif effect == "up-neighbours-down":
            self.shift([first], 1)
            self.shift([22 if first == 1 else first - 1, 1 if first == 22 else first + 1], -1)
        elif effect == "swap":
            second = chosen[1]
            need(self.owner[first] != self.owner[second])
            self.owner[first], self.owner[second] = self.owner[second], self.owner[first]
        elif effect == "gift":
            need(first != chosen[1])
            for player in chosen:
                self.cash[player] += 200
        elif effect == "tax":
            self.must_pay(first, None, 50 * len(self.streets_of(first)))
        elif effect == "jail-opponent":
            self.jailed.add(first)
        elif effect == "cheap-rents":
            self.cheap_rents = 2

    def count(self, bankrupt=None):
        def rank(player):
            return self.worth(player), max(
                [STREETS[s].price for s in self.streets_of(player)] or [0]
            )

        running = [player for player in self.cash if player != bankrupt]
        best = max(map(rank, running))
        self.phase, self.winners = "over", sorted(p for p in running if rank(p) == best)


def alike(street, fact):
    return [s for s in STREETS if getattr(STREETS[s], fact) == getattr(STREETS[street], fact)]
