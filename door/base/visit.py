"""What is known of a caller before they press a key."""

from collections.abc import Callable

from msgspec import Struct


class Vouched(Struct, frozen=True):
    """A caller as their board describes them."""

    board: str
    shown: str
    name: str = ""
    alias: str = ""
    number: str | None = None


class WayIn(Struct, frozen=True):
    """What a call has proved. Rights belong to this, and not to the player that it leads to."""

    identity: int | None = None  # the handle, or the numbered account on the sysop's own board
    level: int | None = None  # the security level, if the sysop's own board gave it


class Device(Struct):
    """A browser, which can come back to its call without a password."""

    tell: Callable[..., None]  # gives the page its keyword arguments
    token: str = ""
    stay: bool = False  # signed in, even after the tab is closed
    place: str = ""  # the keys that lead from the lobby to its screen, with spaces between
    site: str = ""  # the address at which this browser found the page
    on_stay: Callable[[], None] | None = None  # hears that `stay` has changed


class Visit(Struct, frozen=True, kw_only=True):
    """What a board, a browser or the command line says of a call. By telnet, it is all unknown."""

    vouched: Vouched | None = None
    from_league: bool = False  # another sysop's board has vouched
    handle: str | None = None  # at the sysop's own keyboard
    game: str | None = None  # the only game to offer
    node: int | None = None  # the node's number on the caller's own board
    level: int | None = None
    seconds_left: int | None = None
    ansi: bool = True
    redialled: bool = False  # the line came back by itself, so a waiting game resumes unasked
    replaces: int | None = None  # the id of the node that a redialling page says it was on
    device: Device | None = None


def node_number(claimed: int | None) -> int | None:
    """The board's node number, or None if it is 0 (no nodes) or too long to list."""
    return claimed if claimed and 0 < claimed <= 9999 else None
