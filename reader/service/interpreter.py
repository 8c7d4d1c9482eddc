"""Settings of Python itself, for a process that is the firmware and nothing else."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# A tap takes the interpreter from a busy thread several times, and by default waits 5 ms for each.
_SWITCH_INTERVAL_S = 0.0002


@contextmanager
def starting() -> Iterator[None]:
    """What a start makes lives to the end, so no collection looks at it, now or later."""
    sys.setswitchinterval(_SWITCH_INTERVAL_S)
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
