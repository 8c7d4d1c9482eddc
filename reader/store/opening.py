"""Opens a data folder for its one writer."""

import time
from collections.abc import Callable
from pathlib import Path

from reader.store.database import Database, WriterLock
from reader.store.enrolled import EnrolledCards
from reader.store.journal import StoredJournal


class Store:
    def __init__(self, folder: Path, wall_clock: Callable[[], float] = time.time) -> None:
        """Raises `BadInput` if the folder is unusable, in use, or of a newer format."""
        self.loss = ""
        """What was lost with a damaged database, for the display; empty if nothing was."""
        self._lock = WriterLock(folder)
        try:
            self.database = Database.for_writing(folder)
            self.journal = StoredJournal(self.database, wall_clock)
            self.enrolled = EnrolledCards(self.database)
        except BaseException:
            self._lock.release()
            raise

    def close(self) -> None:
        self.database.close()
        self._lock.release()
