"""A USB NFC reader behind a real, private pcscd. pcsc_driver.c describes the packets."""

import contextlib
import socket
import threading
from pathlib import Path

from emulator.parts.pcsc_daemon import READER_NAME, PrivatePcscd
from emulator.parts.pcsc_reader import ContactlessReader
from emulator.parts.tags import Tag, tag_for
from reader.errors import BadInput

_MAX_PACKET_BYTES = 512
_only_wire = threading.Lock()


class PcscWire:
    """A process can have one at a time, because libpcsclite knows one socket."""

    tracked = True
    spec = f"pcsc:{READER_NAME}"

    def __init__(self, folder: Path) -> None:
        import smartcard.scard  # noqa: F401 - without pyscard the firmware could never answer

        self.reader = ContactlessReader()
        self._tags: dict[str, Tag] = {}
        self._lock = threading.Lock()
        self._answering = threading.Event()
        self._answering.set()
        self._plugged = True
        self._listed = False
        """pcscd takes up a reader that is not on USB only as it starts."""
        self._changes: socket.socket | None = None
        self._daemon = PrivatePcscd()
        if not _only_wire.acquire(blocking=False):
            raise BadInput("a process can emulate one PC/SC reader at a time; close the other")
        self._listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._server = threading.Thread(target=self._serve, name="PC/SC reader", daemon=True)
        self._closed = False
        try:
            self._daemon.reader_socket.unlink(missing_ok=True)
            self._listener.bind(str(self._daemon.reader_socket))
            self._listener.listen()
            self._server.start()
            self.start_daemon()
        except BaseException:
            self.close()
            raise

    def tag(self, code: str) -> Tag:
        """The tag that stands for a code. It is the same one each time, so writes last."""
        if code not in self._tags:
            self._tags[code] = tag_for(code)
        return self._tags[code]

    def place(self, code: str | Tag) -> None:
        with self._lock:
            self.reader.place(self.tag(code) if isinstance(code, str) else code)
            self._announce_change()

    def lift(self, code: str | Tag) -> None:
        with self._lock:
            self.reader.lift(self.tag(code) if isinstance(code, str) else code)
            self._announce_change()

    def hang(self) -> None:
        """The reader sits on its next command, until `resume` or a replug."""
        self._answering.clear()

    def resume(self) -> None:
        self._answering.set()

    def stop_daemon(self) -> None:
        self._daemon.stop()

    def start_daemon(self) -> None:
        self._listed = self._plugged
        self._daemon.start()

    def unplug(self) -> None:
        """A running pcscd calls the reader unavailable. One that starts now lists no reader."""
        with self._lock:
            self._plugged = False
            self._announce_change()
        self.resume()

    def plug(self) -> None:
        with self._lock:
            self._plugged = True
            self._announce_change()
        if self._daemon.running and not self._listed:
            self.stop_daemon()
            self.start_daemon()

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self._daemon.stop()
        self.resume()
        if self._server.is_alive():
            self._listener.shutdown(socket.SHUT_RDWR)
            self._server.join()
        self._listener.close()
        _only_wire.release()

    def _announce_change(self) -> None:
        if self._changes is not None:
            with contextlib.suppress(OSError):
                self._changes.send(b"!", socket.MSG_DONTWAIT)

    def _serve(self) -> None:
        while not self._closed:
            with (
                contextlib.suppress(OSError),  # pcscd has died, or the wire is closing.
                self._listener.accept()[0] as questions,
                self._listener.accept()[0] as changes,
            ):
                self._converse(questions, changes)

    def _converse(self, questions: socket.socket, changes: socket.socket) -> None:
        self._changes = changes
        try:
            while packet := questions.recv(_MAX_PACKET_BYTES):
                if packet.startswith(b"T"):
                    self._answering.wait()
                questions.send(self._answer(packet[:1], packet[1:]))
        finally:
            with self._lock:
                self._changes = None

    def _answer(self, question: bytes, apdu: bytes) -> bytes:
        with self._lock:
            if not self._plugged:
                return b"!"
            if not self.reader.tags:
                return b"-"
            if question == b"P":
                return b"+" + self.reader.power_up()
            return b"+" + (self.reader.answer(apdu) if question == b"T" else b"")
