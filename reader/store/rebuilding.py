"""Fills a new database with the rows that were salvaged, and works out what is missing."""

import sqlite3
from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from reader.games.game import Change
from reader.games.journal import Entry
from reader.store.format import (
    ADD_ENTRY,
    ADD_GAME,
    CARD_KEY,
    ENTRY_COLUMNS,
    GAME_COLUMNS,
    KEEP,
    KEPT_COLUMNS,
    Row,
    sealed,
)
from reader.store.journal import UNREADABLE, decode_edition, decode_entry
from reader.store.loss import Loss
from reader.store.tally import Tally

_GAPS_KEY = "recovery.gaps"
"""How many values of `seq` are unused, so that an earlier loss is not told again."""
_LOST = (Change("lost", "This move was lost when the saved games were damaged."),)
_ROWS_A_BEAT = 1000


class Rebuilding:
    def __init__(self, connection: sqlite3.Connection, beat: Callable[[], None]) -> None:
        """`beat` is called every so often, to show that the work goes on."""
        self._connection, self._beat = connection, beat
        self._games: set[int] = set()
        self._kept: dict[str, Row] = {}

    def take(self, rows: Iterable[Row]) -> None:
        """The first of each game and entry counts, and the newest of each kept value."""
        add_entry = ADD_ENTRY.replace("INSERT", "INSERT OR IGNORE")
        for count, row in enumerate(rows):
            if count % _ROWS_A_BEAT == 0:
                self._beat()
            if len(row) == ENTRY_COLUMNS:
                self._connection.execute(add_entry, row)
            elif len(row) == GAME_COLUMNS and row[0] not in self._games:
                self._games.add(row[0])
                for sql in ADD_GAME:
                    self._connection.execute(sql, row)
            elif len(row) == KEPT_COLUMNS:
                key = row[1].decode()
                if key not in self._kept or row[0] > self._kept[key][0]:
                    self._kept[key] = row

    def finish(self, tally: Tally | None) -> Loss:
        """Leaves only games that can be played, and compares them with the damaged one's tally."""
        known = tally or Tally()
        newest = self._all("SELECT seq, game, number FROM entries ORDER BY seq DESC LIMIT 1")
        seq, game_id, number = max([(known.seq, known.game, known.number), *newest])
        games = self._all("SELECT game FROM entries UNION SELECT id FROM games")
        for (each,) in games:
            self._beat()
            self._mend_game(each)
        [(head,)] = self._all("SELECT coalesce(max(number), 0) FROM entries WHERE game=?", game_id)
        [(whole, last_seq)] = self._all("SELECT count(*), max(seq) FROM entries WHERE seq > 0")
        gaps_before = int(self._kept[_GAPS_KEY][2]) if _GAPS_KEY in self._kept else 0
        moves = max(number - head, 0)
        rows = self._kept.values()
        cards = sum(row[1].startswith(CARD_KEY.encode()) and row[2] is not None for row in rows)
        stamp = max((row[0] for row in rows), default=0)
        kept_lost = stamp < known.stamp or len(rows) < known.keys
        loss = Loss(
            counted=tally is not None,
            games_left=bool(whole),
            game=bool(number) and not head,
            moves=moves,
            history=max(seq - whole - gaps_before - moves, 0),
            cards=max(known.cards - cards, 0) if kept_lost else 0,
            settings=kept_lost,
        )
        for row in sorted(rows):
            self._write_kept(row)
        self.keep(_GAPS_KEY, b"%d" % ((last_seq or 0) - whole))
        return loss

    def keep(self, key: str, value: bytes) -> None:
        [(stamp,)] = self._all("SELECT coalesce(max(stamp), 0) + 1 FROM kept")
        self._write_kept(sealed(stamp, key.encode(), value))

    def _write_kept(self, row: Row) -> None:
        for sql in KEEP:
            self._connection.execute(sql, row)

    def _all(self, sql: str, *parameters: Any) -> list[Row]:
        return self._connection.execute(sql, parameters).fetchall()

    def _mend_game(self, game_id: int) -> None:
        """It ends at its last whole entry. A hole before that gets stand-ins, and stops undo."""
        entries = self._readable_entries(game_id)
        true = {number for number, (_, entry) in entries.items() if entry.kind != "lost"}
        last = max(true, default=0)
        self._all("DELETE FROM entries WHERE game = ? AND number > ?", game_id, last)
        if not true:
            for table in ("games", "spare_games"):
                self._all(f"DELETE FROM {table} WHERE id = ?", game_id)
            return
        row, entry = entries[min(true)]
        for number in range(1, last + 1):
            if number not in entries:
                stand_in = Entry(number, "lost", entry.game, changes=_LOST, played_s=entry.played_s)
                self._write_entry(self._next_stand_in_seq(), game_id, row[3], None, stand_in)
                continue
            row, entry = entries[number]
            if entry.undoes is not None and not {entry.undoes, entry.undoes - 1} <= true:
                self._write_entry(row[0], game_id, row[3], row[4], replace(entry, undoes=None))

    def _readable_entries(self, game_id: int) -> dict[int, tuple[Row, Entry[Any]]]:
        entries: dict[int, tuple[Row, Entry[Any]]] = {}
        try:
            edition = decode_edition(self._all("SELECT * FROM games WHERE id = ?", game_id)[0])
        except UNREADABLE:
            return entries
        for row in self._all("SELECT * FROM entries WHERE game = ?", game_id):
            try:
                entries[row[2]] = row, decode_entry(edition, row)
            except UNREADABLE:
                continue
        return entries

    def _next_stand_in_seq(self) -> int:
        """Below zero, so that a stand-in is never the newest entry."""
        [(seq,)] = self._all("SELECT min(min(seq), 0) - 1 FROM entries")
        return int(seq)

    def _write_entry(
        self, seq: int, game_id: int, time: float, request: bytes | None, entry: Entry[Any]
    ) -> None:
        row = sealed(seq, game_id, entry.number, time, request, msgspec.json.encode(entry))
        self._connection.execute(ADD_ENTRY.replace("INSERT", "INSERT OR REPLACE"), row)
