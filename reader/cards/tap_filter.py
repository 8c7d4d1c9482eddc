"""Turns sightings into taps, for every scanner: one tap counts once.

A *tracked* scanner (NFC) says when a card has gone. Its card is one tap for as long as it stays,
and a short gap is a flicker at the field's edge. An *untracked* scanner (barcode) only repeats the
code, so a tap ends when the repeats stop or another card is tapped. Sightings are kept by code,
not by scanner, so two scanners that see one card give one tap.
"""

FLICKER_S = 0.38
"""Longer than two missed beats of a flicker, shorter than half a second seen through polling."""
REPEAT_S = 1.0
KEY_REPEAT_S = 0.4
MAX_CODES = 64

_BURST_S = 0.05
"""Repeats closer than this are one read sent twice, and no sign that the card is lying there."""


class _Trace:
    """What is known of one code since it was last tapped."""

    __slots__ = ("beat_s", "holders", "last_s", "part", "suspended_by", "window_s")

    def __init__(self, part: str, now_s: float) -> None:
        self.part = part
        self.last_s = now_s
        self.window_s = 0.0
        self.holders: set[str] = set()
        """The tracked scanners that it lies on."""
        self.suspended_by: set[str] = set()
        """The scanners that failed while it lay there. Time stands still until they work."""
        self.beat_s: float | None = None
        """How often an untracked scanner repeats it; None until it has."""


class TapFilter:
    def __init__(self) -> None:
        self._traces: dict[str, _Trace] = {}
        self._latest_tap = ""

    def seen(
        self,
        part: str,
        code: str,
        now_s: float,
        *,
        tracked: bool = False,
        resting: bool = False,
        key_card: bool = False,
    ) -> bool:
        """Notes a sighting, and says whether it is a new tap."""
        trace = self._traces.pop(code, None)
        if trace is None or not self._continues(trace, part, code, now_s, tracked):
            trace, is_tap = _Trace(part, now_s), not resting
        else:
            is_tap = False
            if not tracked and now_s - trace.last_s >= _BURST_S:
                trace.beat_s = now_s - trace.last_s
        trace.part, trace.last_s = part, now_s
        trace.suspended_by.discard(part)
        if tracked:
            trace.holders.add(part)
            trace.window_s = FLICKER_S
        else:
            trace.window_s = KEY_REPEAT_S if key_card else REPEAT_S
        self._remember(code, trace)
        if is_tap:
            self._latest_tap = code
        return is_tap

    def gone(self, part: str, code: str, now_s: float) -> None:
        trace = self._traces.get(code)
        if trace is not None and part in trace.holders:
            trace.holders.remove(part)
            trace.last_s = now_s

    def fault(self, part: str, now_s: float) -> None:
        """A fault is not a removal: what lay on the scanner may well lie there still."""
        for trace in self._traces.values():
            repeating = trace.beat_s is not None and now_s - trace.last_s <= trace.window_s
            if part in trace.holders or (trace.part == part and repeating):
                trace.holders.discard(part)
                trace.suspended_by.add(part)

    def working(self, part: str, now_s: float) -> None:
        """A card that the scanner does not see again straight away was taken during the fault."""
        for trace in self._traces.values():
            if part in trace.suspended_by:
                trace.suspended_by.remove(part)
                trace.last_s = now_s

    def in_view(self) -> tuple[str, ...]:
        """The codes that lie on a working tracked scanner, the newest last."""
        return tuple(code for code, trace in self._traces.items() if trace.holders)

    def _continues(self, trace: _Trace, part: str, code: str, now_s: float, tracked: bool) -> bool:
        if trace.holders or part in trace.suspended_by:
            return True
        gap_s = now_s - trace.last_s
        if gap_s > trace.window_s:
            return False
        if tracked or code == self._latest_tap:
            return True
        # Another card came in between. A hand did that, unless this card was already lying
        # there and has kept its beat: then the scanner is alternating between the two.
        return trace.beat_s is not None and gap_s <= max(3 * trace.beat_s, FLICKER_S)

    def _remember(self, code: str, trace: _Trace) -> None:
        traces = self._traces
        if len(traces) >= MAX_CODES:
            lifted = (old for old, its in traces.items() if not (its.holders or its.suspended_by))
            del traces[next(lifted, next(iter(traces)))]
        traces[code] = trace
