"""What was lost with a damaged database, in words for the table."""

from msgspec import Struct

LOSS_KEY = "recovery.loss"
"""Holds a `Loss` until somebody at the table has seen it."""


class Loss(Struct, frozen=True):
    counted: bool = False
    """There was a tally to compare with. Without one, the newest moves may be missing unseen."""
    games_left: bool = False
    game: bool = False
    """The game in play is gone."""
    moves: int = 0
    """How far the game in play went back."""
    history: int = 0
    """Other entries, of that game or an earlier one."""
    cards: int = 0
    settings: bool = False
    set_aside: str = ""
    """The damaged file's new name, if there was a file."""

    def words(self) -> str:
        return " ".join(filter(None, (self._games(), self._kept()))) or "Nothing is lost."

    def _games(self) -> str:
        if not self.games_left:
            return "All games are lost." if self.game or self.history or not self.counted else ""
        if self.game:
            return "The last game is lost." + " Older ones lost moves." * bool(self.history)
        sentences = []
        if self.moves:
            moves = "move is" if self.moves == 1 else f"{self.moves} moves are"
            sentences.append(f"The last {moves} lost. Check the money.")
        elif not self.counted:
            sentences.append("The last moves may be lost. Check the money.")
        if self.history:
            sentences.append(f"The history lost {_count(self.history, 'move')}.")
        return " ".join(sentences)

    def _kept(self) -> str:
        if self.cards:
            return f"Enrol {_count(self.cards, 'card')} again, and check the settings."
        return "Check the cards and settings." if self.settings or not self.counted else ""


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
