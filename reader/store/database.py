"""The SQLite file: its format, its one writer, and commits that survive a power cut."""

import fcntl
import os
import sqlite3
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from reader.errors import BadInput
from reader.games.refusal import NotSaved

FILE_NAME = "tapbank.db"
FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"TAPB")
DURABILITY = "FULL"

_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    edition TEXT NOT NULL,
    pack TEXT NOT NULL,
    switches TEXT NOT NULL,
    seed INTEGER NOT NULL
);
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    time REAL NOT NULL,
    request TEXT,
    body TEXT NOT NULL,
    UNIQUE (game, number)
);
CREATE INDEX requests ON entries (request) WHERE request IS NOT NULL;
CREATE TABLE enrolled (code TEXT PRIMARY KEY, card TEXT NOT NULL);
CREATE TABLE kept (key TEXT PRIMARY KEY, value BLOB NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class Damaged(BadInput):
    """The file is there, and cannot be read as a Tapbank database."""

    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            f"{path} is damaged ({cause}). `tapbank run` sets it aside and recovers what it can."
        )


class InUse(BadInput):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"Another Tapbank is already running on {folder}. Stop it, or give another --data."
        )


class Database:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self._connection = connection

    @classmethod
    def for_writing(cls, folder: Path) -> "Database":
        """Creates the file if need be. The caller holds the folder's `WriterLock`."""
        path = folder / FILE_NAME
        _create_for_group(path)
        database = cls._connect(path, "rwc")
        with database._closed_on_error():
            is_new = database._check_format()
            database._connection.execute("PRAGMA journal_mode = WAL")
            database._connection.execute(f"PRAGMA synchronous = {DURABILITY}")
            if is_new:
                database._connection.executescript(_SCHEMA)
        return database

    @classmethod
    def for_reading(cls, folder: Path) -> "Database | None":
        """None if nothing has been stored there yet."""
        path = folder / FILE_NAME
        try:
            path.stat()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise unusable(folder, error.strerror) from None
        database = cls._connect(path, "ro")
        with database._closed_on_error():
            is_new = database._check_format()
        if is_new:
            database.close()
        return None if is_new else database

    def query(self, sql: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        try:
            return self._connection.execute(sql, parameters).fetchall()
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise _explain(self.path, error) from None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. It is on disk when the block ends, or `NotSaved` is raised."""
        try:
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                yield self._connection
                self._connection.execute("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self._connection.execute("ROLLBACK")
        except sqlite3.Error as error:
            raise NotSaved(_cause(error)) from error

    def write(self, sql: str, parameters: Sequence[Any]) -> None:
        """A transaction of one statement, which is quicker."""
        try:
            self._connection.execute(sql, parameters)
        except sqlite3.Error as error:
            raise NotSaved(_cause(error)) from error

    def get(self, key: str) -> bytes | None:
        rows = self.query("SELECT CAST(value AS BLOB) FROM kept WHERE key = ?", (key,))
        return rows[0][0] if rows else None

    def put(self, key: str, value: bytes | None) -> None:
        if value is None:
            self.write("DELETE FROM kept WHERE key = ?", (key,))
        else:
            self.write("INSERT OR REPLACE INTO kept VALUES (?, ?)", (key, value))

    def close(self) -> None:
        self._connection.close()

    @classmethod
    def _connect(cls, path: Path, mode: str) -> "Database":
        escaped = str(path.absolute()).replace("%", "%25").replace("?", "%3f").replace("#", "%23")
        try:
            # The service is built on one thread and run on another, never on two at once.
            connection = sqlite3.connect(
                f"file://{escaped}?mode={mode}",
                uri=True,
                isolation_level=None,
                timeout=1.0,
                check_same_thread=False,
            )
        except sqlite3.Error as error:
            raise _explain(path, error) from None
        return cls(path, connection)

    @contextmanager
    def _closed_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self.close()
            if isinstance(error, sqlite3.Error):
                raise _explain(self.path, error) from None
            raise

    def _check_format(self) -> bool:
        """Returns whether the database is still blank."""
        [(version,)] = self.query("PRAGMA user_version")
        [(application,)] = self.query("PRAGMA application_id")
        if application == APPLICATION_ID and version > FORMAT_VERSION:
            raise BadInput(
                f"{self.path} was written by a newer Tapbank (format {version}; this one reads "
                f"up to {FORMAT_VERSION}). Upgrade Tapbank, or give another --data."
            )
        if (application, version) == (APPLICATION_ID, FORMAT_VERSION):
            return False
        if self.query("SELECT 1 FROM sqlite_master LIMIT 1"):
            raise Damaged(self.path, "it is not a Tapbank database")
        return True


class WriterLock:
    """Held by the one process that may write in a data folder. The kernel frees it on a crash."""

    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        except OSError as error:
            raise unusable(folder, error.strerror) from None
        try:
            fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            self.release()
            raise InUse(folder) from None

    def release(self) -> None:
        with suppress(OSError):
            os.close(self._descriptor)
        self._descriptor = -1


def unusable(folder: Path, cause: object) -> BadInput:
    return BadInput(
        f"Cannot use the data folder {folder}: {cause}. Check that it is a folder with free "
        "space that you may write to (on a unit, join the group tapbank), or give another --data."
    )


def _create_for_group(path: Path) -> None:
    """In a group's folder, whoever comes first must leave a file that the service can write."""
    with suppress(OSError):
        if path.parent.stat().st_mode & stat.S_IWGRP:
            path.touch(exist_ok=False)
            path.chmod(0o660)


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF


def _explain(path: Path, error: Exception) -> BadInput:
    if _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
        return Damaged(path, error)
    return unusable(path.parent, error)


def _cause(error: sqlite3.Error) -> str:
    return {
        sqlite3.SQLITE_FULL: "the disk is full",
        sqlite3.SQLITE_READONLY: "the disk is read-only",
        sqlite3.SQLITE_BUSY: "another program holds the games",
    }.get(_code(error), "the disk is full or faulty")
