"""A clock that moves only when it is told to."""


class ManualClock:
    def __init__(self) -> None:
        # Whole microseconds, so that ten steps of 0.1 s make exactly a second.
        self._now_us = 0

    def __call__(self) -> float:
        return self._now_us / 1e6

    def advance(self, seconds: float) -> None:
        self._now_us += round(seconds * 1e6)
