"""The live stream. Each phone is sent the newest state when it can take it, and no backlog."""

import asyncio
import zlib

from starlette.types import Receive, Scope, Send

from reader.web.seam import Snapshot
from reader.web.state import StateEncoder

HEARTBEAT_S = 10.0
_HEARTBEAT = b":\n\n"
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
]


class Streams:
    """For the server's thread, but `watched`, which the loop reads."""

    def __init__(self) -> None:
        self.encoder = StateEncoder()
        self.latest: Snapshot | None = None
        self.open: set[Stream] = set()

    @property
    def watched(self) -> bool:
        return bool(self.open)

    def publish(self, snapshot: Snapshot) -> None:
        self.latest = snapshot
        for stream in self.open:
            stream.wake.set()

    def end_all(self) -> None:
        for stream in self.open:
            stream.end()


class Stream:
    def __init__(self, streams: Streams, phone: str, *, gzip: bool) -> None:
        self.wake = asyncio.Event()
        self._streams, self._phone = streams, phone
        self._ended = False
        self._sent: Snapshot | None = None
        # A window of 8 kB still holds the state before, at an eighth of the default's memory.
        self._deflate = zlib.compressobj(1, zlib.DEFLATED, 16 + 13, 5) if gzip else None

    def end(self) -> None:
        self._ended = True
        self.wake.set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [*_HEADERS, (b"content-encoding", b"gzip")] if self._deflate else _HEADERS
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        helpers = (asyncio.create_task(self._watch(receive)), asyncio.create_task(self._beat()))
        try:
            while not self._ended and scope["method"] != "HEAD":
                self.wake.clear()
                await send({"type": "http.response.body", "body": self._next(), "more_body": True})
                await self.wake.wait()
            tail = self._deflate.flush() if self._deflate else b""
            await send({"type": "http.response.body", "body": tail})
        finally:
            for helper in helpers:
                helper.cancel()

    def _next(self) -> bytes:
        latest = self._streams.latest
        if latest is None or latest is self._sent:
            message = _HEARTBEAT
        else:
            self._sent = latest
            message = b"data: %s\n\n" % self._streams.encoder.state(latest, self._phone)
        if self._deflate is None:
            return message
        return self._deflate.compress(message) + self._deflate.flush(zlib.Z_SYNC_FLUSH)

    async def _watch(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self.end()

    async def _beat(self) -> None:
        """Lets both ends notice a connection that died without a word."""
        while True:
            await asyncio.sleep(HEARTBEAT_S)
            self.wake.set()
