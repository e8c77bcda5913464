"""What all of a league's members share, and the invitation that hands it to a new member."""

import hmac
import re
from base64 import b32decode, b32encode
from typing import Annotated
from zlib import crc32

import msgspec
from msgspec import Meta, Struct

from door.base.errors import Refused
from door.base.names import NAME_LIMIT, TAG_PATTERN
from door.interbbs.core.packets import FORMAT, Mark

_PREFIX = "trapdoor"
_DAMAGED = "that invitation is cut short or mistyped; paste the whole line again"


class League(Struct, frozen=True, array_like=True):
    name: Annotated[str, Meta(min_length=1, max_length=NAME_LIMIT)]
    secret: Annotated[bytes, Meta(min_length=32, max_length=32)]
    founder: Annotated[bytes, Meta(min_length=32, max_length=32)]  # the founder's public key
    games: tuple[str, ...]  # the games whose rooms are shared

    @property
    def id(self) -> Mark:
        """The league's public id, which stands in every packet's header."""
        return self.derived("id")[:8]

    def derived(self, purpose: str) -> bytes:
        """Make a key for one purpose from the league's secret."""
        return hmac.digest(self.secret, purpose.encode(), "sha256")


class Invitation(Struct, frozen=True, array_like=True):
    league: League
    tag: Annotated[str, Meta(pattern=TAG_PATTERN)]  # the inviting board's tag
    address: str = ""  # a meeting point's address, if there is one

    def as_line(self) -> str:
        """Spell it in letters and digits, which no shell, board or mail program will alter."""
        body = msgspec.msgpack.encode(self)
        text = b32encode(body + crc32(body).to_bytes(4)).decode().rstrip("=").lower()
        return f"{_PREFIX}{FORMAT}-{text}"


def read_invitation(line: str) -> Invitation:
    """Read a pasted invitation, which may have been wrapped, quoted or put in capitals."""
    letters = re.sub(r"[^a-z0-9-]", "", line.lower())
    if not (found := re.search(rf"{_PREFIX}([0-9]{{1,3}})-(.*)", letters)):
        raise Refused(f"that is not an invitation, which begins {_PREFIX}{FORMAT}-")
    if int(found[1]) > FORMAT:
        raise Refused("that invitation is from a newer release; upgrade Trapdoor first")
    try:
        data = b32decode(found[2].upper() + "=" * (-len(found[2]) % 8))
        if crc32(data[:-4]).to_bytes(4) != data[-4:]:
            raise Refused(_DAMAGED)
        return msgspec.msgpack.decode(data[:-4], type=Invitation)
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise Refused(_DAMAGED) from None
