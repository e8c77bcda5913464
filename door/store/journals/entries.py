"""The journal's format: a heading, and a line of JSON for each event.

docs/developers/storage.md describes it.
"""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from door import kit
from door.base.errors import Refused

FORMAT = 2

encode = msgspec.json.Encoder().encode


class CannotRebuild(Refused):
    """The journal would not give the game that was played."""


class GameChanged(CannotRebuild):
    """The game's rules or content are not those that the journal was written under."""


class Heading(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    game: str
    rules: int  # the game's `rules_version`
    content: str  # a digest of what it was dealt from
    at: int  # the first entry's wait counts from here
    start: msgspec.Raw  # a `kit.Start`, less its content
    choice: msgspec.Raw  # a `game_requests.Choice`
    daily_of: int | None = None
    level: int | None = None


class Check(Struct, frozen=True):
    """The checksum of all that the game has asked to have stored. A rebuilt game must match it."""

    requests: int


# These letters are stored, so none may ever change its meaning.
_KINDS: dict[str, type[Any]] = {
    "o": kit.Opened,
    "k": kit.Key,
    "m": kit.Click,
    "c": kit.Command,
    "t": kit.Tick,
    "l": kit.Left,
    "r": kit.Resumed,
    "d": kit.Delayed,
    "b": kit.TableChanged,
}
_LETTERS = {kind: letter for letter, kind in _KINDS.items()}
_CHECK = "="
_LINES = msgspec.json.Decoder(list[Any])


def line_of(event: kit.Event, previous_at: int) -> bytes:
    at, *rest = msgspec.structs.astuple(event)
    return encode((_LETTERS[type(event)], at - previous_at, *rest)) + b"\n"


def line_of_check(check: Check) -> bytes:
    return encode((_CHECK, check.requests)) + b"\n"


def read_heading(text: bytes) -> Heading:
    try:
        if msgspec.json.decode(text).get("format") not in range(1, FORMAT + 1):
            raise GameChanged("a newer release wrote its journal")
        return msgspec.json.decode(text, type=Heading)
    except (msgspec.DecodeError, AttributeError):
        raise CannotRebuild("its journal is damaged") from None


def read_entries(at: int, lines: bytes) -> Iterator[kit.Event | Check]:
    try:
        for line in lines.splitlines():
            letter, *fields = _LINES.decode(line)
            if letter == _CHECK:
                yield Check(fields[0])  # format 1 also summed the screen
                continue
            at += fields[0]
            if letter == "b":
                fields[1] = msgspec.convert(fields[1], kit.Table)
            yield _KINDS[letter](at, *fields[1:])
    except (ValueError, TypeError, LookupError):
        raise CannotRebuild("its journal is damaged") from None
