"""Loads an edition with its pack and switches."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from reader.files.toml import TomlFile
from reader.games import editions
from reader.games.edition import AnyEdition, Pack


def built_in_pack(name: str) -> Path:
    folder = editions.edition_class(name).__module__.split(".")[-2]
    return Path(editions.__file__).with_name(folder) / "pack.toml"


def load_pack(name: str, path: Path | None = None) -> Pack:
    file = TomlFile(path or built_in_pack(name))
    if file.data.get("edition", name) != name:
        problem = f"this pack is for {file.data['edition']!r}, and the game is {name!r}"
        raise file.mistake(("edition",), problem)
    return file.convert(editions.edition_class(name).pack_type)


def load_edition(
    name: str, switches: Mapping[str, Any] | None = None, pack: Path | None = None
) -> AnyEdition:
    """Raises `BadInput` for a bad pack, and `BadSwitch` for a bad switch."""
    kind = editions.edition_class(name)
    if not switches:
        return kind(load_pack(name, pack), kind.switches_type())
    from reader.games.switches import parse_switches  # Slow to import, and seldom needed.

    return kind(load_pack(name, pack), parse_switches(kind.switches_type, switches))
