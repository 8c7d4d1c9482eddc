"""What a phone may post, and how a request is turned away."""

from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from reader.games.edition import AnyEdition
from reader.games.game import Command
from reader.games.lobby import Rename

T = TypeVar("T")
Id = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_.:-]{1,64}\Z")]
_MOST_ERROR_CHARS = 200


class Rejection(Exception):
    """An answer other than 200. `reason` is a fixed word for programs; `text` is for people."""

    def __init__(self, status: int, reason: str, text: str) -> None:
        super().__init__(text)
        self.status, self.reason, self.text = status, reason, text


class _Body(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class TypedCode(_Body, frozen=True):
    code: Annotated[str, Meta(max_length=64)]


class Preview(_Body, frozen=True):
    command: Raw


class RunCommand(_Body, frozen=True):
    id: Id
    command: Raw
    confirmed: bool = False


class Bid(_Body, frozen=True):
    id: Id
    price: Annotated[int, Meta(ge=1, le=10**12)] | None = None


class PlayCard(_Body, frozen=True):
    id: Id
    card: Annotated[str, Meta(max_length=32)]


class Answer(_Body, frozen=True):
    id: Id
    request: int
    """The number of the request that the phone showed, so that no other slips into its place."""
    agree: bool


Move: TypeAlias = RunCommand | Bid | PlayCard | Answer


def decode(kind: type[T], body: bytes) -> T:
    decoded: T = _decode(_decoder(kind), body)  # type: ignore[arg-type]
    return decoded


def decode_command(edition: AnyEdition, raw: Raw) -> Command:
    command: Command = _decode(_command_decoder(edition.commands), raw)
    return command


def malformed(text: str) -> Rejection:
    return Rejection(400, "malformed", text)


def _decode(decoder: "msgspec.json.Decoder[Any]", body: bytes | Raw) -> Any:
    try:
        return decoder.decode(body)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise malformed(f"{str(error)[:_MOST_ERROR_CHARS]}.") from None
    except RecursionError:
        raise malformed("The JSON is nested too deeply.") from None


@cache
def _decoder(kind: Any) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(kind)


@cache
def _command_decoder(commands: tuple[Any, ...]) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(reduce(or_, commands, Rename))
