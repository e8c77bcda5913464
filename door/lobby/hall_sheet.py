"""One hall as the scores screen shows it, whether it is this board's or all boards'."""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from door.calls.call import Call
from door.store.plays.daily import Streak


class Listed(Struct, frozen=True):
    rank: int
    name: str
    board: str  # the tag to show, if there is any need
    label: str
    shown: str
    at: int
    is_own: bool
    replay: Callable[[Call], Awaitable[None]] | None  # tells the caller if it is hidden
    replay_mark: str  # "replay", "replays" if it leads to a list of them, or ""


class Sheet(Struct, frozen=True):
    halls: list[str]  # the titles of all the game's halls
    periods: list[str]  # the names of this hall's periods
    period: int  # the place among them of the one that is shown
    entries: list[Listed]
    own: Listed | None
    streaks: list[Streak]
    has_boards_table: bool  # there is a table of board against board
    league: str  # the name of the board's InterBBS league, if it is in one
