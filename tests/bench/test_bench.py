"""The benchmark runs to its end and gives figures. Whether they meet a target is not a test."""

import json
import subprocess
import sys

import pytest

from emulator.bench.rows import median_ms, p99_ms
from emulator.bench.run import GROUPS

BENCH = [sys.executable, "-c", "from emulator.cli.main import main; main()", "bench", "--quick"]


@pytest.mark.parametrize("group", GROUPS)
def test_each_group_gives_its_figures_and_an_exit_status_to_match(group):
    result = subprocess.run(
        [*BENCH, "--json", "--only", group], capture_output=True, text=True, check=False
    )
    assert result.stdout, result.stderr
    rows = json.loads(result.stdout)["rows"]
    assert rows and all(row["figures"] for row in rows)
    assert all((row["met"] is None) == (not row["target"]) for row in rows)
    assert result.returncode == any(row["met"] is False for row in rows)


def test_the_median_and_the_99th_of_a_hundred():
    times_s = [n / 1000 for n in range(100, 0, -1)]
    assert (median_ms(times_s), p99_ms(times_s)) == pytest.approx((50.5, 99))
