"""Small questions that several dialogues share."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from reader.games.prompts import Prompt, Step, ask_choice, ask_roll
from reader.games.screen import Screen

T = TypeVar("T")


def ask_dice(screen: Screen, then: Callable[[int | None], Step], count: int = 2) -> Prompt:
    """`ok` lets the unit roll, and gives None. `up` types what the table rolled."""
    typed = partial(ask_roll, then, dice=count)
    return Prompt(
        replace(screen, hints=(("ok", "roll"), ("up", "own dice"))),
        keys={"ok": lambda: then(None), "up": typed},
        wants="Press OK to roll, or Up to use your own dice.",
        name="dice",
    )


def pick(screen: Screen, options: Sequence[tuple[str, T]], then: Callable[[T], Step]) -> Step:
    """Asks only if the labels differ."""
    different = list(dict(options).items())
    return then(different[0][1]) if len(different) == 1 else ask_choice(screen, different, then)
