"""Fits what people wrote to a struct: forgives case, and words the first thing that misfits."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

import msgspec
from msgspec import inspect

from reader.files.toml import Place
from reader.files.toml_lines import fold

_TRUTH = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
_LISTS = (inspect.CollectionType, inspect.TupleType)
_PATH_PART = re.compile(r"\.([^.\[]+)|\[(\d+)\]")


class Misfit(Exception):
    def __init__(self, place: Place, problem: str) -> None:
        super().__init__(problem)
        self.place = place
        self.problem = problem


def fit(data: dict[str, Any], kind: type) -> dict[str, Any]:
    """The data as `msgspec.convert` accepts it for this struct, or `Misfit`."""
    fitted: dict[str, Any] = _fit(data, inspect.type_info(kind), ())
    return fitted


def suggest(word: str, known: Iterable[str]) -> str:
    """The way out of an unknown word."""
    by_fold = {fold(name): name for name in known}
    if close := get_close_matches(fold(word[:60]), by_fold, n=1):
        return f"Did you mean `{by_fold[close[0]]}`?"
    return f"Use one of: {', '.join(by_fold.values())}."


def _fit(value: Any, kind: inspect.Type, place: Place) -> Any:
    match kind:
        case inspect.Metadata():
            return _fit(value, kind.type, place)
        case inspect.UnionType():
            return _fit_union(value, kind, place)
        case inspect.StructType() if isinstance(value, dict):
            return _fit_struct(value, kind, place)
        case inspect.StructType(array_like=True) if isinstance(value, list):
            return _checked(value, kind, place)
        case inspect.DictType() if isinstance(value, dict):
            _check_length(value, kind, place)
            return _fit_table(value, kind, place)
        case inspect.CollectionType() if isinstance(value, list):
            _check_length(value, kind, place)
            return [_fit(item, kind.item_type, (*place, i)) for i, item in enumerate(value)]
        case inspect.TupleType(item_types=kinds) if isinstance(value, list):
            if len(value) != len(kinds):
                raise Misfit(place, f"there are {len(value)} values. Give exactly {len(kinds)}")
            return [_fit(item, kinds[i], (*place, i)) for i, item in enumerate(value)]
    fitted = _fit_scalar(value, kind)
    if fitted is None:
        raise Misfit(place, f"it cannot be {_show(value)}. {_way_out(value, kind)}")
    return fitted


def _fit_scalar(value: Any, kind: inspect.Type) -> Any:
    """The value, or None if it misfits: TOML has no null."""
    match kind:
        case inspect.BoolType():
            return value if isinstance(value, bool) else _TRUTH.get(_word(value))
        case inspect.IntType() | inspect.FloatType():
            if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,12}", value.strip()):
                value = int(value)
            whole = isinstance(kind, inspect.IntType)
            # 1.000 may be a thousand, so a fraction is never taken for a whole number.
            number = type(value) is int or (type(value) is float and not whole)
            return value if number and _in_range(value, kind) else None
        case inspect.StrType():
            fits = isinstance(value, str) and _length_fits(len(value), kind)
            return value if fits and re.search(kind.pattern or "", value) else None
        case inspect.LiteralType() | inspect.EnumType():
            return next((known for known in _words(kind) if _word(known) == _word(value)), None)
        case inspect.StructType() | inspect.DictType() | inspect.NoneType():
            return None
    return None if isinstance(kind, _LISTS) else value


def _fit_union(value: Any, kind: inspect.UnionType, place: Place) -> Any:
    members = [member for member in kind.types if not isinstance(member, inspect.NoneType)]
    tagged = {str(m.tag): m for m in members if isinstance(m, inspect.StructType) and m.tag}
    if len(tagged) > 1 and isinstance(value, dict):
        field = str(next(iter(tagged.values())).tag_field)
        tag = next((str(item) for key, item in value.items() if fold(key) == fold(field)), "")
        members = [member for name, member in tagged.items() if fold(name) == fold(tag)]
        if not members:
            raise Misfit((*place, field), f"it cannot be {_show(tag)}. {suggest(tag, tagged)}")
    if any(type(value) is type(_fit_scalar(value, member)) for member in members):
        members.sort(key=lambda member: type(value) is not type(_fit_scalar(value, member)))
    misfits = []
    for member in members:
        try:
            return _fit(value, member, place)
        except Misfit as misfit:
            misfits.append(misfit)
    raise max(misfits, key=lambda misfit: len(misfit.place))


def _fit_struct(value: dict[str, Any], kind: inspect.StructType, place: Place) -> Any:
    fields = {fold(field.encode_name): field for field in kind.fields}
    fitted = {}
    for key, item in value.items():
        if kind.tag_field and fold(key) == fold(kind.tag_field):
            fitted[kind.tag_field] = kind.tag if _word(item) == _word(kind.tag) else item
        elif field := fields.get(fold(key)):
            if field.encode_name in fitted:
                raise Misfit((*place, key), "this key is set twice. Keep one of the two")
            fitted[field.encode_name] = _fit(item, field.type, (*place, key))
        elif kind.forbid_unknown_fields:
            way_out = suggest(key, (field.encode_name for field in kind.fields))
            raise Misfit((*place, key), f"there is no such key here. {way_out}")
    for field in kind.fields:
        if field.required and field.encode_name not in fitted:
            problem = f"`{field.encode_name}` is missing. Add it, as {_wanted(field.type)}"
            raise Misfit(place, problem)
    return _checked(fitted, kind, place)


def _fit_table(value: dict[str, Any], kind: inspect.DictType, place: Place) -> dict[Any, Any]:
    fitted = {}
    for key, item in value.items():
        name = _fit(key, kind.key_type, (*place, key))
        if name in fitted:
            raise Misfit((*place, key), "this key is set twice. Keep one of the two")
        fitted[name] = _fit(item, kind.value_type, (*place, key))
    return fitted


def _checked(value: Any, kind: inspect.StructType, place: Place) -> Any:
    """Runs the struct's own checks. A message that names a `key` is reported at that key."""
    try:
        msgspec.convert(value, kind.cls)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$")
        inner = tuple(key or int(index) for key, index in _PATH_PART.findall(path.rstrip("`")))
        inner += getattr(error.__cause__, "place", ())
        if not inner and isinstance(value, dict):
            inner = tuple(key for key in re.findall(r"`(\w+)`", problem) if key in value)[:1]
        raise Misfit((*place, *inner), problem) from None
    return value


def _check_length(value: Any, kind: inspect.CollectionType | inspect.DictType, at: Place) -> None:
    if not _length_fits(len(value), kind):
        wanted = _span(kind.min_length, kind.max_length)
        raise Misfit(at, f"there are {len(value)} of them. Give {wanted}")


def _length_fits(
    length: int, kind: inspect.CollectionType | inspect.DictType | inspect.StrType
) -> bool:
    return (kind.min_length or 0) <= length <= (kind.max_length or length)


def _in_range(value: float, kind: inspect.IntType | inspect.FloatType) -> bool:
    return (
        (kind.ge is None or value >= kind.ge)
        and (kind.gt is None or value > kind.gt)
        and (kind.le is None or value <= kind.le)
        and (kind.lt is None or value < kind.lt)
        and (kind.multiple_of is None or value % kind.multiple_of == 0)
    )


def _word(value: Any) -> str:
    return fold(value) if isinstance(value, str) else _show(value)


def _words(kind: inspect.LiteralType | inspect.EnumType) -> tuple[Any, ...]:
    return (
        kind.values if isinstance(kind, inspect.LiteralType) else tuple(m.value for m in kind.cls)
    )


def _show(value: Any) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    if isinstance(value, str):
        text = "".join(c if c.isprintable() else " " for c in value[:50])
        return f'"{text}"' if len(value) <= 50 else f'"{text}..."'
    if isinstance(value, int) and abs(value) >= 10**20:
        return "so large a number"
    return str(value).lower()


def _way_out(value: Any, kind: inspect.Type) -> str:
    if isinstance(kind, inspect.LiteralType | inspect.EnumType):
        return suggest(_word(value), map(str, _words(kind)))
    longest = kind.max_length if isinstance(kind, inspect.StrType) else None
    if longest and isinstance(value, str) and len(value) > longest:
        return f"It has {len(value)} characters: shorten it to {longest}"
    return f"Write {_wanted(kind)}"


def _wanted(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata():
            return _wanted(kind.type)
        case inspect.UnionType():
            return " or ".join(dict.fromkeys(filter(None, map(_wanted, kind.types))))
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType() | inspect.FloatType():
            noun = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            bounds = [_span(kind.ge, kind.le)]
            bounds += [f"above {kind.gt}"] if kind.gt is not None else []
            bounds += [f"below {kind.lt}"] if kind.lt is not None else []
            bounds += [f"in steps of {kind.multiple_of}"] if kind.multiple_of else []
            return ", ".join(filter(None, (noun, *bounds)))
        case inspect.StrType(pattern=str(pattern)):
            colour = "#" in pattern and "{6}" in pattern
            return 'a colour such as "#1e90ff"' if colour else f"text of the form {pattern}"
        case inspect.StrType():
            span = _span(kind.min_length, kind.max_length)
            return "text between quotes" + (f", {span} characters" if span else "")
        case inspect.LiteralType() | inspect.EnumType():
            return "one of: " + ", ".join(map(str, _words(kind)))
        case inspect.StructType():
            return "a table with " + ", ".join(field.encode_name for field in kind.fields)
        case inspect.DictType():
            return "a table of keys and values"
        case inspect.NoneType():
            return ""
    return "a list between [ and ]" if isinstance(kind, _LISTS) else "a value"


def _span(low: float | None, high: float | None) -> str:
    if low is None or high is None:
        return f"at least {low}" if low is not None else "" if high is None else f"at most {high}"
    return f"exactly {low}" if low == high else f"from {low} to {high}"
