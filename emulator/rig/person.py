"""Whoever sits at the rig, reached through the terminal itself, which pytest does not capture."""

import contextlib
import os
import select
import termios
from collections.abc import Iterator

from emulator.scenario_runner import StepFailed


class Person:
    def __init__(self, patience_s: float, terminal: str = "/dev/tty") -> None:
        self._patience_s = patience_s
        self._terminal = terminal

    def tell(self, task: str, instead: str) -> None:
        """For a task that the unit will show to be done. `instead` is what would automate it."""
        with self._opened(instead) as fd:
            os.write(fd, f"\n>>> {task}\n".encode())

    def ask(self, task: str, instead: str) -> None:
        """Returns when they say that it is done."""
        with self._opened(instead) as fd:
            termios.tcflush(fd, termios.TCIFLUSH)  # An Enter from earlier answers nothing.
            os.write(fd, f"\n>>> {task}\n    Then press Enter, or type no if you cannot: ".encode())
            if not select.select([fd], [], [], self._patience_s)[0]:
                raise StepFailed(f"nobody answered in {self._patience_s:g} s")
            answer = os.read(fd, 1024).decode(errors="replace")
        if not answer or answer.strip().lower() not in ("", "y", "yes", "ok", "done"):
            raise StepFailed("the person at the rig could not do this step")

    @contextlib.contextmanager
    def _opened(self, instead: str) -> Iterator[int]:
        try:
            fd = os.open(self._terminal, os.O_RDWR | os.O_NOCTTY)
        except OSError:
            raise StepFailed(
                "the rig cannot perform this step: there is no terminal on which to ask a person. "
                f"Run it from one, or set {instead} in the rig file."
            ) from None
        try:
            yield fd
        finally:
            os.close(fd)
