"""The least that any bank must do for a scan: read the line, commit one row, and answer."""

import os
import sqlite3
import sys

_PAGES_IN_A_FULL_WAL = 1000


def serve(port_path: str, database_path: str) -> None:
    database = sqlite3.connect(database_path, isolation_level=None)
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("CREATE TABLE scans (code BLOB)")
    # A log that is still growing costs more to sync. The firmware's has its full size too.
    database.execute("PRAGMA synchronous = NORMAL")
    for _ in range(_PAGES_IN_A_FULL_WAL + 1):
        database.execute("INSERT INTO scans VALUES ('')")
    database.execute("PRAGMA synchronous = FULL")
    port = os.open(port_path, os.O_RDONLY | os.O_NOCTTY)
    os.write(1, b"ready\n")
    line = b""
    while data := os.read(port, 4096):
        line += data
        if line.endswith(b"\n"):
            database.execute("INSERT INTO scans VALUES (?)", (line,))
            os.write(1, b"accepted\n")
            line = b""


if __name__ == "__main__":
    serve(sys.argv[1], sys.argv[2])
