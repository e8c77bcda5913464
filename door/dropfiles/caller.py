"""What a dropfile says about the caller. None stands for what it does not say."""

from msgspec import Struct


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
    size: tuple[int, int] | None = None  # columns and rows, if measured; a page length is not
    socket: int | None = None  # a claim only: some boards name a socket and then use stdio
    pty_starts_session: bool = False  # so any other terminal is only the board's own console

    def shown(self, prefer_name: bool) -> str:
        """The name to put in the halls."""
        return self.name if prefer_name else self.alias or self.name
