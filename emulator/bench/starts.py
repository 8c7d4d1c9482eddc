"""From the start of the process to the first committed tap of a resumed game."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing
from functools import partial

from emulator.bench.floors import Floor
from emulator.bench.games import Saved, script
from emulator.bench.rows import Bench, Row, median_ms, p99_ms, spread, worded
from emulator.bench.taps import MOST_P99_MS, PAUSE_S, SAME_WITHIN
from emulator.bench.units import BUS_HZ, Player, Unit
from emulator.parts.pn532 import Pn532Wire
from emulator.wires import Wire
from reader.games.editions import DEFAULT_EDITION, EDITIONS

MOST_START_MS = 130.0
MOST_TIMES_FLOOR = 1.25
_EARLY_TAPS = 20
_WEB_MODULES = ("starlette.routing", "uvicorn.protocols.http.h11_impl")


def measure_starts(bench: Bench) -> Iterator[Row]:
    saved = Saved(bench.folder(), script(DEFAULT_EDITION, _EARLY_TAPS))
    yield _against_limit("start", "Start to first commit", _race_saved(bench, {"": saved})[""])
    early_s = []
    with Unit(bench.folder(), saved) as unit:
        for _ in range(bench.effort.starts):
            saved.restore(unit.firmware.data)
            unit.firmware.start()
            player = Player(unit)
            for _ in range(_EARLY_TAPS):
                player.get_set()
                time.sleep(PAUSE_S)
                early_s.append(player.commit_s())
            unit.firmware.kill()
    yield Row(
        "tap-early",
        "Scan to commit, while the web loads",
        worded(early_s),
        f"p99 < {MOST_P99_MS:g} ms",
        p99_ms(early_s) < MOST_P99_MS,
        spread(early_s),
    )


def measure_editions(bench: Bench) -> Iterator[Row]:
    others = [name for name in EDITIONS if name != DEFAULT_EDITION]
    saved = {name: Saved(bench.folder(), script(name, bench.effort.taps // 4)) for name in others}
    for name, times_s in _race_saved(bench, saved).items():
        yield _against_limit(f"start-{name}", f"Start to first commit, {name}", times_s)


def measure_growth(bench: Bench, saved: Mapping[str, Saved]) -> Iterator[Row]:
    """The first of `saved` is what the others are held against."""
    times_s = _race_saved(bench, saved)
    small, *large = saved
    for name, what in zip(("start-many-games", "start-long-game"), large, strict=True):
        ratio = median_ms(times_s[what]) / median_ms(times_s[small])
        yield Row(
            name,
            f"Start to first commit, {what}",
            f"{median_ms(times_s[what]):.0f} ms; {ratio:.2f}x plain",
            f"<= {SAME_WITHIN:g}x plain",
            ratio <= SAME_WITHIN,
            spread(times_s[what]) | {"plain_ms": median_ms(times_s[small]), "ratio": ratio},
        )


def measure_whole_unit(bench: Bench) -> Iterator[Row]:
    saved = Saved(bench.folder(), script(DEFAULT_EDITION, _EARLY_TAPS))
    with (
        Unit(bench.folder(), saved, nfc=True, bus_hz=BUS_HZ) as unit,
        closing(Pn532Wire(bench.folder(), timed=True)) as wire,
    ):
        starters: dict[str, Callable[[], float]] = {
            "floor": partial(_floor_start_s, wire, *_WEB_MODULES),
            "no web": partial(_floor_start_s, wire),
            "unit": partial(_start_s, unit),
        }
        times_s = _race(starters, bench.effort.starts)
    floor_ms, no_web_ms, unit_ms = map(median_ms, times_s.values())
    yield Row("start-floor", "Import drivers, open PN532: the floor", f"{floor_ms:.0f} ms",
              figures=spread(times_s["floor"]))  # fmt: skip
    yield Row(
        "start-whole",
        "Start to first commit, whole unit",
        f"{unit_ms:.0f} ms; {unit_ms / floor_ms:.2f}x floor",
        f"<= {MOST_TIMES_FLOOR:g}x floor",
        unit_ms <= MOST_TIMES_FLOOR * floor_ms,
        spread(times_s["unit"]) | {"floor_ms": floor_ms, "ratio": unit_ms / floor_ms},
    )
    # The firmware takes taps before its web server has loaded, so this is the harder comparison.
    yield Row(
        "start-floor-no-web",
        "That floor without the web's libraries",
        f"{no_web_ms:.0f} ms; the unit is {unit_ms / no_web_ms:.2f}x",
        figures=spread(times_s["no web"]) | {"ratio": unit_ms / no_web_ms},
    )


def _race_saved(bench: Bench, saved: Mapping[str, Saved]) -> dict[str, list[float]]:
    with ExitStack() as units:
        starters = {
            name: partial(_start_s, units.enter_context(Unit(bench.folder(), games)))
            for name, games in saved.items()
        }
        return _race(starters, bench.effort.starts)


def _race(starters: Mapping[str, Callable[[], float]], starts: int) -> dict[str, list[float]]:
    """The first round is not counted: it fills the page cache, and writes any missing bytecode."""
    rounds = [{name: start() for name, start in starters.items()} for _ in range(starts + 1)]
    return {name: [times_s[name] for times_s in rounds[1:]] for name in starters}


def _start_s(unit: Unit) -> float:
    unit.saved.restore(unit.firmware.data)
    started_s = time.monotonic()
    unit.firmware.start()
    for scan in unit.saved.script.opening:
        unit.tap_s(scan)
    taken_s = time.monotonic() - started_s
    unit.firmware.kill()
    _power_cycle(unit.wire)
    return taken_s


def _floor_start_s(wire: Pn532Wire, *modules: str) -> float:
    started_s = time.monotonic()
    with Floor("nfc_floor.py", wire.path, *modules):
        taken_s = time.monotonic() - started_s
    _power_cycle(wire)
    return taken_s


def _power_cycle(wire: Wire) -> None:
    wire.unplug()
    wire.plug()


def _against_limit(name: str, measure: str, times_s: list[float]) -> Row:
    result = f"{median_ms(times_s):.0f} ms, worst {max(times_s) * 1000:.0f}"
    met = median_ms(times_s) <= MOST_START_MS
    return Row(name, measure, result, f"<= {MOST_START_MS:g} ms", met, spread(times_s))
