"""The unit's settings menu: the edition, the sound, and each switch that four keys can set."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from reader.errors import BadInput
from reader.games.editions import EDITIONS
from reader.games.prompts import Prompt, Step, ask_choice, ask_ok
from reader.games.refusal import NotSaved, Refusal
from reader.games.screen import Screen
from reader.games.switches import choices, spell
from reader.panel import menu
from reader.panel.panel import Panel
from reader.service.preferences import Preferences


class SettingsMenu:
    def __init__(self, preferences: Preferences, panel: Panel) -> None:
        self._preferences, self._panel = preferences, panel

    def open(self, at: str | None = None, note: str = "") -> Prompt:
        preferences = self._preferences
        edition = preferences.next_edition()
        settings: list[tuple[str, str, Sequence[Any], Any]] = [
            ("edition", "Which game", EDITIONS, preferences.edition),
            ("sound", "Sound", (False, True), preferences.sound),
        ]
        settings += [
            (
                f"{edition.name}.{c.name}",
                c.description or c.name,
                c.values,
                getattr(edition.switches, c.name),
            )
            for c in choices(edition.switches_type)
        ]
        items: dict[str, Callable[[], Prompt]] = {
            _item_name(key): partial(self._item, key, title, values, now, note if key == at else "")
            for key, title, values, now in settings
        }
        return menu.ring(items, _item_name(at) if at else None)

    def _item(self, key: str, title: str, values: Sequence[Any], now: Any, note: str) -> Prompt:
        words = list(dict.fromkeys(map(spell, (*values, now))))
        change = ask_choice(
            Screen(title, icon="settings"),
            [(word.replace("_", " "), word) for word in words],
            partial(self._choose, key),
            start=words.index(spell(now)),
        )
        lines = (f"Now: {spell(now).replace('_', ' ')}", *([note] if note else []))
        return ask_ok(Screen(title, lines, "settings", hints=(("ok", "change"),)), lambda: change)

    def _choose(self, key: str, word: str) -> Step:
        try:
            self._preferences.choose(key, word == "on" if key == "sound" else word)
        except BadInput as error:
            raise Refusal("bad-setting", str(error)) from None
        bank = self._panel.bank
        lobby_follows = bank.game.phase == "lobby"
        try:
            bank.follow_settings()
        except NotSaved:  # The choice is kept all the same.
            lobby_follows = False
        self._panel.refresh()
        at_once = key == "sound" or lobby_follows
        return self.open(key, "Saved." if at_once else "Saved for the next game.")


def _item_name(key: str) -> str:
    return key.rpartition(".")[2]
