"""TOML files read into structs, with each mistake reported at its line."""

import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from reader.errors import BadInput
from reader.files.text import read_text

T = TypeVar("T")


class TomlFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = read_text(path)
        try:
            self.data: dict[str, Any] = tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            raise BadInput(f"{path}: {error}") from None

    def convert(self, kind: type[T]) -> T:
        try:
            return msgspec.convert(self.data, kind)
        except msgspec.ValidationError as error:
            raise BadInput(f"{self.path}: {error}") from None

    def mistake(self, place: tuple[str | int, ...], problem: str) -> BadInput:
        """The error for the value at this path of keys and indexes."""
        return BadInput(f"{self.path}: {'.'.join(map(str, place))}: {problem}")
