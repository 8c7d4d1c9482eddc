"""Something that waits for agreement: a trade, or a card or claim that came from a phone."""

from msgspec import Struct
from msgspec.structs import replace

from reader.games.bank import Bank, Outcome
from reader.games.cards import Card
from reader.games.game import Command, in_words
from reader.games.screen import Screen

REQUEST_S = 60.0


class Request(Struct, frozen=True):
    what: Command | Card
    terms: tuple[str, ...]
    waiting: tuple[int, ...]
    """The players who have yet to agree."""
    witnessed: bool
    """It still needs `ok` on the unit."""
    ends_at_s: float
    asker: int | None = None
    """The player whose phone asked; None if it began on the unit."""
    id: str = ""

    def agreed_by(self, player: int) -> "Request":
        return replace(self, waiting=tuple(other for other in self.waiting if other != player))

    def instruction(self, bank: Bank) -> str:
        if self.waiting:
            names = in_words([bank.game.name(player) for player in self.waiting])
            return f"{names}: tap your card to agree."
        return "Press OK to allow it."

    def screen(self, bank: Bank) -> Screen:
        lines = (*self.terms, self.instruction(bank))
        if self.asker is None:
            return Screen("Agreed?", lines, "trade", hints=(("cancel", "no"),))
        title = f"{bank.game.name(self.asker)}'s phone asks"
        if self.waiting:
            return Screen(title, lines, "phones", hints=(("cancel", "no"),))
        return Screen(title, lines, "phones", hints=(("ok", "allow"), ("cancel", "no")))


def terms_of(outcome: Outcome) -> tuple[str, ...]:
    draft = outcome.draft
    # What the dice will say is no part of what anybody agrees to.
    told = draft.terms or [change.text for change in draft.changes]
    return (*told, draft.warning) if draft.warning else tuple(told)
