import contextlib

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from emulator.cli.play import command
from emulator.scenario import MAX_STEPS, load_scenario, parse_scenario
from emulator.scenario_runner import StepFailed, expect
from emulator.unit import EmulatedUnit
from reader.errors import BadInput

EVERY_STEP = """\
edition smart
set starting_cash 2000
tap bank-1
scan "no #1"
place property-22
lift property-22
press ok
hold ok+cancel 5
menu jail-fee
wait 0.25
power-cut
unplug
plug
expect winners [1, 2]
expect players.1.name "Car #1"
expect sound refused
expect screen Boat pays Car
"""
STATE = {
    "phase": "lobby",
    "debt": None,
    "winners": [1, 2],
    "players": {"1": {"name": "Car", "cash": 1500, "jailed": False, "level": 1}},
    "screen": ["Boat pays", "Car 1,280."],
    "screen_text": "Boat pays Car 1,280. Move the house to 3.",
}


def test_scenario_written_back_as_text_is_the_same():
    assert str(parse_scenario(EVERY_STEP)) == EVERY_STEP


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("  TAP\t Bank-1   # joins", "tap bank-1"),
        ("tap tbb01", "tap bank-1"),
        ("tap\u00a0bank\u201301", "tap bank-1"),
        ("Hold OK + Cancel 5 s", "hold ok+cancel 5"),
        ("wait 2,5", "wait 2.5"),
        ("EXPECT DEBT NULL", "expect debt null"),
        ("expect players.1.cash 1,500", "expect players.1.cash 1500"),
        ("expect screen \u201cBoat pays\u201d", "expect screen Boat pays"),
    ],
)
def test_step_as_people_type_it(written, meant):
    assert str(parse_scenario(written).steps[0]) == meant


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_file_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "game.txt"
    path.write_bytes(EVERY_STEP.replace("\n", "\r\n").encode(encoding))
    assert str(load_scenario(path)) == EVERY_STEP


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tap bank-1\n\ntpa bank-2", "game:3: there is no step 'tpa'; did you mean tap?"),
        ("tap bank-9", "game:1: there is no card 'bank-9'; use bank-1 to bank-8"),
        ("tap", "game:1: write this step as: tap CARD"),
        ("plug it in", "game:1: write this step as: plug"),
        ("press enter", "game:1: there is no key 'enter'"),
        ("hold ok", "game:1: write this step as: hold KEY[+KEY] SECONDS"),
        *((f"wait {time}", "is no time") for time in ("-1", "nan", "inf", "1e9", "86401", "1,000")),
        ("lift bank-1", "game:1: bank-1 is not on the reader"),
        ("edition chess\ntap bank-1", "game:1: there is no edition 'chess'"),
        ("tap bank-1\nedition smart", "game:2: `edition` must come before"),
        ("edition smart\nedition vault", "game:2: this contradicts line 1"),
        ("\nset no-such 1\ntap bank-1", "game:2: there is no switch 'no_such'"),
        ("set starting_cash lots\ntap bank-1", "game:1: starting_cash cannot be"),
        ("expect sound loud", "use accepted or refused"),
        ("expect winners [1,", "is not JSON"),
        ("expect players..cash 1", "is no path"),
        ("# only a comment", "game: it has no steps"),
        pytest.param("x" * 2000, "at most 1,000 characters", id="long line"),
        pytest.param("plug\n" * (MAX_STEPS + 1), "at most 100,000 steps", id="many steps"),
    ],
)
def test_mistake_is_named_with_its_line(text, message):
    with pytest.raises(BadInput) as error:
        parse_scenario(text, "game")
    assert message in str(error.value)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(EVERY_STEP.splitlines()), st.integers(0, 25), st.text(max_size=8))
def test_any_line_is_a_step_or_one_message(line, cut, tail):
    with contextlib.suppress(BadInput):
        assert parse_scenario(f"{line[:cut]}{tail}\nplug").steps[-1].verb == "plug"


def check(line):
    expect(STATE, *parse_scenario(f"expect {line}").steps[0].arguments)


@pytest.mark.parametrize(
    ("holds", "fails"),
    [
        ("phase LOBBY", "phase playing"),
        ("players.1.cash 1500", 'players.1.cash "1500"'),
        ("players.1.jailed false", "players.1.jailed 0"),
        ("players.1.level 1", "players.1.level true"),
        ("debt null", "debt.owed null"),
        ("winners [1,2]", "winners [2,1]"),
        ("winners.1 2", "winners [1]"),
        ("screen boat  PAYS car 1280", "screen pays car 280"),
        ("screen move the house to 3", "screen move the house to 4"),
    ],
)
def test_expectation_holds_only_when_true(holds, fails):
    check(holds)
    with pytest.raises(StepFailed):
        check(fails)


def test_play_reports_a_failed_step_and_goes_on_to_the_next_file(tmp_path):
    (tmp_path / "a.txt").write_text("tap bank-1\nexpect phase playing")
    (tmp_path / "b.txt").write_text("expect players {}")
    result = CliRunner().invoke(command, [str(tmp_path)])
    assert result.exit_code == 1
    for told in (
        "a.txt:2",
        'expected: "playing"',
        'found:    "lobby"',
        "Car",
        "1 passed, 1 failed",
    ):
        assert told in result.output


def test_play_checks_every_file_before_it_plays_any(tmp_path):
    (tmp_path / "a.txt").write_text("tap bank-1")
    (tmp_path / "b.txt").write_text("tap dance")
    result = CliRunner().invoke(command, [str(tmp_path)])
    assert isinstance(result.exception, BadInput)
    assert result.output == ""


def test_seed_decides_the_dice_and_is_written_back():
    with EmulatedUnit() as unit:

        def game_seed(header):
            unit.play(str(parse_scenario(f"{header}\ntap bank-1")))
            return unit.service.bank.match.seed

        assert game_seed("seed 7") == game_seed("seed 7") != game_seed("seed 8")
        with pytest.raises(BadInput, match="is no seed"):
            parse_scenario("seed -1\ntap bank-1")
