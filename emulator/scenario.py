"""Scenario files: one step a line. The whole file is checked before any of it is played."""

import json
import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from msgspec import Struct

from emulator.disk import DISK_STATES
from reader.errors import BadInput
from reader.files.text import read_text
from reader.games.cards import CARD_BY_CODE, CARD_BY_NAME, KEYS, KINDS, Key
from reader.games.editions import DEFAULT_EDITION, EDITIONS, edition_class
from reader.games.switches import BadSwitch, parse_switches, spell

MAX_BYTES = 4_000_000
MAX_STEPS = 100_000
MAX_LINE_CHARS = 1000
MAX_CODE_CHARS = 200
MAX_SECONDS = 86_400
MAX_SEED = 10**20 - 1

_BEFORE_COMMENT = re.compile(r'(?:"[^"]*"|[^#])*')
_SECONDS = re.compile(r"(\d+(?:\.\d*)?|\.\d+|\d+,\d\d?) ?(?:s|secs?|seconds?)?", re.ASCII)
_GROUPED_NUMBER = re.compile(r"-?\d{1,3}(,\d{3})+", re.ASCII)
# What word processors put in place of quotes and hyphens.
_PLAIN = str.maketrans("\u201c\u201d\u2018\u2019\u2010\u2011\u2013\u2212", "\"\"''----", "\u200b")


class Step(Struct, frozen=True):
    """`Step("hold", (("ok", "cancel"), 5.0))`: the arguments of the unit's method of that name."""

    verb: str
    arguments: tuple[Any, ...] = ()
    line: int = 0

    def __str__(self) -> str:
        """As a line that `parse_scenario` reads back."""
        match self.verb, self.arguments:
            case "hold", (keys, seconds):
                return f"hold {'+'.join(keys)} {_spell_seconds(seconds)}"
            case "wait" | "clock-jump", (seconds,):
                return f"{self.verb} {_spell_seconds(seconds)}"
            case "scan", (code,):
                return f"scan {_quote(code)}"
            case "expect", ("screen" | "sound" as path, text):
                return f"expect {path} {_quote(text)}"
            case "expect", (path, value):
                return f"expect {path} {json.dumps(value, ensure_ascii=False)}"
        return " ".join((self.verb, *self.arguments))


class Scenario(Struct, frozen=True):
    steps: tuple[Step, ...]
    edition: str = DEFAULT_EDITION
    switches: Mapping[str, Any] = {}
    source: str = "scenario"
    has_header: bool = False
    """It has an `edition`, a `set` or a `seed` line of its own."""
    seed: int = 0

    def __str__(self) -> str:
        """As the text of a file that replays."""
        switches = (f"set {name} {_spell_switch(value)}" for name, value in self.switches.items())
        seed = [f"seed {self.seed}"] if self.seed else []
        lines = (f"edition {self.edition}", *seed, *switches, *map(str, self.steps))
        return "\n".join(lines) + "\n"


def load_scenario(path: Path) -> Scenario:
    return parse_scenario(read_text(path, MAX_BYTES), str(path))


def parse_scenario(text: str, source: str = "scenario") -> Scenario:
    """Raises `BadInput`, naming the source and the line."""
    steps: list[Step] = []
    header: dict[str, Step] = {}
    resting: set[str] = set()
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if (step := _parse_line(line, number)) is None:
                continue
            if step.verb in ("edition", "set", "seed"):
                _add_to_header(header, step, too_late=bool(steps))
                continue
            if len(steps) == MAX_STEPS:
                raise ValueError(f"a scenario has at most {MAX_STEPS:,} steps; split this one")
            _follow_cards(resting, step)
            steps.append(step)
        except ValueError as error:
            raise BadInput(f"{source}:{number}: {error}") from None
    if not steps:
        raise BadInput(f"{source}: it has no steps. Write one on each line, such as: tap bank-1")
    has_header = bool(header)
    edition = header.pop(" edition").arguments[0] if " edition" in header else DEFAULT_EDITION
    seed = header.pop(" seed").arguments[0] if " seed" in header else 0
    switches = {name: step.arguments[1] for name, step in header.items()}
    try:
        if switches:
            parse_switches(edition_class(edition).switches_type, switches)
    except BadSwitch as error:
        raise BadInput(f"{source}:{header[error.name].line}: {error}") from None
    return Scenario(tuple(steps), edition, switches, source, has_header, seed)


def card_name(written: str) -> str:
    """The name of a card, from its name or its printed code."""
    word = re.sub(r"[ _-]+0*", "-", written.strip().lower())
    if card := CARD_BY_NAME.get(word) or CARD_BY_CODE.get(word.upper()):
        return card.name
    kind = next(iter(get_close_matches(word.partition("-")[0], KINDS, 1)), None)
    if kind == "key":
        known = ", ".join(f"key-{key}" for key in KEYS)
    elif kind:
        known = f"{kind}-1 to {kind}-{KINDS[kind][1]}"
    else:
        known = "a name such as bank-1, property-22 or event-3, or `scan CODE` for any other code"
    raise ValueError(f"there is no card {written!r}; use {known}")


def key_name(written: str) -> Key:
    for key in KEYS:
        if key == written.strip().lower():
            return key
    raise ValueError(f"there is no key {written!r}; use {', '.join(KEYS)}")


def _parse_line(line: str, number: int) -> Step | None:
    if len(line) > MAX_LINE_CHARS:
        raise ValueError(f"a line has at most {MAX_LINE_CHARS:,} characters; shorten this one")
    content = _BEFORE_COMMENT.match(line.translate(_PLAIN))
    if not content or not (words := content[0].split()):
        return None
    verb, rest = words[0].lower(), " ".join(words[1:])
    if verb not in _VERBS:
        close = get_close_matches(verb, _VERBS, 1)
        way_out = f"did you mean {close[0]}?" if close else f"use {', '.join(_VERBS)}"
        raise ValueError(f"there is no step {words[0]!r}; {way_out} (A comment starts with #.)")
    usage, parse = _VERBS[verb]
    if len(words) <= len(usage.split()) or (rest and not usage):
        raise ValueError(f"write this step as: {verb} {usage}".strip())
    return Step(verb, parse(rest), number)


def _add_to_header(header: dict[str, Step], step: Step, *, too_late: bool) -> None:
    if too_late:
        raise ValueError(f"`{step.verb}` must come before every other step; move it to the top")
    # No switch's name has a space in it.
    earlier = header.setdefault(step.arguments[0] if step.verb == "set" else f" {step.verb}", step)
    if earlier.arguments != step.arguments:
        raise ValueError(f"this contradicts line {earlier.line}; keep one of the two")


def _follow_cards(resting: set[str], step: Step) -> None:
    if step.verb == "place":
        resting.add(step.arguments[0])
    elif step.verb == "lift":
        if step.arguments[0] not in resting:
            raise ValueError(f"{step.arguments[0]} is not on the reader; `place` it first")
        resting.remove(step.arguments[0])


def _edition(rest: str) -> tuple[str]:
    name = re.sub(r"[ _]", "-", rest.lower())
    if name not in EDITIONS:
        raise ValueError(f"there is no edition {rest!r}; use {', '.join(EDITIONS)}")
    return (name,)


def _set(rest: str) -> tuple[str, str]:
    name, _, value = rest.lower().partition(" ")
    return name.replace("-", "_"), value.removeprefix("= ")


def _seed(rest: str) -> tuple[int]:
    if not (rest.isascii() and rest.isdigit() and int(rest) <= MAX_SEED):
        raise ValueError(f"{rest!r} is no seed; write a whole number of up to 20 digits")
    return (int(rest),)


def _scan(rest: str) -> tuple[str]:
    code = _unquote(rest)
    if not (code.strip() and code.isprintable() and len(code.encode()) <= MAX_CODE_CHARS):
        raise ValueError(f"a code is 1 to {MAX_CODE_CHARS} printable characters")
    return (code,)


def _hold(rest: str) -> tuple[tuple[Key, ...], float]:
    written, _, seconds = re.sub(r" ?\+ ?", "+", rest).partition(" ")
    keys = tuple(dict.fromkeys(map(key_name, written.split("+"))))
    return keys, _seconds(seconds)


def _seconds(written: str) -> float:
    found = _SECONDS.fullmatch(written.lower())
    if not found or (seconds := float(found[1].replace(",", "."))) > MAX_SECONDS:
        raise ValueError(f"{written!r} is no time; write seconds from 0 to {MAX_SECONDS}, like 2.5")
    return seconds


def _jump(rest: str) -> tuple[float]:
    if not re.fullmatch(r"[+-]?\d{1,10}", rest, re.ASCII):
        raise ValueError(f"{rest!r} is no jump; write seconds in up to 10 digits, like -3600")
    return (float(rest),)


def _disk(rest: str) -> tuple[str]:
    state = re.sub(r"[ _]", "-", rest.lower())
    if state not in DISK_STATES:
        raise ValueError(f"a disk cannot be {rest!r}; use {', '.join(DISK_STATES)}")
    return (state,)


def _expect(rest: str) -> tuple[str, Any]:
    path, _, written = rest.partition(" ")
    path = path.lower()
    if path == "screen":
        if not (text := _unquote(written).strip()):
            raise ValueError("write this step as: expect screen TEXT")
        return path, text
    if path == "sound":
        if (sound := _unquote(written).lower()) not in ("accepted", "refused"):
            raise ValueError(f"there is no sound {written!r}; use accepted or refused")
        return path, sound
    if "" in path.split("."):
        raise ValueError(f"{path!r} is no path; write one like players.1.cash")
    return path, _value(written)


def _value(written: str) -> Any:
    if _GROUPED_NUMBER.fullmatch(written):
        return int(written.replace(",", ""))
    for spelling in (written, written.lower()):
        try:
            return json.loads(spelling)
        except (ValueError, RecursionError):
            continue
    if written[0] in '[{"':
        raise ValueError(f'{written} is not JSON; write a value like 1500, null, [1, 2] or "Car"')
    return written


def _unquote(written: str) -> str:
    return written[1:-1] if len(written) > 1 and written[0] == written[-1] == '"' else written


def _quote(text: str) -> str:
    """Bare, unless it would then lose its spaces, its own quotes or what follows a #."""
    is_safe = _BEFORE_COMMENT.findall(text)[0] == text == _unquote(text).strip()
    return text if is_safe else f'"{text}"'


def _spell_seconds(seconds: float) -> str:
    return f"{seconds:.6f}".rstrip("0").rstrip(".")


def _spell_switch(value: Any) -> str:
    return json.dumps(value) if isinstance(value, dict) else spell(value)


_VERBS: dict[str, tuple[str, Callable[[str], tuple[Any, ...]]]] = {
    "edition": ("NAME", _edition),
    "set": ("SWITCH VALUE", _set),
    "seed": ("NUMBER", _seed),
    "tap": ("CARD", lambda rest: (card_name(rest),)),
    "place": ("CARD", lambda rest: (card_name(rest),)),
    "lift": ("CARD", lambda rest: (card_name(rest),)),
    "scan": ("CODE", _scan),
    "press": ("KEY", lambda rest: (key_name(rest),)),
    "hold": ("KEY[+KEY] SECONDS", _hold),
    "menu": ("ITEM", lambda rest: (rest.lower().replace(" ", "-"),)),
    "wait": ("SECONDS", lambda rest: (_seconds(rest),)),
    "power-cut": ("", lambda _: ()),
    "unplug": ("", lambda _: ()),
    "plug": ("", lambda _: ()),
    "noise": ("", lambda _: ()),
    "disk": ("|".join(DISK_STATES), _disk),
    "clock-jump": ("SECONDS", _jump),
    "expect": ("PATH VALUE", _expect),
}
