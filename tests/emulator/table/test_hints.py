import pytest

from emulator.table.hints import hint
from emulator.unit import EmulatedUnit
from reader.games.editions import EDITIONS


@pytest.mark.parametrize("edition", EDITIONS)
def test_following_the_hints_plays_a_game(edition):
    with EmulatedUnit(edition=edition) as unit:
        for _ in range(150):
            before = unit.state()
            advice = unit.service.ask(lambda: hint(unit.service.panel))
            assert unit.state() == before
            if advice.card:
                unit.tap(advice.card)
            else:
                unit.press(advice.key)
            # In a list, only the player knows what is true.
            if before["prompt"] != "choice":
                assert unit.state()["sound"] == "accepted", (advice, unit.lines[-1])
        assert unit.state()["seq"] > 10 or unit.state()["game"] > 1
