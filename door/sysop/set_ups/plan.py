"""What the sysop asks to install, whatever the board."""

from msgspec import Struct


class Entry(Struct, frozen=True):
    """One item on the board's menu."""

    title: str
    game: str | None = None  # None for the whole door

    @property
    def flags(self) -> list[str]:
        return ["--game", self.game] if self.game else []


class Plan(Struct, frozen=True, kw_only=True):
    program: list[str]  # the words up to the dropfile
    flags: list[str]  # those after it that every entry has
    entries: list[Entry]
    variant: str = ""  # tells this installation from a plain one on the same board
    windows: bool = False
    max_length: int | None = None  # of a command, in place of the board's usual limit
    bulletins: str = ""  # their folder, if the door keeps any
