"""The panel and the rules alone, over a journal in memory. It answers as a whole unit would."""

from collections.abc import Sequence
from random import Random

from emulator.clocks import ManualClock
from emulator.scenario import Step
from reader.games.bank import Bank
from reader.games.cards import CARD_BY_CODE, CARD_BY_NAME, Key
from reader.games.edition import AnyEdition
from reader.games.journal import MemoryJournal
from reader.games.prompts import Prompt
from reader.games.screen import Screen
from reader.panel.panel import Answer, Panel

# They only keep their places in the menu, so that the same presses replay on a whole unit.
_UNIT_ITEMS = ("phones", "enrol", "settings", "power-off")
_PLACEHOLDER = Prompt(Screen("Not here"))


class BareUnit:
    def __init__(self, edition: AnyEdition, seed: int = 0) -> None:
        random = Random(seed)
        self._clock = ManualClock()
        self.panel = Panel(
            Bank(MemoryJournal(), lambda: edition, lambda: random.getrandbits(56)),
            unit_items=dict.fromkeys(_UNIT_ITEMS, lambda: _PLACEHOLDER),
            offer_enrolment=lambda code: _PLACEHOLDER,
        )

    def perform(self, step: Step) -> Answer | None:
        """The answer to the step's own input, if it got one."""
        panel, verb, argument = self.panel, step.verb, step.arguments[0]
        answer: Answer | None = None
        if verb == "tap":
            answer = panel.tap(CARD_BY_NAME[argument], panel.now_s)
        elif verb == "press":
            answer = panel.press(argument, panel.now_s)
        elif verb == "scan":
            answer = panel.tap(CARD_BY_CODE.get(argument.upper()), panel.now_s, argument)
        elif verb == "hold":
            return self._hold(*step.arguments)
        elif verb == "wait":
            self._clock.advance(argument)
        else:
            raise ValueError(f"`{step}` needs a whole unit")
        self._tick()
        return answer

    def _hold(self, keys: Sequence[Key], seconds: float) -> Answer | None:
        for key in keys:
            self.panel.move_key(key, True, self._clock())
        self._clock.advance(seconds)
        answer = self._tick()
        for key in keys:
            answer = self.panel.move_key(key, False, self._clock()) or answer
        self._tick()
        return answer

    def _tick(self) -> Answer | None:
        held, now_s = None, self._clock()
        while answer := self.panel.tick(now_s):
            if answer.held:
                held = answer
        return held
