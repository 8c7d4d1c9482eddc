"""The strip on the boxed cards: what it says, and its nominal shape.

Five slots run left to right, each empty (`.`) or with a bar on its left (`L`) or right (`R`).
The outer four are the digits of a base-3 value. The middle one is its parity, and has a tab.

Lengths are in strip widths. x is 0 in the middle of the strip, and y is 0 at the top of the
bars and grows towards the artwork.
"""

from reader.games.cards import Card

PITCH = 0.2
BAR_WIDTH = 0.105
BAR_HEIGHT = 0.39
BAR_SHIFT = 0.036
"""From the middle of a slot to the middle of its bar."""
TAB_WIDTH = BAR_WIDTH + 2 * BAR_SHIFT
TAB_HEIGHT = 0.068
MIDDLE = 2
SIDE = {"L": -1, ".": 0, "R": 1}

_VALUES = {
    "bank": range(1, 5),
    "property": range(9, 31),
    "event": (*range(45, 55), *range(56, 69)),
}


def _slots(value: int) -> str:
    digits = "".join(".RL"[value // weight % 3] for weight in (27, 9, 3, 1))
    return digits[:MIDDLE] + "LR"[value % 2] + digits[MIDDLE:]


CARD_BY_SLOTS = {
    _slots(value): Card(kind, number)
    for kind, values in _VALUES.items()
    for number, value in enumerate(values, 1)
}
SLOTS_BY_CARD = {card: slots for slots, card in CARD_BY_SLOTS.items()}


def slot_x(index: int) -> float:
    return (index - MIDDLE) * PITCH


def bar_x(index: int, mark: str) -> float:
    return slot_x(index) + SIDE[mark] * BAR_SHIFT


def boxes(slots: str) -> list[tuple[float, float, float]]:
    """The ink as (left, right, height): the tab, then each bar."""
    middles = [bar_x(index, mark) for index, mark in enumerate(slots) if mark != "."]
    bars = [(x - BAR_WIDTH / 2, x + BAR_WIDTH / 2, BAR_HEIGHT) for x in middles]
    return [(-TAB_WIDTH / 2, TAB_WIDTH / 2, TAB_HEIGHT), *bars]
