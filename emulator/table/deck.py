"""The deck as the page draws it, with the colours and pictures of the printed cards."""

from typing import Any

from reader.cards.faces import whole_deck
from reader.cards.printing.card import colour_of
from reader.cards.printing.drawings import DRAWINGS
from reader.cards.printing.page import WHITE, legible_on
from reader.games.edition import AnyEdition
from reader.games.editions import EDITIONS
from reader.games.journal import Match
from reader.games.status import game_status


def deck(edition: AnyEdition) -> dict[str, Any]:
    deeds = {
        f"property-{space.property}": {"price": edition.money(space.price), "group": space.group}
        for space in edition.board()
        if space.property
    }
    cards = [
        {
            "name": face.card.name,
            "kind": face.card.kind,
            "number": face.card.number,
            "code": face.card.code,
            "title": face.title,
            "subtitle": face.subtitle,
            "rows": [(row.label, row.value) for row in face.rows],
            "text": face.text,
            **deeds.get(face.card.name, {}),
            "colour": colour_of(face),
            "pale": legible_on(colour_of(face)) != WHITE,
        }
        for face in whole_deck(edition)
    ]
    return {
        "edition": edition.name,
        "editions": EDITIONS,
        "title": edition.pack.title,
        "guide": edition.guide(),
        "cards": cards,
        "drawings": DRAWINGS,
    }


def marks(match: Match) -> dict[str, dict[str, Any]]:
    """What the game adds to each card: a player's name and cash, a deed's owner and level."""
    status, money = game_status(match), match.edition.money
    found: dict[str, dict[str, Any]] = {}
    for number, player in status["players"].items():
        figure = "is in" if status["phase"] == "lobby" else money(player["cash"])
        found[f"bank-{number}"] = {"title": player["name"], "figure": figure}
    for number, deed in status["properties"].items():
        if (owner := deed["owner"]) is not None:
            found[f"property-{number}"] = {
                "owner": f"bank-{owner}",
                "owner_name": match.head.game.name(owner),
                "level": deed["level"],
                "mortgaged": bool(deed.get("mortgaged")),
            }
    return found
