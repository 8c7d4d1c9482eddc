"""Real drivers under the real supervisor, with their events in a queue for a test to read."""

import queue
import time

from reader.devices.part import Wiring
from reader.devices.supervisor import Supervisor

PATIENCE_S = 30


class Supervised:
    def __init__(self, **limits):
        self.events = queue.Queue()
        self.enrolled = set()
        self.asleep = False
        self.wiring = Wiring(self.events.put, self.enrolled.__contains__, lambda: self.asleep)
        self.supervisor = Supervisor(self.events.put, **limits)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.supervisor.stop()

    def next(self, kind):
        """The very next event, which must be of this kind."""
        event = self.events.get(timeout=PATIENCE_S)
        assert isinstance(event, kind), event
        return event


class NfcBench(Supervised):
    """A subclass's `start` sets `reader`."""

    def __init__(self, wire, **limits):
        super().__init__(**limits)
        self.wire = wire

    def write(self, uid, text="TBB01", overwrite=False):
        outcomes = queue.Queue()
        self.reader.write_text(uid, text, overwrite=overwrite, done=outcomes.put)
        return outcomes.get(timeout=PATIENCE_S)


def until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
