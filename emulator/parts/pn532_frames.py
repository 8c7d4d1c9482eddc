"""The PN532's host frames, as its user manual (NXP UM0701-02) lays them out."""

ACK = bytes.fromhex("0000ff00ff00")
MAX_BODY_BYTES = 265

_START = b"\x00\xff"


def frame(body: bytes) -> bytes:
    if len(body) < 0xFF:
        length = _with_checksum(bytes([len(body)]))
    else:
        length = b"\xff\xff" + _with_checksum(len(body).to_bytes(2))
    return b"\x00" + _START + length + _with_checksum(body) + b"\x00"


class FrameReader:
    """Finds frames in any bytes. Like the chip, it drops a damaged one without a word."""

    def __init__(self) -> None:
        self._buffer = b""

    def feed(self, data: bytes) -> list[bytes]:
        """The bodies of the frames that are now whole. An ACK has an empty body."""
        self._buffer += data
        bodies: list[bytes] = []
        while (start := self._buffer.find(_START)) >= 0:
            self._buffer = self._buffer[start:]
            rest = self._buffer[2:]
            extended = rest.startswith(b"\xff\xff")
            body_at = 5 if extended else 2
            if len(rest) < body_at:
                return bodies
            if rest.startswith(b"\x00\xff"):
                bodies.append(b"")
                self._buffer = rest[2:]
                continue
            length = rest[2:5] if extended else rest[:2]
            size = int.from_bytes(length[:-1])
            if sum(length) % 256 or not 0 < size <= MAX_BODY_BYTES:
                self._buffer = rest
                continue
            end = body_at + size + 1
            if len(rest) < end:
                return bodies
            if sum(rest[body_at:end]) % 256 == 0:
                bodies.append(rest[body_at : end - 1])
            self._buffer = rest[end:]
        self._buffer = self._buffer[-1:]
        return bodies


def _with_checksum(data: bytes) -> bytes:
    return data + bytes([-sum(data) % 256])
