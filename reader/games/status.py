"""A game as the JSON that `tapbank status` and the web API give."""

from typing import Any

from reader.games.journal import Match


def game_status(match: Match) -> dict[str, Any]:
    edition, game = match.edition, match.head.game
    view = edition.view(game)
    details = view.get("players", {})
    players = {
        str(player): {
            "name": game.name(player),
            "cash": game.cash(player),
            "worth": edition.worth(game, player),
            "jailed": False,
            **details.get(str(player), {}),
        }
        for player in game.players
    }
    return {
        "edition": edition.name,
        "title": edition.pack.title,
        "game": match.id,
        "seq": match.head.number,
        "phase": game.phase,
        "players": players,
        "properties": {},
        "debt": None,
        "auction": None,
        "winners": list(game.winners),
        "notes": [],
    } | {key: value for key, value in view.items() if key != "players"}
