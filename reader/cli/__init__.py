"""The tapbank command."""

import sys
from types import TracebackType

_report = sys.excepthook


def _report_unless_interrupted(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    if not issubclass(kind, KeyboardInterrupt):
        _report(kind, error, trace)


# Here, before anything slow: a Pi imports for a second or two before a command can catch Ctrl-C.
sys.excepthook = _report_unless_interrupted
