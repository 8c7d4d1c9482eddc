"""What each open tab is sent: the newest view and frame, and the buzzer's latest tones."""

import asyncio
import secrets
import time
from base64 import b64encode
from collections import deque
from collections.abc import AsyncGenerator, Callable
from typing import Any

import msgspec

HEARTBEAT_S = 10.0
_TONES_KEPT = 64


class Tab:
    def __init__(self) -> None:
        self.id = secrets.token_hex(8)
        self.tones: deque[tuple[int, int]] = deque(maxlen=_TONES_KEPT)
        self.changed = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def wake(self) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self.changed.set)


class Feed:
    """`show` and `sound` are for any thread, and never block."""

    def __init__(self) -> None:
        self.tabs: dict[str, Tab] = {}
        self.newest: dict[str, Any] = {}

    def show(self, **parts: Any) -> None:
        if any(self.newest.get(name) != part for name, part in parts.items()):
            self.newest.update(parts)
            for tab in list(self.tabs.values()):
                tab.wake()

    def show_frame(self, frame: bytes) -> None:
        self.show(frame=b64encode(frame).decode())

    def sound(self, pitch_hz: int) -> None:
        for tab in list(self.tabs.values()):
            tab.tones.append((round(time.monotonic() * 1000), pitch_hz))
            tab.wake()

    async def events(self, closed: Callable[[str], object]) -> AsyncGenerator[bytes, None]:
        """One tab's server-sent events. Each holds only the parts that are new to it."""
        tab = Tab()
        sent: dict[str, Any] = {}
        self.tabs[tab.id] = tab
        try:
            yield b"retry: 500\n\n"
            while True:
                tab.changed.clear()
                newest = self.newest | {"tab": tab.id}
                news = {name: part for name, part in newest.items() if sent.get(name) != part}
                sent = newest
                if tab.tones:
                    news["tones"] = [tab.tones.popleft() for _ in range(len(tab.tones))]
                yield b"data: %s\n\n" % msgspec.json.encode(news)
                beat = asyncio.get_running_loop().call_later(HEARTBEAT_S, tab.changed.set)
                await tab.changed.wait()
                beat.cancel()
        finally:
            del self.tabs[tab.id]
            closed(tab.id)
