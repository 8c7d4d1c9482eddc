"""Who is in the game, and what they are called."""

import unicodedata
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from reader.games.cards import PIECES
from reader.games.draft import Draft
from reader.games.edition import AnyEdition
from reader.games.game import Command, Game, piece_name
from reader.games.refusal import Refusal

MIN_PLAYERS = 2
MAX_NAME = 12
Player = Annotated[int, Meta(ge=1, le=len(PIECES))]


class Join(Command, frozen=True, tag="join"):
    player: Player


class EmptyLobby(Command, frozen=True, tag="empty-lobby"):
    pass


class Start(Command, frozen=True, tag="start"):
    pass


class Rename(Command, frozen=True, tag="rename"):
    """An empty name gives the piece's name back."""

    player: Player
    name: Annotated[str, Meta(max_length=200)]


def join(draft: Draft, edition: AnyEdition, game: Game[Any], player: int) -> Game[Any]:
    name = game.name(player)
    if player in game.players:
        raise Refusal("joined", f"{name} is in already.")
    if len(game.players) >= edition.max_players:
        raise Refusal("table-full", f"Only {edition.max_players} can play.")
    draft.record("join", f"{name} joins.", to=player)
    return replace(game, players=(*game.players, player))


def empty(draft: Draft, game: Game[Any]) -> Game[Any]:
    draft.record("empty-lobby", "The lobby is empty.")
    return Game(game.state)


def start(draft: Draft, edition: AnyEdition, game: Game[Any]) -> Game[Any]:
    if len(game.players) < MIN_PLAYERS:
        raise Refusal("too-few", "Two players must tap their cards first.")
    draft.headline("Let's play!", "dice")
    draft.record("start", f"{edition.pack.title} starts.", shown="")
    return replace(game, state=edition.start(draft, game.state), phase="playing")


def rename(draft: Draft, game: Game[Any], command: Rename) -> Game[Any]:
    player = command.player
    draft.require_player(player)
    name = " ".join(unicodedata.normalize("NFC", command.name).split()) or piece_name(player)
    if len(name) > MAX_NAME:
        raise Refusal("name-too-long", f"A name has at most {MAX_NAME} letters.")
    if not name.isprintable():
        raise Refusal("name-unprintable", "Use letters, digits and signs in a name.")
    others = (p for p in range(1, len(PIECES) + 1) if p != player)
    taken = {n.casefold() for p in others for n in (game.name(p), piece_name(p))}
    if name.casefold() in taken or name.casefold() == "bank":
        raise Refusal("name-taken", f"The name {name} is taken.")
    draft.headline(name, f"bank-{player}")
    draft.record("rename", f"{game.name(player)} is now {name}.", to=player)
    return replace(game, names={**game.names, player: name})
