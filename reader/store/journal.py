"""The journal in SQLite. A game carries its own pack and switches; an entry is JSON."""

import time
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from reader.games.edition import AnyEdition
from reader.games.editions import EDITIONS, edition_class
from reader.games.journal import Entry, Match
from reader.store.database import Damaged, Database

_APPEND = "INSERT INTO entries (game, number, time, request, body) VALUES (?, ?, ?, ?, ?)"
_HEADS = """
SELECT entries.game FROM games JOIN entries ON entries.game = games.id
AND entries.number = (SELECT max(number) FROM entries WHERE game = games.id)
ORDER BY entries.seq DESC
"""
_BATCH = 500
_encode = msgspec.json.Encoder().encode


class StoredJournal:
    def __init__(self, database: Database, wall_clock: Callable[[], float] = time.time) -> None:
        self._database = database
        self._wall_clock = wall_clock

    def latest(self) -> Match | None:
        rows = self._database.query("SELECT game FROM entries ORDER BY seq DESC LIMIT 1")
        if not rows:
            return None
        if (match := self.match(rows[0][0])) is None:
            raise Damaged(self._database.path, "the latest game is missing")
        return match

    def append(self, match: Match) -> Match:
        head = match.head
        row = (head.number, self._wall_clock(), head.request or None, _json(head))
        if match.id is not None:
            self._database.write(_APPEND, (match.id, *row))
            return match
        edition = match.edition
        with self._database.transaction() as connection:
            game_id = connection.execute(
                "INSERT INTO games (edition, pack, switches, seed) VALUES (?, ?, ?, ?)",
                (edition.name, _json(edition.pack), _json(edition.switches), match.seed),
            ).lastrowid
            connection.execute(_APPEND, (game_id, *row))
        return replace(match, id=game_id)

    def entry(self, match: Match, number: int) -> Entry[Any]:
        rows = self._database.query(
            "SELECT body FROM entries WHERE game = ? AND number = ?", (match.id, number)
        )
        if not rows:
            raise Damaged(self._database.path, f"entry {number} of game {match.id} is missing")
        return self._decode_entry(match.edition, rows[0][0])

    def last_left(self, but: int | None) -> Match | None:
        matches = (self.match(game_id) for game_id in self.game_ids() if game_id != but)
        return next((match for match in matches if match and match.resumable), None)

    def game_ids(self) -> list[int]:
        """Every game, the one that was written to last first."""
        return [game_id for (game_id,) in self._database.query(_HEADS)]

    def match(self, game_id: int) -> Match | None:
        rows = self._database.query(
            "SELECT edition, pack, switches, seed, body FROM games JOIN entries ON game = id "
            "WHERE id = ? ORDER BY number DESC LIMIT 1",
            (game_id,),
        )
        if not rows:
            return None
        name, pack, switches, seed, body = rows[0]
        if name not in EDITIONS:
            raise Damaged(self._database.path, f"game {game_id} is of no known edition")
        kind = edition_class(name)
        edition = kind(
            self._decode(kind.pack_type, pack), self._decode(kind.switches_type, switches)
        )
        return Match(edition, seed, self._decode_entry(edition, body), game_id)

    def entries(
        self, match: Match, first: int = 1, last: int | None = None
    ) -> Iterator[tuple[float, Entry[Any]]]:
        """Each entry with its wall-clock time, read a batch at a time."""
        last = match.head.number if last is None else min(last, match.head.number)
        for start in range(first, last + 1, _BATCH):
            rows = self._database.query(
                "SELECT time, body FROM entries WHERE game = ? AND number BETWEEN ? AND ? "
                "ORDER BY number",
                (match.id, start, min(start + _BATCH - 1, last)),
            )
            for when, body in rows:
                yield when, self._decode_entry(match.edition, body)

    def has_request(self, request: str) -> bool:
        """Whether a phone's command with this id has been committed, in any game."""
        return bool(self._database.query("SELECT 1 FROM entries WHERE request = ?", (request,)))

    def _decode_entry(self, edition: AnyEdition, body: str) -> Entry[Any]:
        entry: Entry[Any] = self._decode(Entry[edition.state_type], body)  # type: ignore[name-defined]
        return entry

    def _decode(self, kind: Any, text: str) -> Any:
        try:
            return _decoder(kind).decode(text)
        except (msgspec.DecodeError, TypeError, UnicodeError) as error:
            raise Damaged(self._database.path, error) from None


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def _json(value: object) -> str:
    return _encode(value).decode()
