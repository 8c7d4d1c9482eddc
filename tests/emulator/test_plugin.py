"""The fixture and the manual's examples, as somebody else's project meets them."""

import inspect
import re
import subprocess
import sys
from pathlib import Path

from emulator.unit import EmulatedUnit

MANUAL = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text()
MORE_TESTS = """

def test_each_test_has_a_fresh_unit_behind_the_chosen_scanner(tapbank):
    state = tapbank.state()
    assert state["players"] == {}
    assert [name.partition(":")[0] for name in state["parts"]] == ["serial"]


def test_scenario_with_a_header_starts_afresh(tapbank):
    tapbank.tap("bank-3")
    tapbank.play("set starting_cash 900\\ntap bank-1\\ntap bank-2\\npress ok")
    assert [player["cash"] for player in tapbank.state()["players"].values()] == [900, 900]
"""


def example(language):
    return re.search(rf"\n\n```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_installed_fixture_serves_another_projects_tests(tmp_path):
    (tmp_path / "test_theirs.py").write_text(example("python") + MORE_TESTS)
    command = [sys.executable, "-m", "pytest", "--strict-markers", "--tapbank-via", "serial"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "3 passed" in done.stdout, done.stdout + done.stderr


def test_fixture_has_what_the_manual_lists_and_no_more(tapbank):
    listed = dict(re.findall(r"`(\w+)\((.*?)\)`", MANUAL.partition("| Method |")[2]))
    assert {name for name in dir(tapbank) if not name.startswith("_")} == listed.keys()
    listed["hold"] = "keys, seconds"  # The manual gives an example for the first.
    for name, parameters in listed.items():
        assert ", ".join(inspect.signature(getattr(tapbank, name)).parameters) == parameters


def test_each_method_of_the_fixture_is_the_step_of_its_name(tapbank):
    tapbank.place("bank-1")
    tapbank.wait(3)
    tapbank.lift("bank-1")
    tapbank.unplug()
    tapbank.tap("bank-3")
    tapbank.plug()
    tapbank.scan("TBB02")
    tapbank.press("ok")
    for _ in range(2):
        tapbank.menu("go")
        tapbank.tap("bank-2")
    tapbank.power_cut()
    tapbank.hold("ok+cancel", 5)
    assert [player["cash"] for player in tapbank.state()["players"].values()] == [1500, 1700]


def test_manuals_scenario_passes():
    with EmulatedUnit() as unit:
        unit.play(example(""))
        assert unit.state()["players"]["2"]["cash"] == 1300


def test_plugin_loads_none_of_the_firmware_until_it_is_used():
    script = "import sys, emulator.plugin; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [name for name in loaded if name.startswith("reader.")] == ["reader.errors"]


def test_play_takes_a_path_as_a_string_too(tapbank, tmp_path):
    (tmp_path / "join.txt").write_text("tap bank-1")
    tapbank.play(str(tmp_path / "join.txt"))
    tapbank.play("tap bank-2\n" + "expect phase lobby\n" * 300)
    assert list(tapbank.state()["players"]) == ["1", "2"]
