"""Whose fingers are on which keys, and what their movements amount to as scenario steps."""

from emulator.scenario import Step
from reader.games.cards import KEYS, Key
from reader.panel.holds import HOLD_S, Holds
from reader.panel.play_clock import SLACK_S

_NEARLY_HELD_S = HOLD_S - 0.1


class Fingers:
    def __init__(self) -> None:
        self._tabs: dict[Key, set[str]] = {key: set() for key in KEYS}
        self._holds = Holds()
        self._touched: set[Key] = set()
        """Every key of the present gesture; none once it has acted."""
        self._since_s = 0.0

    @property
    def down(self) -> tuple[Key, ...]:
        return tuple(key for key in KEYS if self._tabs[key])

    def held_by(self, tab: str) -> list[Key]:
        return [key for key in KEYS if tab in self._tabs[key]]

    def touch(self, tab: str, key: Key, down: bool) -> bool:
        """Whether the key moves. It stays down while any tab holds it."""
        tabs = self._tabs[key]
        was_down = bool(tabs)
        (tabs.add if down else tabs.discard)(tab)
        return bool(tabs) != was_down

    def moved(self, key: Key, down: bool, now_s: float) -> Step | None:
        if down and not self._holds.down:
            self._touched, self._since_s = set(), now_s
        if down:
            self._touched.add(key)
        if self._holds.move(key, down, now_s):
            return Step("press", (key,))
        if self._holds.down or not self._touched:
            return None
        return _hold(self._touched, min(round(now_s - self._since_s, 3), _NEARLY_HELD_S))

    def completed(self, now_s: float) -> Step | None:
        if not (keys := self._holds.completed(now_s + SLACK_S)):
            return None
        self._touched = set()
        return _hold(set(keys), HOLD_S)


def _hold(keys: set[Key], seconds: float) -> Step:
    return Step("hold", (tuple(key for key in KEYS if key in keys), seconds))
