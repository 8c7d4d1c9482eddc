"""uvicorn's HTTP on a thread of its own, with a bound on connections.

`uvicorn.Server` is left out: it wakes ten times a second on an idle unit, and its limit turns
the newcomer away, where the connection to drop is the one that a sleeping phone left behind.
"""

import asyncio
import socket
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from starlette.types import ASGIApp
from uvicorn.config import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

MOST_CONNECTIONS, MOST_FROM_ONE_ADDRESS = 96, 32
_MOST_HEADER_BYTES = 16384
_SEND_BUFFER_BYTES = 32768
_KEEP_ALIVE_S = 60
_UNANSWERED_MS = 30_000


def listen(host: str, port: int) -> socket.socket:
    """Raises `OSError`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Only with the protocol named does asyncio switch Nagle's delay off.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        with suppress(OSError):
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNANSWERED_MS)
        listener.bind((host, port))
        listener.listen(MOST_CONNECTIONS)
    except (OSError, TypeError) as error:  # TypeError: a name that IDNA cannot encode.
        listener.close()
        raise error if isinstance(error, OSError) else OSError(str(error)) from None
    return listener


class _Connection(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.opened_s = self.loop.time()
        self.address = self.client[0] if self.client else ""
        others = [c for c in self.connections if isinstance(c, _Connection) and c is not self]
        counts = Counter(other.address for other in others)
        if counts[self.address] >= MOST_FROM_ONE_ADDRESS:
            crowded = self.address
        elif len(others) >= MOST_CONNECTIONS:
            [(crowded, _)] = counts.most_common(1)
        else:
            return
        spare = min((c for c in others if c.address == crowded), key=_Connection._worth_keeping)
        self.connections.discard(spare)
        spare.transport.abort()

    def _worth_keeping(self) -> tuple[bool, float]:
        cycle = self.cycle
        streaming = cycle is not None and cycle.response_started and not cycle.response_complete
        return streaming, self.opened_s


class Server:
    def __init__(self, listener: socket.socket, app: ASGIApp) -> None:
        self._listener = listener
        self._config = Config(
            app,
            interface="asgi3",
            http=_Connection,
            ws="none",
            lifespan="off",
            proxy_headers=False,
            access_log=False,
            log_config=None,
            log_level="critical",
            timeout_keep_alive=_KEEP_ALIVE_S,
            h11_max_incomplete_event_size=_MOST_HEADER_BYTES,
        )
        self._config.load()
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def soon(self, callback: Callable[..., object], *arguments: Any) -> None:
        """Runs it on the server's thread, unless that has stopped."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(callback, *arguments)

    def close(self) -> None:
        self.soon(self._stop.set)
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        state = ServerState()
        server = await self._loop.create_server(
            lambda: _Connection(self._config, state, {}), sock=self._listener
        )
        await self._stop.wait()
        server.close()
        for connection in list(state.connections):
            connection.transport.abort()
        await asyncio.sleep(0)
