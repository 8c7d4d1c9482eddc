"""A saved scenario ends as the game at the table did."""

import random
from contextlib import closing

import httpx
import pytest

from emulator.scenario import parse_scenario
from reader.games.editions import EDITIONS
from tests.emulator.table.sittings import START, Sitting, replays

BUY = "tap property-1; tap bank-1"


def steps(text):
    return [str(step) for step in parse_scenario(text).steps if step.verb != "expect"]


def choose(sitting, item):
    for _ in range(30):
        if sitting.state()["menu"] == item:
            return sitting.keys("+ok -ok")
        sitting.keys("+down -down")
    raise AssertionError(f"there is no {item}")


def seated_phone(sitting, player):
    """A function that posts as this player's phone."""
    address, _, table_key = sitting.table.unit.phones_url.partition("#")
    headers = {"authorization": f"Bearer {table_key}", "tapbank-phone": f"phone-{player}" * 4}

    def post(route, **body):
        url = f"{address}api/{route}"
        httpx.post(url, json=body, headers=headers, trust_env=False, timeout=60).raise_for_status()

    post("seat")
    sitting.play(f"tap bank-{player}")
    return post


def test_time_outs_are_kept(sitting, tmp_path):
    sitting.play(f"{START}; tap property-1; wait 9.75; tap bank-1")
    sitting.play("tap property-2; wait 10.25; tap bank-2")
    assert sitting.cash() == [1440, 1500]
    assert "wait 9.75" in steps(sitting.scenario())
    assert replays(sitting.scenario(), tmp_path)


@pytest.mark.parametrize(
    ("moves", "written"),
    [
        ("+down 0.5 -down", ["wait 0.5", "press down"]),
        ("+down 2 -down", ["hold down 2"]),
        ("+ok +cancel 2 -ok -cancel", ["hold ok+cancel 2"]),
        ("+ok 1 +cancel 5 -ok -cancel", ["wait 1", "hold ok+cancel 5"]),
        ("+ok +cancel 4 -ok 4 -cancel", ["wait 3.1", "hold ok+cancel 4.9"]),
    ],
    ids=["press", "too-long", "let-go", "staggered", "slipped"],
)
def test_keys_are_written_as_what_they_did(sitting, tmp_path, moves, written):
    sitting.play(f"{START}; {BUY}")
    sitting.keys(moves)
    text = sitting.scenario()
    assert steps(text)[5:] == written
    assert replays(text, tmp_path)


def test_earlier_runs_of_the_command_are_in_it(sitting, tmp_path):
    sitting.play(f"{START}; {BUY}; place property-2; unplug")
    sitting.close()
    sitting.open()
    sitting.play("tap bank-2; tap property-2; tap bank-1")
    assert sitting.cash() == [1380, 1500]
    assert "power-cut" in steps(sitting.scenario())
    assert replays(sitting.scenario(), tmp_path)


def test_power_cut_in_the_lobby_loses_no_step(sitting):
    sitting.play("tap bank-1; tap bank-1")
    sitting.post("power", on=False)
    sitting.post("power", on=True)
    assert steps(sitting.scenario()) == ["tap bank-1", "tap bank-1", "power-cut"]


def test_switch_set_on_the_unit_is_in_it(sitting, tmp_path):
    sitting.play("tap bank-1; tap bank-2")
    choose(sitting, "settings")
    choose(sitting, "starting_cash")
    sitting.keys("+down -down +ok -ok +cancel -cancel +ok -ok")
    [cash, _] = sitting.cash()
    assert cash not in (0, 1500)
    assert f"set starting_cash {cash}\n" in sitting.scenario()
    assert replays(sitting.scenario(), tmp_path)


def test_new_game_is_recorded_apart_and_resume_goes_back(sitting, tmp_path):
    sitting.play(f"{START}; {BUY}; place bank-1")
    sitting.keys("+cancel 5 -cancel")
    assert steps(sitting.scenario()) == ["unplug", "place bank-1", "plug"]
    choose(sitting, "resume")
    sitting.play("tap property-1; tap bank-2")
    assert "expect properties.1.level 2" in sitting.scenario()
    assert replays(sitting.scenario(), tmp_path)


def test_power_off_in_the_menu_leaves_a_way_to_switch_on(sitting, tmp_path):
    sitting.play(f"{START}; {BUY}")
    choose(sitting, "power-off")
    sitting.keys("+ok -ok")
    assert sitting.http.post("/api/tap", json={"card": "bank-1"}).json()["reason"] == "off"
    assert replays(sitting.scenario(), tmp_path)
    sitting.post("power", on=True)
    sitting.keys("+down -down")
    sitting.play("tap bank-1")
    assert sitting.cash() == [1640, 1500]
    assert replays(sitting.scenario(), tmp_path)


def test_card_played_from_a_phone_becomes_a_tap(sitting, tmp_path):
    sitting.play(START)
    phone = seated_phone(sitting, 1)
    phone("card", id="1", card="property-5")
    sitting.keys("+ok -ok")
    sitting.play("tap bank-1")
    text = sitting.scenario()
    assert "# Car's phone played this card:\ntap property-5\ntap bank-1\n" in text
    assert "expect properties.5.owner 1" in text
    assert replays(text, tmp_path)


def test_what_only_a_phone_can_do_is_owned_up_to(sitting):
    sitting.post("edition", name="classic")
    sitting.play(f"{START}; {BUY}")
    phone = seated_phone(sitting, 1)
    phone("command", id="1", command={"do": "mortgage", "player": 1, "property": 1})
    text = sitting.scenario()
    assert "# A phone did this, and no step here does: Car mortgages" in text
    assert "\n# expect players.1.cash 1470\n" in text
    assert "\nexpect players.2.cash 1500\n" in text


def test_damaged_recording_is_refused_and_the_game_goes_on(sitting):
    sitting.play(f"{START}; {BUY}")
    sitting.close()
    [recording] = (sitting.data / "table").glob("game-*.txt")
    recording.write_bytes(b"\0\xff")
    sitting.open()
    assert sitting.cash() == [1440, 1500]
    assert sitting.http.get("/api/scenario").json()["reason"] == "not-recorded"


@pytest.mark.parametrize("edition", EDITIONS)
def test_bots_play_every_edition_and_their_game_replays(sitting, tmp_path, edition):
    sitting.post("edition", name=edition)
    sitting.post("bots", on=True, hurried=True)
    for _ in range(70):
        sitting.do(sitting.table.move_bots)
    sitting.post("bots", on=False)
    state = sitting.state()
    assert state["seq"] > 5
    assert [int(player) for player in state["players"]] == [*range(1, len(state["players"]) + 1)]
    assert replays(sitting.scenario(), tmp_path)


def test_seed_decides_the_dice_the_hints_and_the_bots(tmp_path):
    def evening(folder, seed):
        with closing(Sitting(tmp_path / folder, seed)) as sitting:
            table = sitting.table

            def bots_play():
                table.set_bots(on=True, hurried=True)
                for _ in range(30):
                    table.move_bots()
                table.set_bots(on=False)

            sitting.play(START)
            hint = table.feed.newest["hint"]
            sitting.do(bots_play)  # As one job, or the clockwork would add moves of its own.
            return sitting.scenario(), hint

    assert evening("first", 1) == evening("again", 1) != evening("other", 2)
    assert evening("unseeded", None) != evening("unseeded-too", None)


def test_bots_keep_a_pace_that_can_be_followed(sitting):
    sitting.post("bots", on=True)
    for _ in range(5):
        sitting.do(sitting.table.move_bots)
    assert sitting.state()["inputs"] == 1
    sitting.wait(2)
    sitting.do(sitting.table.move_bots)
    assert sitting.state()["inputs"] == 2


def test_bots_stop_at_the_result(sitting):
    sitting.play(f"{START}; {'tap property-22; tap bank-1;' * 5} tap property-22; tap bank-2")
    sitting.post("bots", on=True, hurried=True)
    sitting.until(lambda _: not sitting.table.feed.newest["view"]["bots"])
    assert sitting.state()["winners"] == [1]


@pytest.mark.parametrize("seed", range(2))
def test_any_fumbling_replays(sitting, tmp_path, seed):
    chance = random.Random(seed)
    cards = ["bank-1", "bank-2", "property-1", "property-2", "property-9", "event-1", "event-9"]
    gestures = ["+down -down", "+up 0.3 -up", "+cancel -cancel", "+ok +cancel 5.2 -cancel -ok"]
    sitting.play(START)
    for _ in range(100):
        roll, name = chance.random(), chance.choice(cards)
        if roll < 0.7:
            route = "tap" if roll < 0.55 else chance.choice(["place", "lift"])
            assert sitting.http.post(f"/api/{route}", json={"card": name}).status_code in (200, 409)
        elif roll < 0.85:
            sitting.keys(chance.choice(gestures))
        elif roll < 0.98:
            sitting.wait(chance.choice([0.2, 4, 11]))
        else:
            sitting.post("power", on=False)
            sitting.post("power", on=True)
    assert sitting.state()["seq"] > 6
    assert replays(sitting.scenario(), tmp_path)
