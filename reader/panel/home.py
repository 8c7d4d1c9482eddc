"""The screens that every edition shares: the lobby, a command's result, and the winner."""

from typing import Any

from msgspec.structs import replace

from reader.games.bank import Bank, NewGame, Outcome, verdict
from reader.games.cards import Key
from reader.games.edition import AnyEdition
from reader.games.game import Game, in_words
from reader.games.lobby import MIN_PLAYERS, EmptyLobby, Join, Start
from reader.games.prompts import Prompt
from reader.games.screen import Row, Screen, Sound


def home(bank: Bank) -> Prompt | None:
    """What the unit asks when nothing else is open; None when it is idle in a game."""
    edition, game = bank.edition, bank.game
    if game.phase == "playing":
        return edition.standing(game)
    if game.phase == "lobby":
        return _lobby(edition, game)
    return Prompt(
        _winner(edition, game),
        keys={"ok": lambda: NewGame(same_players=True)},
        wants="The game is over. Press OK to play again.",
        name="result",
    )


def result(outcome: Outcome) -> Screen | None:
    """What a committed command shows; None where the lobby's own screen says it all."""
    draft, match = outcome.draft, outcome.match
    game = match.head.game
    if game.phase == "lobby" and not draft.title:
        return None
    if draft.winners is not None:
        return replace(_winner(match.edition, game), lines=tuple(draft.lines), rows=())
    return Screen(draft.title or "Done", tuple(draft.lines), draft.icon, draft.figure, draft.level)


def sound(outcome: Outcome) -> Sound:
    if outcome.draft.winners is not None:
        return "win"
    head = outcome.match.head
    if head.kind == "undo":
        return "undo"
    for change in head.changes:
        if change.amount:
            return "money-out" if isinstance(change.source, int) else "money-in"
    return "tap"


def _lobby(edition: AnyEdition, game: Game[Any]) -> Prompt:
    names = in_words([game.name(player) for player in game.players])
    hints: tuple[tuple[Key, str], ...] = (("down", "menu"),)
    if not game.players:
        lines: tuple[str, ...] = ("Who is playing?", "Tap your bank card.")
    elif len(game.players) < MIN_PLAYERS:
        lines = (f"{names} is in.", "Tap another bank card.")
    else:
        room = len(game.players) < edition.max_players
        lines = (f"{names} are in.", "More? Tap. Else press OK." if room else "Press OK to start.")
        hints = (("ok", "start"), *hints)
    icon = f"bank-{game.players[-1]}" if game.players else "card"
    return Prompt(
        Screen(edition.pack.title, lines, icon, hints=hints),
        {"bank": Join},
        {"ok": Start, "cancel": lambda: EmptyLobby() if game.players else None},
        wants="Tap your bank cards, then press OK.",
        name="lobby",
    )


def _winner(edition: AnyEdition, game: Game[Any]) -> Screen:
    worths = {player: edition.worth(game, player) for player in game.players}
    ranking = sorted(worths, key=lambda player: (player not in game.winners, -worths[player]))
    return Screen(
        f"{verdict(game)}!",
        (),
        f"bank-{game.winners[0]}" if len(game.winners) == 1 else "winner",
        rows=tuple(Row(game.name(p), edition.money(worths[p]), f"bank-{p}") for p in ranking),
        hints=(("ok", "play again"),),
        celebrate=True,
    )
