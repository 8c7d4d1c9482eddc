"""What pytest does differently under `--rig`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from emulator.rig.remote import NotScratch, Remote
from emulator.rig.rig_file import load_rig_file
from emulator.rig.unit import RigUnit
from emulator.scenario import Scenario, load_scenario
from emulator.scenario_runner import ScenarioFailed, StepFailed
from reader.errors import BadInput


class RigSession:
    def __init__(self, path: Path) -> None:
        self._rig = load_rig_file(path)
        self._folder = path.absolute().parent
        self._has_touched_unit = False

    def play(self, scenario: Scenario) -> None:
        unit = RigUnit(self._rig, self._folder)
        try:
            unit.play(scenario)
        finally:
            self._has_touched_unit |= unit.has_touched_unit

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        return True if collection_path.suffix == ".py" else None

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.File | None:
        """Any .txt file that is named, and those under a folder called `scenarios`."""
        wanted = parent.session.isinitpath(file_path) or "scenarios" in file_path.parts
        if wanted and file_path.suffix.lower() == ".txt":
            return ScenarioFile.from_parent(parent, path=file_path)
        return None

    def pytest_collection_modifyitems(
        self, config: pytest.Config, items: list[pytest.Item]
    ) -> None:
        others = [item for item in items if not isinstance(item, ScenarioItem)]
        items[:] = [item for item in items if isinstance(item, ScenarioItem)]
        config.hook.pytest_deselected(items=others)
        if config.pluginmanager.hasplugin("timeout"):
            for item in items:  # A person takes as long as they take; each step has its own limit.
                item.add_marker(pytest.mark.timeout(0))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if not self._has_touched_unit:
            return
        terminal = session.config.get_terminal_writer()
        if not self._rig.commands.restore:
            terminal.line(f"\nThe unit may still be on {self._rig.data}. Put it back by hand.")
            return
        try:
            Remote(self._rig, self._folder).run(self._rig.commands.restore)
        except StepFailed as failure:
            terminal.line(f"\nThe unit is still on its scratch data: {failure}", red=True)
            session.exitstatus = pytest.ExitCode.TESTS_FAILED


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            scenario = load_scenario(self.path)
        except BadInput as error:
            raise self.CollectError(str(error)) from None
        yield ScenarioItem.from_parent(self, name="rig", scenario=scenario)


class ScenarioItem(pytest.Item):
    def __init__(self, *, scenario: Scenario, **node: Any) -> None:
        super().__init__(**node)
        self._scenario = scenario

    def runtest(self) -> None:
        rig = self.config.pluginmanager.get_plugin("tapbank-rig-session")
        assert isinstance(rig, RigSession)
        try:
            rig.play(self._scenario)
        except NotScratch:
            self.session.shouldfail = "the unit is not on its scratch data"
            raise

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, ScenarioFailed | StepFailed | NotScratch):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.path.name
