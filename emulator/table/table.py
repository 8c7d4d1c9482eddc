"""The unit on the table, and all that hands can do to it. It belongs to the clockwork's thread."""

from collections.abc import Callable
from functools import partial
from typing import Any

from emulator.scenario import Step
from emulator.scenario_runner import StepFailed, perform
from emulator.table import deck
from emulator.table.autoplay import Autoplay
from emulator.table.feed import Feed
from emulator.table.fingers import Fingers
from emulator.table.folder import Folder
from emulator.table.hints import Hint, hint
from emulator.table.transcript import Transcript
from emulator.table.unit import TableUnit
from reader.games.cards import Key
from reader.games.journal import Match
from reader.games.refusal import Refusal

MOST_RESTING = 2
"""A PN532 sees no more."""


class Table:
    def __init__(
        self, folder: Folder, phones_port: int, log: Callable[[str], None], seed: int
    ) -> None:
        """Raises `BadInput`."""
        self.feed = Feed()
        self.unit = unit = TableUnit(folder.data, phones_port, seed)
        unit.oled.on_change, unit.gpio.on_tone = self.feed.show_frame, self.feed.sound
        self.feed.show_frame(unit.oled.frame())
        self._log = log
        self._transcript = Transcript(folder.own, unit)
        self._fingers = Fingers()
        self._bots: Autoplay | None = None
        self._on = True
        self._last: dict[str, Any] = {"count": 0}
        self._shown: tuple[object, ...] = ()
        self._match: Match | None = None
        self.publish()

    def close(self) -> None:
        self.unit.close()

    def attempt(self, act: Callable[[], object]) -> None:
        """Runs one of the methods below, and notices if the firmware has stopped meanwhile."""
        try:
            if self._on:
                self._transcript.note()
            act()
            self.publish()
        except StepFailed as ending:
            if "switched itself off" not in str(ending):
                self._log(f"The unit stopped: {ending}")
            self.switch(on=False)
            self.publish()

    def pass_time(self, ms: int) -> None:
        if not self._on:
            return
        self.unit.wait(ms / 1000)
        self._transcript.recording.pass_time(ms)
        self._transcript.note(self._fingers.completed(self.unit.game_clock()))

    def by_hand(self, step: Step) -> None:
        self._bots = None
        self.play(step)

    def play(self, step: Step) -> None:
        self._require_power()
        resting = self.unit.resting
        if step.verb in ("place", "lift") and (step.verb == "place") == (
            step.arguments[0] in resting
        ):
            return
        if step.verb == "place" and len(resting) >= MOST_RESTING:
            raise Refusal("crowded", "The reader sees only two cards. Lift one first.")
        perform(step, self.unit)
        if step.verb == "hold":
            self._transcript.recording.pass_time(round(step.arguments[1] * 1000))
        self._note(step)

    def move_key(self, tab: str, key: Key, down: bool) -> None:
        if down:
            self._require_power()
            self._bots = None
        if self._fingers.touch(tab, key, down):
            self.unit.move_key(key, down=down)
            self._note(self._fingers.moved(key, down, self.unit.game_clock()))

    def let_go(self, tab: str) -> None:
        for key in self._fingers.held_by(tab):
            self.move_key(tab, key, False)

    def switch(self, *, on: bool) -> None:
        if on and not self._on:
            self.unit.switch_on()
            self._on = True
            self._transcript.note(Step("power-cut"))
        elif self._on and not on:
            self._on, self._bots, self._fingers = False, None, Fingers()
            self.unit.switch_off()

    def start_edition(self, name: str) -> None:
        self._require_power()
        self.unit.start_edition(name)
        self._bots = None
        self._transcript.note()

    def set_bots(self, *, on: bool, hurried: bool = False) -> None:
        if on:
            self._require_power()
            if not self.unit.plugged:
                raise Refusal("unplugged", "Plug the reader in first: bots tap cards too.")
            for card in self.unit.resting:
                self.play(Step("lift", (card,)))
            self._bots = self._bots or Autoplay(self.unit, self._transcript.moment)
            self._bots.hurried = hurried
        else:
            self._bots = None

    def move_bots(self) -> None:
        if self._bots is None or self._fingers.down:
            return
        step = self._bots.next_step(self._transcript.moment)
        if self._bots.finished:
            self._bots = None
        elif step is not None and step.verb == "wait":
            self.pass_time(round(step.arguments[0] * 1000))
        elif step is not None:
            self.play(step)

    def recorded(self) -> tuple[list[str], Match]:
        recording = self._transcript.recording
        if recording.flaw:
            raise Refusal("not-recorded", f"{recording.flaw} A new game records afresh.")
        return [*recording.lines, *recording.pending()], self._transcript.moment.match

    def publish(self) -> None:
        unit, moment = self.unit, self._transcript.moment
        match, before = moment.match, self._match
        self._match = match
        if before is None or match.edition is not before.edition:
            self.feed.show(deck=deck.deck(match.edition))
        if match is not before:
            self.feed.show(marks=deck.marks(match))
        view = {
            "on": self._on,
            "plugged": unit.plugged,
            "resting": unit.resting,
            "keys": self._fingers.down,
            "bots": self._bots and {"hurried": self._bots.hurried, "why": self._bots.why},
            "phase": match.head.game.phase,
            "words": moment.words if self._on else "",
            "last": self._last,
            "phones": unit.phones_url if self._on else "",
        }
        if (moment, view) != self._shown:
            self._shown = (moment, view)
            self.feed.show(view=view, hint=self._hint())

    def _hint(self) -> Hint:
        if not self._on:
            return Hint("The unit is off, and the game is kept. Switch it on to play on.")
        if not self.unit.plugged:
            return Hint("The card reader is unplugged. Plug it in, in the drawer.")
        if self._bots is not None:
            return Hint(self._bots.why)
        service = self.unit.service
        return service.ask(partial(hint, service.panel))

    def _note(self, step: Step | None) -> None:
        before = self._transcript.moment.inputs
        self._transcript.note(step)
        moment = self._transcript.moment
        if step is not None:
            self._last = {
                "count": self._last["count"] + 1,
                "verb": step.verb,
                "name": step.arguments[0] if step.arguments else None,
                "verdict": moment.verdict if moment.inputs > before else None,
            }

    def _require_power(self) -> None:
        if not self._on:
            raise Refusal("off", "The unit is off. Switch it on first.")
