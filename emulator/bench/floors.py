"""Runs a floor: a bare script that the firmware is held against."""

import subprocess
import sys
import time
from pathlib import Path
from typing import Self

from emulator.bench.rows import BenchError
from emulator.bench.units import ENVIRONMENT
from emulator.parts.serial_scanner import SerialWire


class Floor:
    """As a context manager it starts, says `ready`, and ends."""

    def __init__(self, script: str, *arguments: Path | str) -> None:
        self._script = Path(__file__).with_name(script)
        self._arguments = arguments

    def __enter__(self) -> Self:
        self._process = subprocess.Popen(
            [sys.executable, "-P", self._script, *self._arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            bufsize=0,
            env=ENVIRONMENT,
        )
        try:
            self.await_line()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        with self._process:
            self._process.kill()

    def await_line(self) -> None:
        assert self._process.stdout is not None
        if not self._process.stdout.read(4096):
            raise BenchError(f"the floor {self._script.name} ended early")


class TapFloor(Floor):
    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self._wire = SerialWire(folder)
        super().__init__("tap_floor.py", self._wire.path, folder / "floor.db")

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        self._wire.close()

    def get_set(self) -> None:
        """Every scan of a floor's is a commit."""

    def commit_s(self) -> float:
        sent_s = time.monotonic()
        self._wire.place("TBB01")
        self.await_line()
        return time.monotonic() - sent_s
