"""Every card and key that the unit knows, by name and by printed code."""

from typing import Literal

from msgspec import Struct

Key = Literal["ok", "cancel", "up", "down"]
KEYS: tuple[Key, ...] = ("ok", "cancel", "up", "down")
PIECES = ("Car", "Helicopter", "Boat", "Plane", "Train", "Rocket", "Bike", "Balloon")

# Kind: the letter of its code, and how many there are. A, M, Q, W, Y and Z are never used,
# because a scanner that types them sends other keys on QWERTZ and AZERTY.
KINDS = {
    "bank": ("B", len(PIECES)),
    "property": ("P", 28),
    "event": ("E", 23),
    "key": ("K", len(KEYS)),
    "chance": ("C", 16),
    "chest": ("H", 16),
    "minion": ("N", 9),
    "spell": ("S", 9),
}


class Card(Struct, frozen=True):
    kind: str
    number: int

    @property
    def key(self) -> Key | None:
        """The key that this card stands for, if it is a key card."""
        return KEYS[self.number - 1] if self.kind == "key" else None

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.key or self.number}"

    @property
    def code(self) -> str:
        return f"TB{KINDS[self.kind][0]}{self.number:02}"


ALL_CARDS = tuple(
    Card(kind, number) for kind, (_, count) in KINDS.items() for number in range(1, count + 1)
)
CARD_BY_NAME = {card.name: card for card in ALL_CARDS}
CARD_BY_CODE = {card.code: card for card in ALL_CARDS}
