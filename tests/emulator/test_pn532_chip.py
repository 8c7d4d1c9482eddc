"""The emulated chip, checked by software that knows nothing of Tapbank."""

import contextlib
import logging
import os
import shutil
import subprocess

import nfc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nfc.clf import pn532, transport

from emulator.parts.pn532 import Pn532Wire
from emulator.parts.pn532_chip import Pn532Chip
from emulator.parts.pn532_frames import MAX_BODY_BYTES, FrameReader, frame
from emulator.parts.tags import MifareClassic, Ntag, Phone

UID = "04A3C6CAE26180"


@pytest.fixture
def wire(tmp_path):
    with contextlib.closing(Pn532Wire(tmp_path)) as wire:
        yield wire


def libnfc(wire, *command):
    if not shutil.which(command[0]):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("install libnfc-bin")
    device = {"LIBNFC_DEVICE": f"pn532_uart:{wire.path}", "LIBNFC_AUTO_SCAN": "false"}
    done = subprocess.run(command, env=os.environ | device, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return "".join(done.stdout.split()).upper()


@pytest.mark.parametrize(
    ("tag", "uid"), [(Ntag(UID), UID), (MifareClassic("ED0BA996"), "ED0BA996"), (Phone(), "08")]
)
def test_libnfc_lists_the_tag(wire, tag, uid):
    wire.place(tag)
    listing = libnfc(wire, "nfc-list", "-t", "1")
    assert "1ISO14443APASSIVETARGET(S)FOUND" in listing
    assert f"):{uid}" in listing


@pytest.mark.parametrize("model", [213, 215])
def test_libnfc_dumps_an_ntags_memory(wire, tmp_path, model):
    tag = Ntag(UID, "TBB01", model=model)
    wire.place(tag)
    assert f"NTAG{model}" in libnfc(wire, "nfc-mfultralight", "r", tmp_path / "dump")
    assert (tmp_path / "dump").read_bytes()[:160] == tag.memory[:160]


def test_nfcpys_own_tag_classes_read_the_text(wire):
    wire.place(Ntag(UID, "TBB01"))
    log = logging.getLogger("nfc")
    with contextlib.closing(transport.TTY(str(wire.path))) as port:
        frontend = nfc.ContactlessFrontend()
        frontend.device = pn532.Device(pn532.Chipset(port, log), log)
        tag = nfc.tag.activate(frontend, frontend.sense(nfc.clf.RemoteTarget("106A")))
        assert (tag.product, tag.ndef.records[0].text) == ("NXP NTAG213", "TBB01")
    assert any(b"TBB01"[:2] in exchange.answered for exchange in wire.log())


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.binary(max_size=40), st.binary(min_size=1, max_size=MAX_BODY_BYTES))
def test_frame_is_found_after_any_noise(noise, body):
    reader = FrameReader()
    reader.feed(noise + b"\x55" * (MAX_BODY_BYTES + 8))
    assert [found for byte in frame(body) for found in reader.feed(bytes([byte]))] == [body]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from([0, 6, 8, 0x10, 0x12, 0x32, 0x40, 0x42, 0x4A, 0xFF]), st.binary(max_size=9))
def test_any_command_gets_an_answer_or_an_error_frame(code, data):
    chip = Pn532Chip()
    chip.tags = (Ntag(UID),)
    chip.answer(b"\xd4\x4a\x01\x00")
    answer = chip.answer(bytes([0xD4, code]) + data)
    assert answer == b"\x7f" or answer[:2] == bytes([0xD5, code + 1])
