import sys

from emulator.unit import EmulatedUnit
from reader.devices.part import Seen
from reader.settings import Settings

TO_CARD_GAME = "menu settings\npress ok\npress ok\npress up\npress up\npress ok\n"


def test_a_new_edition_takes_the_lobby_along_and_lasts(tapbank):
    tapbank.play(f"tap bank-3\n{TO_CARD_GAME}power-cut")
    state = tapbank.state()
    assert (state["edition"], list(state["players"])) == ("card-game", ["3"])


def test_a_game_in_play_keeps_its_edition(tapbank):
    tapbank.play(f"tap bank-1\ntap bank-2\npress ok\n{TO_CARD_GAME}power-cut")
    assert tapbank.state()["edition"] == "smart"
    tapbank.hold("cancel", 5)
    assert tapbank.state()["edition"] == "card-game"


def test_a_later_change_of_the_settings_file_wins_over_the_menu(tmp_path):
    with EmulatedUnit(data=tmp_path) as unit:
        unit.play(TO_CARD_GAME)
    with EmulatedUnit(data=tmp_path, edition="classic") as unit:
        assert unit.state()["edition"] == "classic"


def test_the_sound_can_be_switched_off_for_good():
    with EmulatedUnit() as unit:
        unit.play("menu settings\npress ok\nmenu sound\npress ok\npress down\npress ok\npower-cut")
        assert unit.service.preferences.sound is False


def test_power_off_asks_twice_and_runs_the_configured_command(tmp_path):
    command = (sys.executable, "-c", f"open({str(tmp_path / 'off')!r}, 'w')")
    with EmulatedUnit(settings=Settings(web="off", power_off=command)) as unit:
        unit.play("menu power-off\npress ok")
        assert not (tmp_path / "off").exists()
        unit.play("press ok\nexpect screen Goodbye")
        assert (tmp_path / "off").exists()


def test_a_power_off_that_fails_says_so():
    with EmulatedUnit(settings=Settings(web="off", power_off=("false",))) as unit:
        unit.play("menu power-off\npress ok\npress ok")
        assert "Cannot switch off" in unit.state()["screen_text"]


def test_a_card_with_a_tag_and_a_barcode_counts_once_on_two_scanners():
    with EmulatedUnit() as unit:
        unit.service.post(Seen("nfc", "04A3C6CAE26180", text="TBB01", tracked=True))
        unit.service.post(Seen("camera", "TBB01"))
        assert unit.state()["inputs"] == 1


def test_the_wall_clock_does_not_move_an_auction_or_the_undo():
    with EmulatedUnit() as unit:
        unit.play("tap bank-1\ntap bank-2\npress ok\nmenu go\ntap bank-2")
        unit.play("tap property-1\nmenu auction\npress ok\npress up\nwait 3")
        for jump_s in (3e8, -9e8):
            unit.wall_offset_s = jump_s
            assert unit.state()["auction"]["seconds_left"] == 7
        unit.play("wait 7\ntap bank-1\nhold ok+cancel 5")
        assert [player["cash"] for player in unit.state()["players"].values()] == [1500, 1700]
