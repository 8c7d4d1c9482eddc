"""What can befall the unit's disk. SQLite itself raises the errors: the firmware is not told."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from reader.store.database import Database
from reader.store.folder import DATABASE, WAL

DISK_STATES = ("ok", "full", "read-only")
_MOST_PAGES = 1_073_741_823


def set_disk(database: Database, state: str) -> None:
    """A full disk fails only a commit that needs another page; a read-only one fails them all."""
    # SQLite raises a limit that is too low to the size of the file.
    database.query(f"PRAGMA max_page_count = {1 if state == 'full' else _MOST_PAGES}")
    database.query(f"PRAGMA query_only = {int(state == 'read-only')}")


@contextmanager
def unwritable_meanwhile(data: Path) -> Iterator[None]:
    """Puts the database back as it is now, so that closing it is no kinder than a power cut."""
    paths = (data / DATABASE, data / WAL)
    kept = {path: path.read_bytes() for path in paths if path.exists()}
    yield
    for path, content in kept.items():
        path.write_bytes(content)
