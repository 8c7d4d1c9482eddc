"""What the rig can learn of the unit, and the guard that keeps it off a family's games."""

import json
import time
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any

from emulator.rig import shell
from emulator.rig.rig_file import RigFile
from emulator.scenario_runner import StepFailed
from reader.devices.scanners import KINDS

Status = dict[str, Any]
_PAUSE_S = 0.05
_BOOT_PAUSE_S = 0.25


class NotScratch(Exception):
    """The unit is on other data. No further step may be tried, in this scenario or the next."""


class Remote:
    def __init__(self, rig: RigFile, folder: Path) -> None:
        """Commands run in `folder`, which is the rig file's."""
        self._rig, self._folder = rig, folder

    def run(self, command: str, *, stdin: str = "", extra_s: float = 0, **values: str) -> str:
        timeout_s = self._rig.limits.command_s + extra_s
        return shell.run(command, self._folder, timeout_s, stdin, data=self._rig.data, **values)

    def status(self) -> Status:
        """Of a running unit, on the scratch data."""
        text = self.run(self._rig.commands.status)
        try:
            # A login may print a greeting first.
            status: Status = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
        except (ValueError, RecursionError):
            raise StepFailed(
                f"the status command printed {text[:200]!r}, not JSON; does it have --json?"
            ) from None
        if "inputs" not in status:
            raise StepFailed("no unit is running on the data that the status command reads")
        if PurePosixPath(str(status.get("data"))) != PurePosixPath(self._rig.data):
            raise NotScratch(
                f"The unit is playing on {status.get('data')}, not on the scratch folder "
                f"{self._rig.data}. Those may be a family's games, so the rig has stopped. "
                "Mend the reset and status commands."
            )
        return status

    def until(self, holds: Callable[[Status], bool], timeout_s: float, what: str) -> Status:
        deadline_s = time.monotonic() + timeout_s
        while not holds(status := self.status()):
            if time.monotonic() > deadline_s:
                raise StepFailed(f"the unit did not {what} in {timeout_s:g} s{_faults(status)}")
            time.sleep(_PAUSE_S)
        return status

    def until_started(self, is_new: Callable[[Status], bool], what: str) -> Status:
        """Bears with a unit that cannot be reached, as it cannot while it boots."""
        timeout_s = self._rig.limits.boot_s
        deadline_s = time.monotonic() + timeout_s
        while True:
            try:
                status = self.status()
                if is_new(status):
                    return status
                reason = _faults(status)
            except StepFailed as failure:
                reason = f": {failure}"
            if time.monotonic() > deadline_s:
                raise StepFailed(f"the unit did not {what} in {timeout_s:g} s{reason}")
            time.sleep(_BOOT_PAUSE_S)


def working_scanners(status: Status) -> set[str]:
    parts = status["parts"].items()
    return {name for name, part in parts if name.startswith(tuple(KINDS)) and not part["problem"]}


def _faults(status: Status) -> str:
    parts = status["parts"].items()
    return "".join(f"\n{name}: {part['problem']}" for name, part in parts if part["problem"])
