"""What can lie on an NFC reader: NTAG213 and 215, MIFARE Classic, and a phone."""

import hashlib
import random
import re

ACK, NAK = b"\x0a", b"\x00"
"""A tag's four-bit answers."""

_GET_VERSION, _READ, _WRITE = 0x60, 0x30, 0xA2
_DATA_START = 16
# Model: pages, the data area in eights of bytes, the size code, and what the factory puts first.
_NTAGS = {213: (45, 0x12, 0x0F, bytes.fromhex("0103a00c34")), 215: (135, 0x3E, 0x11, b"")}
_UID = re.compile(r"[0-9A-Fa-f]{8}|[0-9A-Fa-f]{14}")
_MAX_SHORT_TEXT_BYTES = 120


class Tag:
    """Answers anticollision, and nothing else."""

    atqa = b"\x00\x04"
    sak = 0x08
    ats = b""

    def __init__(self, uid: str) -> None:
        self.uid = bytes.fromhex(uid)

    def power_up(self) -> None:
        """The field has come on."""

    def answer(self, command: bytes) -> bytes | None:
        """None is silence."""
        return None


class MifareClassic(Tag):
    """Its memory is behind Crypto1, which Tapbank never speaks: only its UID serves."""


class Phone(Tag):
    """A phone or a contactless bank card: a new UID, starting with 08, in every field."""

    sak = 0x20
    ats = bytes.fromhex("0578807002")

    def __init__(self, seed: int = 0) -> None:
        self._random = random.Random(seed)
        self.power_up()

    def power_up(self) -> None:
        self.uid = b"\x08" + self._random.randbytes(3)


class Ntag(Tag):
    atqa = b"\x00\x44"
    sak = 0x00

    def __init__(self, uid: str, text: str = "", *, model: int = 213) -> None:
        super().__init__(uid)
        pages, eighths, self._size_code, self._preamble = _NTAGS[model]
        head, tail = self.uid[:3], self.uid[3:]
        self.memory = bytearray(pages * 4)
        self.memory[:10] = head + _check_byte(b"\x88" + head) + tail + _check_byte(tail) + b"\x48"
        self.memory[12:16] = bytes([0xE1, 0x10, eighths, 0x00])
        self.locked = False
        """It refuses writes, as a password makes it."""
        self.answers_left: int | None = None
        """Set it to have the tag slip out of range in the middle of a read or a write."""
        self.reads = 0
        self.store(text_record(text) if text else b"")

    def store(self, message: bytes) -> None:
        """Puts an NDEF message on it, as a phone's app would."""
        size = len(message)
        length = bytes([size]) if size < 0xFF else b"\xff" + size.to_bytes(2)
        data = self._preamble + b"\x03" + length + message + b"\xfe"
        room = self.memory[14] * 8
        if len(data) > room:
            raise ValueError(f"a message of {size} bytes does not fit this tag")
        self.memory[_DATA_START : _DATA_START + room] = data.ljust(room, b"\0")

    def answer(self, command: bytes) -> bytes | None:
        if self.answers_left is not None:
            if self.answers_left == 0:
                return None
            self.answers_left -= 1
        if command == bytes([_GET_VERSION]):
            return bytes([0x00, 0x04, 0x04, 0x02, 0x01, 0x00, self._size_code, 0x03])
        if len(command) < 2 or command[0] not in (_READ, _WRITE):
            return None
        at = command[1] * 4
        if at >= len(self.memory):
            return NAK
        if command[0] == _READ:
            self.reads += 1
            return bytes((self.memory[at:] + self.memory)[:16])
        if self.locked or len(command) != 6 or at < _DATA_START:
            return NAK
        self.memory[at : at + 4] = command[2:]
        return ACK


def text_record(text: str) -> bytes:
    """An NDEF message of one English text record, built without the firmware's library."""
    payload = b"\x02en" + text.encode()
    if len(payload) < 256:
        return bytes([0xD1, 1, len(payload)]) + b"T" + payload
    return bytes([0xC1, 1]) + len(payload).to_bytes(4) + b"T" + payload


def tag_for(code: str) -> Tag:
    """`phone` is a phone, a UID is a blank tag, and any other code is an NTAG with that text."""
    if code.lower() == "phone":
        return Phone()
    if _UID.fullmatch(code):
        return MifareClassic(code) if len(code) == 8 else Ntag(code)
    model = 213 if len(code.encode()) <= _MAX_SHORT_TEXT_BYTES else 215
    return Ntag("04" + hashlib.sha256(code.encode()).hexdigest()[:12], code, model=model)


def _check_byte(data: bytes) -> bytes:
    return bytes([data[0] ^ data[1] ^ data[2] ^ data[3]])
