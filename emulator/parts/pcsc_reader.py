"""What a contactless USB reader answers, as in PC/SC part 3. It shows one card at a time."""

from functools import reduce
from operator import xor

from emulator.parts.tags import ACK, Ntag, Tag

_DONE, _FAILED, _UNSUPPORTED = b"\x90\x00", b"\x63\x00", b"\x6a\x81"
_GET_DATA, _READ_BINARY, _UPDATE_BINARY = b"\xff\xca\x00", b"\xff\xb0\x00", b"\xff\xd6\x00"
_STORAGE_CARD = bytes.fromhex("804f0c a000000306 03")
_ULTRALIGHT, _CLASSIC_1K = b"\x00\x03", b"\x00\x01"


class ContactlessReader:
    def __init__(self) -> None:
        self.tags: list[Tag] = []
        """The one that is selected comes first."""
        self.alternates = True
        """With several cards, each search finds the next. Otherwise the newest hides the rest."""
        self.commands = 0
        self._may_move_on = False

    def place(self, tag: Tag) -> None:
        if tag not in self.tags:
            self.tags.insert(0, tag)
            self._may_move_on = False

    def lift(self, tag: Tag) -> None:
        if tag in self.tags:
            self.tags.remove(tag)

    def power_up(self) -> bytes:
        """The ATR that the reader makes up for the card."""
        tag = self.tags[0]
        tag.power_up()
        name = _ULTRALIGHT if isinstance(tag, Ntag) else _CLASSIC_1K
        history = b"" if tag.ats else _STORAGE_CARD + name + bytes(4)
        body = bytes([0x80 | len(history), 0x80, 0x01]) + history
        return b"\x3b" + body + bytes([reduce(xor, body)])

    def answer(self, apdu: bytes) -> bytes:
        self.commands += 1
        command, page, data = apdu[:3], apdu[3:4], apdu[5:]
        if command == _GET_DATA and self._may_move_on and self.alternates:
            self.tags.append(self.tags.pop(0))
        self._may_move_on = command == _GET_DATA
        tag = self.tags[0]
        if command == _GET_DATA and page == b"\0":
            return tag.uid + _DONE
        if command == _READ_BINARY and len(apdu) == 5 and not tag.ats:
            pages = tag.answer(b"\x30" + page) or b""
            return pages[: apdu[4]] + _DONE if len(pages) == 16 else _FAILED
        if command == _UPDATE_BINARY and not tag.ats:
            return _DONE if tag.answer(b"\xa2" + page + data) == ACK else _FAILED
        return _UNSUPPORTED
