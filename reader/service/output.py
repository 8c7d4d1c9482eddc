"""Lines for standard output and error. If nobody reads them they are dropped: taps never wait."""

import os
import select
import stat
import threading
from contextlib import suppress
from queue import SimpleQueue

MAX_WAITING = 1000
_MAX_LINE_BYTES = 1000  # Below PIPE_BUF, so a pipe with any room takes a line whole.
_FLUSH_S = 0.5


class Lines:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._waiting: SimpleQueue[bytes] = SimpleQueue()
        self._writer: threading.Thread | None = None
        self._room = select.poll()
        self._room.register(descriptor, select.POLLOUT)
        try:
            mode = os.fstat(descriptor).st_mode
        except OSError:
            mode = stat.S_IFIFO
        # A pipe or socket says when it has room. A terminal or a file may block all the same.
        if not (stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)):
            self._writer = threading.Thread(target=self._drain, name="output", daemon=True)
            self._writer.start()
        self._lock = threading.Lock()

    def write(self, line: str) -> None:
        if not line.isprintable():
            line = "".join(char if char.isprintable() else " " for char in line)
        data = line.encode()[:_MAX_LINE_BYTES].decode(errors="ignore").encode() + b"\n"
        if self._writer is None:
            with self._lock:
                if self._room.poll(0):
                    self._send(data)
        elif self._waiting.qsize() < MAX_WAITING:
            self._waiting.put(data)

    def close(self) -> None:
        if self._writer is not None:
            self._waiting.put(b"")
            self._writer.join(_FLUSH_S)

    def _drain(self) -> None:
        while data := self._waiting.get():
            self._send(data)

    def _send(self, data: bytes) -> None:
        with suppress(OSError):
            os.write(self._descriptor, data)
