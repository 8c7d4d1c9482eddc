"""Makes a scenario file of a recording, and plays it before handing it over."""

from collections.abc import Iterator, Sequence
from typing import Any

from emulator.scenario import Step, parse_scenario
from emulator.scenario_runner import ScenarioFailed, StepFailed, expect, play
from emulator.unit import EmulatedUnit
from reader.games.journal import Match
from reader.games.status import game_status

_HEADING = "# Saved from the emulated table. Replay it with: tapbank-emulator play FILE"
_DIFFERENT = (
    "# At the table these held too, but the steps above end otherwise: a scenario cannot do",
    "# all that phones do, nor go back to other games or use cards enrolled before this one.",
)


def scenario_text(lines: Sequence[str], match: Match) -> str:
    """It always passes: what the replay does not reach is left in as a comment."""
    scenario = parse_scenario("\n".join((*lines, "wait 0")))
    with EmulatedUnit(
        edition=scenario.edition, switches=scenario.switches, seed=scenario.seed
    ) as unit:
        try:
            play(scenario, unit)
            replayed = unit.state()
        except (ScenarioFailed, StepFailed) as failure:
            # A replay that switches the unit off, or crashes it, is worth having all the same.
            report = (f"# {line}" for line in str(failure).splitlines())
            return "\n".join((_HEADING, "# Its replay stops with:", *report, *lines, ""))
    checks = list(_checks(game_status(match)))
    held = [str(check) for check in checks if _holds(check, replayed)]
    missed = [f"# {check}" for check in checks if not _holds(check, replayed)]
    ending = (*held, *(("", *_DIFFERENT, *missed) if missed else ()))
    return "\n".join((_HEADING, *lines, "", *ending, ""))


def _checks(status: dict[str, Any]) -> Iterator[Step]:
    wanted = {name: status[name] for name in ("edition", "phase", "winners", "debt")}
    for number, player in status["players"].items():
        wanted |= {f"players.{number}.{name}": player[name] for name in ("cash", "worth")}
    for number, deed in status["properties"].items():
        if deed["owner"] is not None:
            wanted |= {f"properties.{number}.{name}": deed[name] for name in ("owner", "level")}
    return (Step("expect", pair) for pair in wanted.items())


def _holds(check: Step, state: dict[str, Any]) -> bool:
    try:
        expect(state, *check.arguments)
    except StepFailed:
        return False
    return True
