"""What is known of a caller before they press a key."""

from msgspec import Struct


class Vouched(Struct, frozen=True):
    """A caller as their board describes them."""

    board: str
    shown: str
    name: str = ""
    alias: str = ""
    number: str | None = None


class Visit(Struct, frozen=True, kw_only=True):
    """A direct caller brings none of this."""

    vouched: Vouched | None = None
    handle: str | None = None  # at the sysop's own keyboard
    game: str | None = None  # the only one to offer
    level: int | None = None
    seconds_left: int | None = None
    ansi: bool = True
    redialled: bool = False  # the line came back by itself, so a waiting game resumes unasked
