"""What a hand is worth, and whether the deck could have dealt it."""

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile

from msgspec.structs import asdict, replace

from reader.games.card_game import refusals
from reader.games.card_game.pack import CardPack, CardSwitches, SetKind
from reader.games.card_game.state import HOUSES, Hand, Holding, Item, Wild

_CARD_NAMES = {"go": "GO cards", "mr": "Mr. Monopoly cards", "chance": "Chance cards"}


class Scoring:
    def __init__(self, pack: CardPack, switches: CardSwitches) -> None:
        self._pack, self._switches = pack, switches
        self.sets = {
            key: _valued(kind, switches.set_values.get(key)) for key, kind in pack.sets.items()
        }

    def check(self, hand: Hand, went_out: bool, others: Iterable[Hand]) -> None:
        """Raises `Refusal` for a hand that cannot be."""
        keys = [holding.set for holding in hand.sets]
        for key in keys:
            if keys.count(key) > 1:
                raise refusals.set_twice(self._kind(key).name)
        counts = (
            hand.go,
            hand.mr,
            hand.chance,
            *(n for h in hand.sets for n in (h.cards, h.tokens)),
        )
        if min(counts) < 0:
            raise refusals.negative_count()
        if hand.wilds and not went_out:
            raise refusals.wild_not_out()
        if len(hand.wilds) > hand.chance:
            raise refusals.too_many_wilds()
        real = {holding.set for holding in hand.sets if holding.cards}
        for key in (*keys, *(wild.set for wild in hand.wilds if wild.card not in ("go", "mr"))):
            if key not in real:
                raise refusals.no_real_card(self._kind(key).name)
        played = with_wilds(hand).sets
        for holding in played:
            kind = self._kind(holding.set)
            if holding.cards > kind.size:
                raise refusals.set_too_large(kind.name, kind.size)
            if (holding.houses or holding.hotel) and not kind.buildings:
                raise refusals.no_buildings(kind.name)
        if went_out and not any(h.cards >= self.sets[h.set].needed for h in played):
            raise refusals.no_set()
        self._check_deck(hand, others)

    def items(self, hand: Hand, went_out: bool) -> tuple[Item, ...]:
        """The itemised score, before the Mr. Monopoly prize."""
        if self.is_void(hand, went_out):
            return (Item("Chance voids the hand", 0),)
        hand = with_wilds(hand)
        items = [item for holding in hand.sets for item in self._set_items(holding)]
        if hand.go:
            items.append(Item(_plural(hand.go, "GO card"), hand.go * self._pack.go_value))
        return tuple(items)

    def total(self, hand: Hand, went_out: bool) -> int:
        return sum(item.amount for item in self.items(hand, went_out))

    def is_void(self, hand: Hand, went_out: bool) -> bool:
        return self._switches.chance_voids_hand and hand.chance > 0 and not went_out

    def prize_winner(self, hands: dict[int, Hand], went_out: int) -> int | None:
        held = {p: with_wilds(h).mr for p, h in hands.items() if not self.is_void(h, p == went_out)}
        most = [player for player, count in held.items() if count == max(held.values())]
        return most[0] if len(most) == 1 and held[most[0]] else None

    def _kind(self, key: str) -> SetKind:
        if key not in self.sets:
            raise refusals.unknown_set()
        return self.sets[key]

    def _set_items(self, holding: Holding) -> list[Item]:
        kind = self.sets[holding.set]
        if holding.cards < kind.needed:
            return [Item(f"{kind.name}, not complete", 0)]
        value = kind.values[min(holding.cards, kind.size) - kind.needed]
        items = [Item(kind.name, value)]
        houses = len(list(takewhile(holding.houses.__contains__, HOUSES)))
        if houses:
            items.append(Item(f"{_plural(houses, 'house')} on {kind.name}", houses * value))
        if holding.hotel and houses == len(HOUSES):
            items.append(Item(f"Hotel on {kind.name}", self._pack.hotel_value))
        if holding.tokens and (kind.buildings or self._switches.tokens_on_any_set):
            developed = sum(item.amount for item in items)
            label = f"{_plural(holding.tokens, 'token')} on {kind.name}"
            items.append(Item(label, holding.tokens * developed))
        return items

    def _check_deck(self, hand: Hand, others: Iterable[Hand]) -> None:
        elsewhere = sum(map(_real_cards, others), Counter[tuple[str, str]]())
        deck = asdict(self._pack.deck)
        for (card, key), count in _real_cards(hand).items():
            held = self.sets[key].size if key else deck[card]
            if count + elsewhere[card, key] > held:
                what = f"{self.sets[key].name} cards" if key else _CARD_NAMES.get(card, card)
                raise refusals.more_than_deck(what, held, elsewhere[card, key])


def with_wilds(hand: Hand) -> Hand:
    """The hand as it scores: each wild turned into the card that it stands for."""
    for wild in hand.wilds:
        sets = tuple(_with_wild(h, wild) if h.set == wild.set else h for h in hand.sets)
        go, mr = hand.go + (wild.card == "go"), hand.mr + (wild.card == "mr")
        hand = Hand(sets, go, mr, hand.chance)
    return hand


def _with_wild(holding: Holding, wild: Wild) -> Holding:
    return Holding(
        holding.set,
        holding.cards + (wild.card == "property"),
        (*holding.houses, wild.house) if wild.card == "house" else holding.houses,
        holding.hotel or wild.card == "hotel",
        holding.tokens + (wild.card == "token"),
    )


def _real_cards(hand: Hand) -> Counter[tuple[str, str]]:
    cards = Counter({("go", ""): hand.go, ("mr", ""): hand.mr, ("chance", ""): hand.chance})
    for holding in hand.sets:
        cards["property", holding.set] += holding.cards
        cards["houses", ""] += len(holding.houses)
        cards["hotels", ""] += holding.hotel
        cards["tokens", ""] += holding.tokens
    return +cards


def _valued(kind: SetKind, values: int | tuple[int, ...] | None) -> SetKind:
    given = () if values is None else (values,) if isinstance(values, int) else values
    return replace(kind, values=(*given, *kind.values[len(given) :])[: len(kind.values)])


def _plural(count: int, noun: str) -> str:
    return f"{count} {noun}" + "s" * (count != 1)
