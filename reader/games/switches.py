"""Switches as people write them: `on`, `1,500`, `none`, `taxes, cards`."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct, inspect

from reader.games.edition import BadSwitch as BadSwitch
from reader.games.edition import Switches

_TRUTH = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
_NOTHING = ("none", "null", "off")
_WHOLE_NUMBER = re.compile(r"-?(\d{1,12}|\d{1,3}(,\d{3}){1,3})")


class Choice(Struct, frozen=True):
    """A switch as the settings menu offers it."""

    name: str
    description: str
    values: tuple[Any, ...]


def parse_switches(kind: type[Switches], written: Mapping[str, Any]) -> Switches:
    fields = _fields(kind)
    values = {}
    for written_name, value in written.items():
        name = written_name.lower().replace("-", "_")
        if name not in fields:
            known = ", ".join(fields)
            raise BadSwitch(written_name, f"there is no switch {written_name!r}; use {known}")
        values[name] = _coerce(value, fields[name].type)
        try:
            msgspec.convert(values[name], _annotation(kind, name))
        except msgspec.ValidationError as error:
            wanted = _describe(fields[name].type) or str(error)
            raise BadSwitch(written_name, f"{name} cannot be {value!r}: {wanted}") from None
    try:
        return msgspec.convert(values, kind)
    except msgspec.ValidationError as error:
        blamed = next((name for name in written if name in str(error)), next(iter(written), ""))
        raise BadSwitch(blamed, str(error)) from None


def choices(kind: type[Switches]) -> tuple[Choice, ...]:
    """The switches that four keys can set."""
    found = []
    for name, field in _fields(kind).items():
        schema = getattr(field.type, "extra_json_schema", None) or {}
        if values := tuple(schema.get("examples", ())) or _listed(field.type):
            found.append(Choice(name, schema.get("description", ""), values))
    return tuple(found)


def spell(value: Any) -> str:
    """A value as `parse_switches` reads it back."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple | list):
        return ", ".join(map(spell, value)) or "none"
    return "none" if value is None else str(value)


def _fields(kind: type[Switches]) -> dict[str, inspect.Field]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return {field.name: field for field in info.fields}


def _annotation(kind: type[Switches], name: str) -> Any:
    return next(field.type for field in msgspec.structs.fields(kind) if field.name == name)


def _members(kind: inspect.Type) -> list[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        return _members(kind.type)
    if isinstance(kind, inspect.UnionType):
        return [member for part in kind.types for member in _members(part)]
    return [kind]


def _listed(kind: inspect.Type) -> tuple[Any, ...]:
    match _members(kind):
        case [inspect.BoolType()]:
            return (False, True)
        case [inspect.LiteralType(values=values)]:
            return tuple(values)
    return ()


def _coerce(value: Any, kind: inspect.Type) -> Any:
    if not isinstance(value, str | bool):
        return value
    word = spell(value).strip().strip("\"'").lower()
    for member in _members(kind):
        match member:
            case inspect.BoolType() if word in _TRUTH:
                return _TRUTH[word]
            case inspect.NoneType() if word in _NOTHING:
                return None
            case inspect.IntType() if _WHOLE_NUMBER.fullmatch(word):
                return int(word.replace(",", ""))
            case inspect.LiteralType():
                return re.sub(r"[ -]", "_", word)
            case inspect.VarTupleType() | inspect.DictType() if word.startswith(("[", "{")):
                return _json(word)
            case inspect.VarTupleType(item_type=item):
                words = [] if word in _NOTHING else word.split(",")
                return [_coerce(part, item) for part in words]
            case inspect.DictType(key_type=key, value_type=item):
                pairs = (part.partition("=") for part in word.split(","))
                return {_coerce(name.strip(), key): _coerce(v, item) for name, _, v in pairs}
    return value


def _json(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return text


def _describe(kind: inspect.Type) -> str:
    if values := _listed(kind):
        return "use " + " or ".join(map(spell, values))
    match _members(kind):
        case [inspect.IntType(ge=int(low), le=int(high)), *rest]:
            return f"use a whole number from {low} to {high}" + (", or none" if rest else "")
    return ""
