"""What an entry can say. This is a released format: docs/developers/interbbs.md.

A key is 8 bytes, and names a player, play, challenge or line within its own board's log.
"""

from enum import StrEnum
from typing import Annotated, get_args

import msgspec
from msgspec import Meta, Struct

from door.base.names import TAG_PATTERN
from door.interbbs.core.packets import Mark, PublicKey, digest
from door.kit import Result

JOURNAL_BYTES = 512 * 1024  # some 40,000 keys
START_BYTES = 64 * 1024

Day = Annotated[int, Meta(ge=719_000, le=3_000_000)]  # as `date.toordinal` gives it
Time = Annotated[int, Meta(ge=0, le=2**47)]
Words = Annotated[str, Meta(max_length=100)]


class Standing(StrEnum):
    """What has become of an item that was not taken."""

    REFUSED = "refused"
    OTHER_RELEASE = "other release"  # tried again after an upgrade
    EARLY = "early"  # tried again at each sync


class SetAside(Exception):
    """An item was not taken. The reason is worded to follow "it", as in "is a second try"."""

    def __init__(self, reason: str, standing: Standing = Standing.REFUSED) -> None:
        super().__init__(reason, standing)
        self.reason, self.standing = reason, standing


class Played(Struct, frozen=True, omit_defaults=True):
    """A play, with all that is needed to play it again."""

    game: Words
    rules: Annotated[int, Meta(ge=0, le=2**31 - 1)]  # the game's `rules_version`
    content: Words  # a digest of the questions or levels that it was dealt from
    release: Words
    day: Day  # when it was played, by its own board's calendar
    at: Time  # when it ended
    opened_at: Time  # the journal's first event counts from here
    start: Annotated[bytes, Meta(max_length=START_BYTES)]  # JSON
    lines: Annotated[bytes, Meta(max_length=JOURNAL_BYTES)]
    result: Result

    @property
    def key(self) -> bytes:
        return digest("play", self.game, self.start, self.lines)


class Elsewhere(Struct, frozen=True, array_like=True):
    """A key in another board's log."""

    board: PublicKey
    key: Mark


class _Item(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    pass


class Member(_Item, frozen=True, tag="member"):
    """A board's description of itself. The latest one counts."""

    tag: Annotated[str, Meta(pattern=TAG_PATTERN)]
    name: Words
    release: Words
    offset: Annotated[int, Meta(ge=-12 * 60, le=14 * 60)]  # minutes from UTC, in its winter
    joined_at: Time
    has_left: bool = False


class Player(_Item, frozen=True, tag="player"):
    """A player's name. The latest one counts."""

    key: Mark
    name: Words


class RoomTry(_Item, frozen=True, tag="room"):
    """A player's try at one of the Descent's rooms."""

    player: Mark
    day: Day  # the day that the room was dealt for
    make_up: bool
    deal: Mark  # a digest of the room's setup, which is left out of the start
    played: Played

    @property
    def key(self) -> bytes:
        """A second try at the room has the same key, which is how it is caught."""
        return digest("room", self.player, self.played.game, self.day)


class Best(_Item, frozen=True, tag="best"):
    """A play for the halls of single plays."""

    player: Mark
    played: Played

    @property
    def key(self) -> bytes:
        return digest("best", self.player, self.played.key)


class Challenge(_Item, frozen=True, tag="challenge"):
    """A play that is left for someone to beat."""

    player: Mark
    to: Elsewhere | None  # None if anyone may take it
    end_day: Day
    line: Words
    played: Played

    @property
    def key(self) -> bytes:
        return digest("challenge", self.player, self.played.key)


class Take(_Item, frozen=True, tag="take"):
    """A try at another board's challenge. Only that board need check it."""

    player: Mark
    challenge: Elsewhere
    played: Played

    @property
    def key(self) -> bytes:
        return digest("take", self.player, self.challenge)


class Line(_Item, frozen=True, tag="line"):
    """A line that a player wrote on the wall."""

    player: Mark
    at: Time
    text: Words

    @property
    def key(self) -> bytes:
        return digest("line", self.player, self.at, self.text)


class Withdrawn(_Item, frozen=True, tag="withdrawn"):
    """Whatever has this key is gone for good, even if it has yet to arrive."""

    key: Mark


class PutOut(_Item, frozen=True, tag="put out"):
    """Puts a board out of the league. It counts only if the founder says it."""

    board: PublicKey


WithPlay = RoomTry | Best | Challenge | Take
Item = Member | Player | RoomTry | Best | Challenge | Take | Line | Withdrawn | PutOut


class _Kind(Struct):
    kind: str


_KINDS = {kind.__struct_config__.tag for kind in get_args(Item)}
_DECODER = msgspec.msgpack.Decoder(Item)

encode = msgspec.msgpack.encode


def decode(data: bytes) -> Item:
    try:
        if msgspec.msgpack.decode(data, type=_Kind).kind not in _KINDS:
            raise SetAside("is of a kind that a newer release knows", Standing.OTHER_RELEASE)
        item: Item = _DECODER.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise SetAside("is not laid out as its kind should be") from None
    return item
