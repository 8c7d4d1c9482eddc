"""An edition's whole deck, and the cards that somebody picks from it."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from reader.errors import BadInput
from reader.games.cards import ALL_CARDS, CARD_BY_CODE, CARD_BY_NAME, PIECES, Card
from reader.games.edition import AnyEdition
from reader.games.views import Face

_KEY_FACES = {
    "ok": ("OK", "Say yes, or start the game."),
    "cancel": ("Cancel", "Say no, or go back."),
    "up": ("Up", "Bid, or go up the menu."),
    "down": ("Down", "Open the menu, or go down it."),
}
_PLURALS = {"banks": "bank", "deeds": "property", "properties": "property"}


def whole_deck(edition: AnyEdition) -> tuple[Face, ...]:
    """The cards that every table needs come first, then spare bank cards and the key cards."""
    banks = [common_face(card) for card in ALL_CARDS if card.kind == "bank"]
    keys = [common_face(card) for card in ALL_CARDS if card.key]
    seats = edition.max_players
    groups = {Card("property", s.property): s.group for s in edition.board() if s.property}
    own = (_with_group(face, groups.get(face.card, "")) for face in edition.faces())
    return (*banks[:seats], *own, *banks[seats:], *keys)


def common_face(card: Card) -> Face:
    """What a card is called in any edition."""
    if card.kind == "bank":
        return Face(card, PIECES[card.number - 1], f"Bank card {card.number}")
    if card.key:
        title, text = _KEY_FACES[card.key]
        return Face(card, title, "Key card", text=text)
    return Face(card, f"{card.kind.capitalize()} {card.number}")


def card_named(written: str) -> Card | None:
    """Reads `bank-1`, `Bank 01`, `key_ok` and `TBB01`."""
    words = re.findall(r"[a-z]+|[0-9]{1,4}|[^\s_\u2010-\u2015-]", written[:40].lower())
    name = "-".join(word.lstrip("0") for word in words)
    return CARD_BY_NAME.get(name) or CARD_BY_CODE.get(written.strip().upper())


def choose(deck: Sequence[Face], wanted: Iterable[str]) -> tuple[Face, ...]:
    """Each word is a card, a kind of card, a range such as `property-1..8`, or a card's title."""
    chosen: list[Face] = []
    for written in wanted:
        titled = _matching(deck, written)
        for word in [written] if titled else filter(str.strip, written.split(",")):
            if not (found := _matching(deck, word)):
                raise BadInput(f"There is no card {word.strip()[:40]!r}. {_choices(deck)}")
            chosen += found
    return tuple(chosen or deck)


def _with_group(face: Face, group: str) -> Face:
    """Names a deed's colour, for a printer without colour and for eyes without."""
    if group.casefold() in face.subtitle.casefold():
        return face
    return replace(
        face, subtitle=" \u00b7 ".join(filter(None, (group.capitalize(), face.subtitle)))
    )


def _matching(deck: Sequence[Face], written: str) -> list[Face]:
    word = written.strip().casefold()
    start, dots, end = word.partition("..")
    first = card_named(start)
    by_card = {face.card: face for face in deck}
    if first and dots:
        last = card_named(end) or card_named(f"{first.kind}-{end}")
        if last is None or last.kind != first.kind:
            return []
        cards = [Card(first.kind, number) for number in range(first.number, last.number + 1)]
        return [by_card[card] for card in cards] if by_card.keys() >= set(cards) else []
    if first:
        return [by_card[first]] if first in by_card else []
    kind = _PLURALS.get(word, word.removesuffix("s"))
    return [face for face in deck if face.card.kind == kind or face.title.casefold() == word]


def _choices(deck: Sequence[Face]) -> str:
    names: dict[str, list[str]] = {}
    for face in sorted(deck, key=lambda face: ALL_CARDS.index(face.card)):
        names.setdefault(face.card.kind, []).append(face.card.name)
    return "This deck has " + ", ".join(f"{n[0]} to {n[-1]}" for n in names.values()) + "."
