"""The two USB scanners in a game: each tap counts once, and a fault costs nothing."""

import contextlib
from pathlib import Path

import pytest

from emulator.parts.keyboard import Typing
from emulator.process import FirmwareProcess
from emulator.unit import EmulatedUnit
from emulator.wires import make_wire
from reader.games.cards import CARD_BY_NAME
from tests.devices.supervised import until

SCENARIOS = Path(__file__).parents[1] / "scenarios/smart"
START = "tap bank-1\ntap bank-2\npress ok\n"
either = pytest.mark.parametrize("unit", ["pcsc", "keyboard"], indirect=True)
only_pcsc = pytest.mark.parametrize("unit", ["pcsc"], indirect=True)
only_keyboard = pytest.mark.parametrize("unit", ["keyboard"], indirect=True)


@pytest.fixture
def unit(request):
    with EmulatedUnit(request.param) as unit:
        unit.play(START)
        unit.lines.clear()
        yield unit


def counted(unit):
    unit.state()
    return [line.split()[1] for line in unit.lines if not line.startswith("ready")]


@pytest.mark.parametrize("via", ["pcsc", "keyboard"])
@pytest.mark.parametrize("name", ["auction-and-undo", "debt-and-bankruptcy", "rent-levels"])
def test_scenario(name, via):
    with EmulatedUnit(via) as unit:
        unit.play(SCENARIOS / f"{name}.txt")


@either
def test_a_card_that_rests_for_30_s_counts_once(unit):
    unit.play("place bank-1\nwait 30\nlift bank-1")
    assert counted(unit) == ["bank-1"]


@either
def test_the_same_card_2_s_later_counts_again(unit):
    unit.play("place bank-1\nlift bank-1\nwait 2\nplace bank-1")
    assert counted(unit) == ["bank-1"] * 2


@only_pcsc
def test_a_flickering_card_counts_once_and_one_lifted_for_half_a_second_twice(unit):
    unit.play("place bank-1\nwait 0.08\nlift bank-1\nwait 0.12\n" * 10)
    assert counted(unit) == ["bank-1"]
    unit.play("wait 0.38\nplace bank-1")
    assert counted(unit) == ["bank-1"] * 2


@only_keyboard
def test_a_key_card_counts_again_after_half_a_second_and_another_card_does_not(unit):
    for card in ("key-down", "bank-1"):
        unit.play(f"place {card}\nlift {card}\nwait 0.5\n" * 2)
    assert counted(unit) == ["key-down", "key-down", "bank-1"]


@either
def test_a_fault_under_a_resting_card_is_no_second_tap(unit):
    unit.play("place bank-1\nwait 1\nunplug\nwait 5\nplug\nwait 2")
    assert counted(unit) == ["bank-1"]


@either
def test_a_bank_card_that_joins_a_property_buys_it_once(unit):
    unit.play("place property-1\nwait 1\nplace bank-2\nwait 3\nlift bank-2\nwait 1")
    assert counted(unit) == ["property-1", "bank-2"]
    assert unit.state()["players"]["2"]["cash"] == 1440


@only_pcsc
def test_a_card_that_rests_through_a_restart_is_no_tap(unit):
    unit.play("place property-1\npower-cut\nwait 2")
    assert counted(unit) == ["property-1"]


@either
def test_an_unplug_between_a_property_and_a_bank_card_gives_a_notice(unit):
    unit.play("tap property-1\nunplug\nexpect screen unplugged\nplug\ntap bank-2")
    assert unit.state()["properties"]["1"]["owner"] == 2


@only_pcsc
def test_a_pcscd_restart_between_a_property_and_a_bank_card_gives_a_notice(unit):
    def problem():
        return unit.state()["parts"][unit.wire.spec]["problem"]

    unit.tap("property-1")
    unit.wire.stop_daemon()
    until(problem)
    assert "NFC reader" in " ".join(unit.state()["screen"])
    unit.wire.start_daemon()
    until(lambda: not problem())
    unit.tap("bank-2")
    assert unit.state()["properties"]["1"]["owner"] == 2


@only_keyboard
def test_a_uid_enrolled_in_hex_is_the_same_card_in_decimal(unit):
    enrolled = unit.service.store.enrolled
    unit.service.call(lambda: enrolled.change({"04A3C6CA": CARD_BY_NAME["bank-1"]}))
    unit.wire.typing = Typing("azerty")
    for order in ("big", "little"):
        unit.scan(f"{int.from_bytes(bytes.fromhex('04A3C6CA'), order):010}")
    assert counted(unit) == ["bank-1"] * 2


@pytest.mark.parametrize("via", ["pcsc", "keyboard"])
def test_the_firmware_starts_without_its_scanner_and_picks_it_up(via, tmp_path):
    def problem():
        return firmware.status()["parts"][wire.spec]["problem"]

    with contextlib.closing(make_wire(via, tmp_path)) as wire:
        wire.unplug()
        with FirmwareProcess(tmp_path, [wire.spec]) as firmware:
            assert "not found" in problem()
            wire.plug()
            until(lambda: not problem())
            wire.place("TBB01")
            assert firmware.read_line().startswith("accepted bank-1")
