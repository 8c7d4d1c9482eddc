"""Tells presses from holds and chords, given each key's edges."""

from reader.games.cards import Key

PRESS_LIMIT_S = 1.0
HOLD_S = 5.0
FRAME_S = 0.1
UNDO: frozenset[Key] = frozenset(("ok", "cancel"))
NEW_GAME: frozenset[Key] = frozenset(("cancel",))


class Holds:
    def __init__(self) -> None:
        self.down: frozenset[Key] = frozenset()
        self.since_s: float | None = None
        """When the keys now down began their hold; None if they can no longer act."""
        self._chorded = self._spent = False

    def move(self, key: Key, down: bool, now_s: float) -> bool:
        """Returns whether this edge completes a press of the key."""
        if down == (key in self.down):
            return False
        brief = self.since_s is not None and now_s - self.since_s < PRESS_LIMIT_S
        pressed = brief and not down and not self._chorded
        self.down ^= {key}
        if not self.down:
            self._chorded = self._spent = False
        self._chorded |= len(self.down) > 1
        # What is left of a chord never acts, so a slipped undo cannot start a new game.
        self.since_s = now_s if down and not self._spent else None
        return pressed

    def completed(self, now_s: float) -> frozenset[Key] | None:
        """The keys of a hold that has lasted long enough, once."""
        if self.since_s is None or now_s < self.since_s + HOLD_S:
            return None
        self.since_s, self._spent = None, True
        return self.down

    def next_change_s(self, now_s: float) -> float:
        """When the bar next moves, or the hold completes."""
        if self.since_s is None:
            return float("inf")
        return min(now_s + FRAME_S, self.since_s + HOLD_S)

    def progress(self, now_s: float) -> float | None:
        """From 0 to 1, once it is too late for a press."""
        if self.since_s is None or (now_s - self.since_s < PRESS_LIMIT_S and not self._chorded):
            return None
        return min(1.0, (now_s - self.since_s) / HOLD_S)
