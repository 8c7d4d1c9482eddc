"""Starting a fight: who landed, where, and who stood there."""

from functools import partial

from msgspec.structs import replace

from reader.games.estate.board import Deed
from reader.games.estate.scene import Scene
from reader.games.heroes.commands import Invade, Meet
from reader.games.heroes.meeting import PEACEFUL, rent_is_due
from reader.games.prompts import (
    MenuItem,
    Prompt,
    Step,
    ask_choice,
    ask_player,
    ask_roll,
    by_bank_card,
)
from reader.games.screen import Screen


def fight_item(scene: Scene) -> MenuItem:
    return by_bank_card("fight", "Fight", "Who landed?", partial(_where, scene), "battle")


def on_deed(scene: Scene, deed: Deed) -> Prompt:
    screen = Screen("Fight", (deed.name, "Who landed? Tap your card."), "battle")
    return ask_player(screen, lambda player: _against(scene, player, deed.position))


def _where(scene: Scene, player: int) -> Prompt:
    board, names = scene.board, scene.board.names
    spaces = [
        (f"{name}, after {names[at - 1]}" if names.count(name) > 1 else name, at)
        for at, name in enumerate(names)
        if at not in board.at and board.spaces[at].kind not in PEACEFUL
    ]
    screen = Screen("Where?", ("Tap the deed, or pick:",), "location")

    def by_card(number: int) -> Step:
        return _against(scene, player, board.deed(number).position)

    prompt = ask_choice(screen, spaces, partial(_against, scene, player))
    return replace(prompt, cards={"property": by_card}, name="where")


def _against(scene: Scene, player: int, space: int) -> Step:
    state, deed = scene.game.state, scene.board.at.get(space)
    meet = partial(_meet, scene, player, space)
    if deed is None or state.owner(deed.number) in (None, player):
        return ask_player(Screen("Fight", ("Who stands there?", "Tap their card."), "battle"), meet)
    if (visit := state.visit_of(player, deed.number)) and visit.cleared:
        return Invade(player, deed.number)
    lines = ("Tap their card.", "If not, press OK.")
    screen = Screen("Is a hero there?", lines, "battle", hints=(("ok", "attack the deed"),))
    return Prompt(
        screen,
        {"bank": meet},
        {"ok": lambda: Invade(player, deed.number)},
        wants="Tap the card of the hero there, or press OK.",
        name="occupant",
    )


def _meet(scene: Scene, player: int, space: int, other: int) -> Step:
    due = rent_is_due(scene.board, scene.game.state, player, space)
    if not (due and scene.board.at[space].kind == "utility"):
        return Meet(player, other, space)
    return ask_roll(partial(Meet, player, other, space), "The rent comes first.")
