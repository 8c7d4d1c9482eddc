"""A barcode scanner on a pty."""

from pathlib import Path

from emulator.parts.serial_port import PtyPort


class SerialWire:
    tracked = False

    def __init__(self, folder: Path, *, prefix: bytes = b"", suffix: bytes = b"\r\n") -> None:
        self._port = PtyPort(folder / "scanner")
        self._prefix = prefix
        self._suffix = suffix
        self.path = self._port.path
        self.spec = f"serial:{self.path}"

    def place(self, code: str) -> None:
        self.send(self._prefix + code.encode() + self._suffix)

    def lift(self, code: str) -> None:
        """A barcode scanner says nothing when a card leaves."""

    def send(self, data: bytes) -> None:
        """Any bytes at all: noise, half a code, another framing."""
        self._port.send(data)

    def unplug(self) -> None:
        self._port.unplug()

    def plug(self) -> None:
        self._port.plug()

    def close(self) -> None:
        self._port.unplug()
