"""The journal's format: a heading, and a line of JSON for each event. docs/life-of-a-call.md."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from door import kit
from door.base.errors import Refused

FORMAT = 1

encode = msgspec.json.Encoder().encode


class CannotRebuild(Refused):
    """The journal would not give the game that was played."""


class GameChanged(CannotRebuild):
    """Its rules or its content are not those that the journal was written under."""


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
    """Checksums that a rebuilt game must match at this point."""

    requests: int  # of all that it has asked to have stored
    screen: int | None  # of its wide page, if that had been drawn


# Stored, so a letter never changes its meaning.
_KINDS: dict[str, type[Any]] = {
    "o": kit.Opened,
    "k": kit.Key,
    "m": kit.Click,
    "c": kit.Command,
    "t": kit.Tick,
    "l": kit.Left,
    "r": kit.Resumed,
    "b": kit.TableChanged,
}
_LETTERS = {kind: letter for letter, kind in _KINDS.items()}
_CHECK = "="
_LINES = msgspec.json.Decoder(list[Any])
_quoted = lru_cache(maxsize=256)(encode)


def line_of(event: kit.Event, previous_at: int) -> bytes:
    """Keys and ticks are nearly all, and are written by hand for speed."""
    if type(event) is kit.Key:
        return b'["k",%d,%b]\n' % (event.at - previous_at, _quoted(event.name))
    if type(event) is kit.Tick:
        return b'["t",%d]\n' % (event.at - previous_at)
    at, *rest = msgspec.structs.astuple(event)
    return encode((_LETTERS[type(event)], at - previous_at, *rest)) + b"\n"


def line_of_check(check: Check) -> bytes:
    return encode((_CHECK, check.requests, check.screen)) + b"\n"


def read_heading(text: bytes) -> Heading:
    try:
        if msgspec.json.decode(text).get("format") != FORMAT:
            raise GameChanged("a newer release wrote its journal")
        return msgspec.json.decode(text, type=Heading)
    except (msgspec.DecodeError, AttributeError):
        raise CannotRebuild("its journal is damaged") from None


def read_entries(at: int, lines: bytes) -> Iterator[kit.Event | Check]:
    try:
        for line in lines.splitlines():
            letter, *fields = _LINES.decode(line)
            if letter == _CHECK:
                yield Check(*fields)
                continue
            at += fields[0]
            if letter == "b":
                fields[1] = msgspec.convert(fields[1], kit.Table)
            yield _KINDS[letter](at, *fields[1:])
    except (ValueError, TypeError, LookupError):
        raise CannotRebuild("its journal is damaged") from None
