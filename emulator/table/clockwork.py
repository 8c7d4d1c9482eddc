"""The thread that keeps the unit's clock in step with real time, and does one thing at a time.

The game's clock moves only here, by whole milliseconds, so a recording holds exactly the times
that the firmware saw. A job runs at the time when it arrived: on a slow machine, a short press
still is one.
"""

import queue
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from emulator.table.table import Table
from reader.games.refusal import Refusal

TICK_S = 0.05
MOST_WAITING = 200
_LONGEST_STRIDE_MS = 250
_MOST_BEHIND_S = 10.0


class Clockwork:
    def __init__(
        self, table: Table, log: Callable[[str], None], clock: Callable[[], float]
    ) -> None:
        self._table, self._log, self._clock = table, log, clock
        self._jobs: queue.SimpleQueue[tuple[float, Callable[[], Any], Future[Any]] | None]
        self._jobs = queue.SimpleQueue()
        self._caught_up_s = self._clock()
        self._thread = threading.Thread(target=self._run, name="clockwork", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return self._jobs.qsize() >= MOST_WAITING

    def submit(self, job: Callable[[], Any]) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()  # A tap counts even if its tab has closed.
        self._jobs.put((self._clock(), job, future))
        return future

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    def _run(self) -> None:
        while True:
            try:
                waiting = self._jobs.get(timeout=TICK_S)
            except queue.Empty:
                self._do(self._clock(), self._table.move_bots, None)
                continue
            if waiting is None:
                return
            self._do(*waiting)

    def _do(self, at_s: float, job: Callable[[], Any], future: Future[Any] | None) -> None:
        results: list[Any] = []
        try:
            self._catch_up(at_s)
            self._table.attempt(lambda: results.append(job()))
        except Exception as error:
            if future is not None:
                future.set_exception(error)
            if not isinstance(error, Refusal):
                self._log(traceback.format_exc())
            if future is None:
                self._table.set_bots(on=False)
        else:
            if future is not None:
                future.set_result(results[0] if results else None)

    def _catch_up(self, now_s: float) -> None:
        # After Ctrl-Z, the time that the process stood still is not made up for.
        self._caught_up_s = max(self._caught_up_s, now_s - _MOST_BEHIND_S)
        while (ms := min(int((now_s - self._caught_up_s) * 1000), _LONGEST_STRIDE_MS)) > 0:
            self._caught_up_s += ms / 1000
            self._table.attempt(partial(self._table.pass_time, ms))
