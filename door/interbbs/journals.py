"""Converts between a play as it travels and a journal that the door can rebuild."""

from collections.abc import Iterable
from hashlib import blake2b

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from door import kit
from door.interbbs.core.items import Played
from door.store.journals.entries import CannotRebuild, Heading, line_of
from door.store.journals.journals import Journal


def start_in(text: bytes | Raw) -> kit.Start:
    try:
        return msgspec.json.decode(text, type=kit.Start)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise CannotRebuild("its journal is damaged") from None


def start_as_sent(start: kit.Start) -> bytes:
    """Encode a `Start` without its options, content or room, which each board has for itself."""
    setup = {} if start.mode == "room" else start.setup
    return msgspec.json.encode(replace(start, options={}, content=None, setup=setup))


def lines_of(events: Iterable[kit.Event], opened_at: int) -> bytes:
    lines, at = [], opened_at
    for event in events:
        lines.append(line_of(event, at))
        at = event.at
    return b"".join(lines)


def journal_of(played: Played, rooms_setup: kit.Setup | None = None) -> Journal:
    """Make the journal of a play that has arrived, under the game's default options."""
    start = replace(start_in(played.start), options={}, content=None)
    if rooms_setup is not None:
        start = replace(start, setup=rooms_setup)
    heading = Heading(
        game=played.game,
        rules=played.rules,
        content=played.content,
        at=played.opened_at,
        start=Raw(msgspec.json.encode(start)),
        choice=Raw(b"{}"),
    )
    return Journal(heading, played.lines)


def setup_as_stored(setup: kit.Setup) -> kit.Setup:
    """The setup as it comes back from JSON, with lists for its tuples and strings for its keys."""
    stored: kit.Setup = msgspec.json.decode(msgspec.json.encode(setup))
    return stored


def digest_of_setup(setup: kit.Setup) -> bytes:
    """Make a digest that is the same before and after the setup has been stored."""
    text = msgspec.json.encode(setup_as_stored(setup), order="sorted")
    return blake2b(text, digest_size=8).digest()
