"""What the sysop asks to install, whatever the board."""

from msgspec import Struct
from msgspec.structs import replace

_READING_SECONDS = 5


class Entry(Struct, frozen=True):
    """One item on the board's menu."""

    title: str
    game: str | None = None  # None for the whole door

    @property
    def flags(self) -> list[str]:
        return ["--game", self.game] if self.game else []


class Plan(Struct, frozen=True, kw_only=True):
    program: list[str]  # the words before the command's name
    command: str = "run"
    flags: list[str]  # those after the dropfile that every entry has
    entries: list[Entry]
    variant: str = ""  # tells this installation from a plain one on the same board
    windows: bool = False
    max_length: int | None = None  # of a command, in place of the board's usual limit
    bulletins: str = ""  # their folder, if the door keeps any

    @property
    def is_relay(self) -> bool:
        """A league's server has the scores and the news, so there is nothing to show here."""
        return "--remote" in self.flags

    @property
    def notices(self) -> "Plan":
        return self._for("notices", [*self.flags, "--pause", str(_READING_SECONDS)])

    @property
    def posting(self) -> "Plan":
        return self._for("post", self._only("--config", "--board"))

    @property
    def writing_bulletins(self) -> "Plan":
        return self._for("bulletins", self._only("--config"))

    def _for(self, command: str, flags: list[str]) -> "Plan":
        return replace(self, command=command, flags=flags, entries=[Entry(command)])

    def _only(self, *wanted: str) -> list[str]:
        """Just these flags, with their values."""
        pairs = zip(self.flags[::2], self.flags[1::2], strict=True)
        return [word for pair in pairs if pair[0] in wanted for word in pair]
