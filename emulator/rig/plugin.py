"""`pytest --rig FILE`: collects scenario files in place of tests, and plays them on a real unit.

It loads into every pytest run, so the rig is imported only on use.
"""

from pathlib import Path

import pytest

from reader.errors import BadInput


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("tapbank").addoption(
        "--rig",
        type=Path,
        metavar="FILE",
        help="play the scenario files on the unit that this rig file describes",
    )


def pytest_configure(config: pytest.Config) -> None:
    if (path := config.getoption("--rig")) is None:
        return
    from emulator.rig.session import RigSession

    try:
        if config.getoption("numprocesses", None):
            raise BadInput("--rig has one unit, which plays one scenario at a time; leave out -n")
        config.pluginmanager.register(RigSession(path), "tapbank-rig-session")
    except BadInput as error:
        pytest.exit(str(error), returncode=2)
