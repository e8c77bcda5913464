"""What happens to a game. `at` is milliseconds since 1970, and never goes back within a play."""

from msgspec import Struct

from door.kit.tables import Table


class Opened(Struct, frozen=True, gc=False):
    """The first event of every game."""

    at: int


class Key(Struct, frozen=True, gc=False):
    """One character as typed (space is " "), or a name.

    The names: up, down, left, right, home, end, pgup, pgdn, centre (the number pad's 5), insert,
    delete, backspace, enter, tab, esc, f1 to f4, and ctrl-a to ctrl-z.
    """

    at: int
    name: str


class Click(Struct, frozen=True, gc=False):
    """A mouse button went down on this column and row of the page."""

    at: int
    x: int
    y: int
    right: bool = False  # or a long press, on a touch screen
    narrow: bool = False  # the page was the one from `draw_narrow`


class Command(Struct, frozen=True, gc=False):
    """A line typed in the plain display, trimmed. It may be empty."""

    at: int
    text: str


class Tick(Struct, frozen=True, gc=False):
    """The time asked for with `Wake` has come. It may be late, never early."""

    at: int


class Left(Struct, frozen=True, gc=False):
    """The caller hung up or ran out of time. The game may still record and save."""

    at: int


class Resumed(Struct, frozen=True, gc=False):
    """The caller is back on a new line, or has closed the box of keys that `?` opens.

    It comes only to a game that `pauses`. No event has come since `dropped_at`, and the `Wake` last
    asked for is forgotten.
    """

    at: int
    dropped_at: int
    free: bool = False  # the board was at fault, so this should cost the player no pause


class Delayed(Struct, frozen=True, gc=False):
    """The new screen that was just drawn is still crossing a slow line.

    It comes only to a game that `hears_delays`. The caller can claim any rate, and sees the screen
    come in meanwhile, so never take this time off a result.
    """

    at: int
    words_at: int  # when its words should have arrived
    whole_at: int  # when all of it should have arrived, pictures included


class TableChanged(Struct, frozen=True):
    """The shared table as it now stands, after anyone's move, this caller's included."""

    at: int
    table: Table


Event = Opened | Key | Click | Tick | Left | TableChanged | Command | Resumed | Delayed
