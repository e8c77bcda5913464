"""What a caller's terminal can do, by its line, its replies and the caller's own choices."""

from door.base import rates
from door.kit import Display
from door.lines.line import Line
from door.terminal import dialects, displays
from door.terminal.colours import Colouring
from door.terminal.dialects import ANSI, Dialect
from door.terminal.keys import Attributes, Position
from door.terminal.probe import Probe

_THROUGH_A_BOARD = ("door", "rlogin")
_FEWEST_COLUMNS = 20
_UNWRAPPED = 9999


class TerminalTraits:
    """`Choosing` changes it, and acts on the change. Others only ask it questions."""

    __slots__ = (
        "_line",
        "ansi",
        "awaits_timing",
        "chosen_dialect",
        "chosen_display",
        "chosen_rate",
        "chosen_utf8",
        "claims_true_size",
        "probe",
        "timed_rate",
        "wide_only",
    )  # fmt: skip

    def __init__(self, line: Line) -> None:
        self._line, self.probe = line, Probe()
        self.ansi = True  # unless the caller's board says that they have none
        self.chosen_display: Display | None = None
        self.chosen_utf8: bool | None = None
        self.chosen_rate: int | None = None
        self.timed_rate: int | None = None
        self.awaits_timing = False  # screens are being sent before the line's rate is known
        self.chosen_dialect = ANSI  # by a key or a choice; it counts if the name does not tell
        self.claims_true_size = False  # the probe has borne out the size that the line gave
        self.wide_only = False  # a game with no narrow view is being played

    def learn(self, reply: Position | Attributes) -> None:
        self.probe.learn(reply)
        if self.probe.size:
            self.claims_true_size = self._line.size in (None, self.probe.size)

    @property
    def dialect(self) -> Dialect:
        return dialects.named(self._line.terminal_name) or self.chosen_dialect

    @property
    def may_be_old_machine(self) -> bool:
        """Neither the terminal nor its board has said what it speaks."""
        if self.probe.has_replied or self._line.takes_controls:
            return False
        name = self._line.terminal_name
        board_says_ansi = self.is_through_a_board and self.ansi and not name
        return not (board_says_ansi or dialects.named(name))

    @property
    def is_through_a_board(self) -> bool:
        return self._line.way in _THROUGH_A_BOARD

    @property
    def size(self) -> tuple[int, int] | None:
        return self.probe.size or self._line.size

    @property
    def reported_utf8(self) -> bool | None:
        return self.probe.utf8 if self._line.utf8 is None else self._line.utf8

    @property
    def utf8(self) -> bool:
        if self._line.way == "web":  # our page has nothing else, whatever was chosen
            return True
        return bool(self.reported_utf8 if self.chosen_utf8 is None else self.chosen_utf8)

    @property
    def rate(self) -> int:
        """In bit/s. Timing outranks a claim, which is often only a default."""
        known = self.chosen_rate or self.timed_rate or rates.believed(self._line.claimed_rate)
        if known:
            return known
        is_emulated = self._line.terminal_name == "petscii"  # a real one gives no name
        return rates.COMMODORE if self.dialect.is_petscii and not is_emulated else rates.FAST

    @property
    def can_widen(self) -> bool:
        is_wide = self._line.takes_controls or not displays.is_narrow(self.size)
        return is_wide and "wide" in self.dialect.displays

    @property
    def display(self) -> Display:
        if self.dialect is not ANSI:
            return "plain" if self.chosen_display == "plain" else self.dialect.displays[0]
        display = self.chosen_display or self._suited_display()
        return "wide" if display == "narrow" and self.wide_only and self.can_widen else display

    def _suited_display(self) -> Display:
        named_plain = displays.has_plain_name(self._line.terminal_name) and self.probe.utf8 is None
        if named_plain or not self.ansi:
            return "plain"
        return "narrow" if displays.is_narrow(self.size) else "wide"

    def margins(self, cells: int) -> tuple[int, int]:
        """Only in a size that we can trust. A browser resizes its own terminal to suit the page."""
        size = self.size if self.claims_true_size else self.probe.size
        return displays.margins(None if self._line.takes_controls else size, cells)

    @property
    def text_columns(self) -> int:
        return max(_FEWEST_COLUMNS, (self.size[0] if self.size else self.dialect.columns) - 1)

    @property
    def narration_columns(self) -> int:
        """A browser wraps for itself."""
        return _UNWRAPPED if self._line.takes_controls else self.text_columns

    @property
    def colouring(self) -> Colouring:
        return Colouring.MODERN if self.utf8 else self.probe.colouring(self._line.terminal_name)

    @property
    def has_mouse(self) -> bool:
        return self.probe.has_mouse(self._line.terminal_name)

    @property
    def deletes_with_7f(self) -> bool:
        return self.probe.deletes_with_7f(self._line.terminal_name)

    @property
    def may_type_utf8(self) -> bool:
        """A board converts what we send, and passes the caller's keys through as they are."""
        unasked = self.reported_utf8 is None and self.chosen_utf8 is None  # as in plain text
        return (unasked or self.is_through_a_board) and not self.probe.is_bbs_terminal

    def describe(self) -> str:
        """For a sysop who is told "it's garbled"."""
        facts = [self._line.terminal_name or "unnamed"]
        if self.size:
            facts.append("{}x{}".format(*self.size))
        if self.dialect is not ANSI:
            facts.append(self.dialect.title)
        elif self.display != "plain":
            charset = "UTF-8" if self.utf8 else "CP437"
            if self.chosen_utf8 is not None:
                charset += " by choice"
            elif self.reported_utf8 is None:
                charset += " as a guess"
            facts.append(charset)
        if self.rate < rates.FAST:
            facts.append(f"{self.rate} bit/s")
        by_choice = " by choice" if self.chosen_display == self.display else ""
        return ", ".join([*facts, f"{self.display} display{by_choice}"])
