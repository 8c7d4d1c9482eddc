"""What can be wrong with a data folder, in words."""

from pathlib import Path

from reader.errors import BadInput
from reader.games.refusal import NotSaved, Refusal
from reader.store.format import FORMAT_VERSION


class Damaged(BadInput, Refusal):
    """A command's message, and a refusal for the table if a game in play meets it."""

    brief = "The saved game is damaged. Restart the unit to mend it."

    def __init__(self, path: Path, cause: object) -> None:
        Refusal.__init__(self, "damaged", self.brief)
        shown = "".join(filter(str.isprintable, str(cause)[:200]))
        self.args = (
            f"{path} is damaged ({shown}). The next start of `tapbank run` sets it aside and "
            "recovers what it can.",
        )


class Unusable(BadInput):
    brief = "Games cannot be saved. The SD card may be full or worn out."


class TooNew(BadInput):
    brief = "A newer Tapbank saved these games. Upgrade this one."


class Unreadable(Unusable, NotSaved):
    """A read failed, with no sign of damage. Like `Damaged`, it is also a refusal."""

    def __init__(self, folder: Path, cause: object) -> None:
        NotSaved.__init__(self, "the games cannot be read")
        self.args = unusable(folder, cause).args


class InUse(BadInput):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"Another Tapbank is already running on {folder}. Stop it, or give another --data."
        )


def too_new(path: Path, version: int) -> BadInput:
    return TooNew(
        f"{path} was written by a newer Tapbank (format {version}; this one reads "
        f"up to {FORMAT_VERSION}). Upgrade Tapbank, or give another --data."
    )


def unusable(folder: Path, cause: object) -> BadInput:
    return Unusable(
        f"Cannot use the data folder {folder}: {cause}. Check that it is a folder with free "
        "space that you may write to (on a unit, join the group tapbank), or give another --data."
    )
