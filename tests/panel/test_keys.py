import pytest

from tests.table import Table


@pytest.fixture
def table():
    table = Table()
    table.do("property-1", "bank-1")
    return table


@pytest.mark.parametrize(("seconds", "menu"), [(0.99, "go"), (1.0, None), (4.0, None)])
def test_a_key_held_for_a_second_is_no_press(table, seconds, menu):
    table.hold("down", seconds=seconds)
    assert table.panel.menu_item == menu


def test_a_slipped_undo_never_starts_a_new_game(table):
    table.move("ok", True)
    table.move("cancel", True)
    table.wait(2)
    assert table.move("ok", False) is None
    assert table.wait(30) == []
    assert table.move("cancel", False) is None
    assert table.status["properties"]["1"]["owner"] == 1


def test_a_brief_chord_is_no_press(table):
    table.do("property-2")
    assert table.hold("ok", "cancel", seconds=0.1) is None
    assert table.panel.asking.name == "landing"


def test_a_hold_acts_once_however_long_it_lasts():
    table = Table(undo="any")
    table.do("property-1", "bank-1", "property-3", "bank-1")
    table.move("ok", True)
    table.move("cancel", True)
    assert [answer.sound for answer in table.wait(5) + table.wait(20)] == ["undo"]
    assert table.status["properties"]["1"]["owner"] == 1


def test_a_hold_shows_its_progress_and_what_undo_takes_back(table):
    table.move("ok", True)
    table.move("cancel", True)
    table.wait(2.5)
    assert table.panel.screen(table.now_s).progress == 0.5
    assert "Car buys Mediterranean Avenue for 60." in table.text


def test_a_hold_that_means_nothing_is_refused(table):
    assert not table.hold("up").accepted


def test_keys_that_fail_while_down_complete_no_hold(table):
    table.move("cancel", True)
    table.panel.drop_keys()
    assert table.wait(10) == []
    assert table.status["phase"] == "playing"
