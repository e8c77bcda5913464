"""What a dropfile says about the caller. None stands for what it does not say."""

from msgspec import Struct

from door.base.names import HOME_BOARD
from door.base.visit import Visit, Vouched, node_number

# The handle of the socket that a dropfile names, whether a pty on standard input overrules it, and
# `Caller.pty_starts_session`. They are plain numbers so that a server can send them to a thin door.
SocketClaim = tuple[int, bool, bool]


class Caller(Struct, frozen=True, kw_only=True):
    format: str
    name: str  # never empty
    alias: str = ""
    number: str | None = None  # the board's user number, or its opaque key for the user
    node: int | None = None
    seconds_left: int | None = None
    ansi: bool = True
    level: int | None = None
    utf8: bool | None = None
    terminal: str = ""  # its name, where that tells more than `ansi` does
    size: tuple[int, int] | None = None  # columns and rows, if measured; a page length is not
    rate: int | None = None  # bit/s, unless it is one that boards write for every caller
    socket: int | None = None  # a claim only: some boards name a socket and then use stdio
    # This board gives a door's pty a session of its own, so any other is only the board's console.
    pty_starts_session: bool = False

    def shown(self, prefer_name: bool) -> str:
        """The name to put in the halls."""
        return self.name if prefer_name else self.alias or self.name

    def visit(self, tag: str | None, game: str | None, prefer_name: bool) -> Visit:
        board, shown = (tag or HOME_BOARD).upper(), self.shown(prefer_name)
        return Visit(
            vouched=Vouched(board, shown, self.name, self.alias, self.number),
            game=game.lower() if game else None,
            node=node_number(self.node),
            level=self.level,
            seconds_left=self.seconds_left,
            ansi=self.ansi,
        )
