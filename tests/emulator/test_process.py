"""`tapbank run` as a process, in real time, with two scanners on ptys."""

import contextlib
import time

import pytest

from emulator.parts.pn532 import Pn532Wire
from emulator.parts.serial_scanner import SerialWire
from emulator.process import FirmwareError, FirmwareProcess
from reader.cards.tap_filter import FLICKER_S, REPEAT_S
from reader.games.cards import CARD_BY_NAME
from tests.devices.supervised import until


class Table:
    def __init__(self, firmware, nfc, barcodes):
        self.firmware, self.nfc, self.barcodes = firmware, nfc, barcodes

    def scan(self, *cards):
        for card in cards:
            self.barcodes.place(CARD_BY_NAME[card].code)
            assert self.firmware.read_line().startswith(f"accepted {card} ")

    def lay(self, card):
        self.nfc.place(CARD_BY_NAME[card].code)
        assert self.firmware.read_line().startswith(f"accepted {card} ")

    def lift(self, card):
        self.nfc.lift(CARD_BY_NAME[card].code)
        until(lambda: not self.firmware.status()["in_view"])
        time.sleep(max(FLICKER_S, REPEAT_S))


@pytest.fixture
def table(tmp_path):
    with (
        contextlib.closing(Pn532Wire(tmp_path)) as nfc,
        contextlib.closing(SerialWire(tmp_path)) as barcodes,
        FirmwareProcess(tmp_path, [nfc.spec, barcodes.spec]) as firmware,
    ):
        yield Table(firmware, nfc, barcodes)


def test_game_is_played_to_a_winner_across_kills(table):
    firmware = table.firmware
    table.scan("bank-1", "bank-2", "key-ok", "property-1")
    table.lay("bank-1")
    firmware.kill()
    assert firmware.status()["players"]["1"]["cash"] == 1440

    firmware.start()
    assert firmware.status()["inputs"] == 0, "the card still on the reader is no tap"
    table.lift("bank-1")
    table.scan("event-1", "property-1")
    table.scan("property-22", "bank-2", "property-20", "bank-2", "property-6", "bank-2")
    table.scan("property-1", "bank-2", "key-ok")
    firmware.restart()
    assert firmware.status()["debt"] == {"debtor": 2, "creditor": 1, "owed": 110}

    table.scan("property-6", "property-1", "bank-2", "key-ok", "property-22", "property-20")
    table.lay("property-1")
    table.scan("bank-2", "key-ok")
    firmware.kill()
    result = firmware.status()
    assert (result["phase"], result["winners"]) == ("over", [1])
    assert result["players"]["1"]["cash"] == 2860


def test_one_scanner_serves_while_the_other_is_unplugged_and_the_outage_is_logged_once(table):
    firmware = table.firmware
    table.nfc.unplug()
    until(lambda: firmware.status()["parts"][table.nfc.spec]["problem"])
    table.scan("bank-1")
    table.nfc.plug()
    until(lambda: not firmware.status()["parts"][table.nfc.spec]["problem"])
    table.lay("bank-2")
    assert firmware.stop() == 0
    assert firmware.log().count(f"{table.nfc.spec}: NFC reader") == 1


def test_firmware_that_cannot_start_says_why(tmp_path):
    with pytest.raises(FirmwareError, match=r"(?s)status 2.*no scanner kind"):
        FirmwareProcess(tmp_path, ["abacus"]).start()
