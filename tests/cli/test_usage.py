"""What the commands say to somebody who is finding their way."""

import pytest
from click.testing import CliRunner

from emulator.unit import EmulatedUnit
from reader.cli.main import main


@pytest.mark.parametrize("group", [[], ["cards"], ["pack"]])
def test_no_commands_summary_is_cut_short(group):
    listed = CliRunner().invoke(main, [*group, "--help"]).output.partition("Commands:")[2]
    assert listed
    assert "..." not in listed


@pytest.mark.parametrize("game", [0, -1, 2, 10**30])
def test_exporting_a_game_that_is_not_there_says_how_many_there_are(game, tmp_path):
    with EmulatedUnit(data=tmp_path) as unit:
        unit.tap("bank-1")
    result = CliRunner().invoke(main, ["export", f"--game={game}", f"--data={tmp_path}"])
    assert result.exit_code == 2
    assert f"There is no game {game}: {tmp_path} holds 1." in result.output
