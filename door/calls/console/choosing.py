"""Keeps the display and the character set suited to the terminal and to the caller's choices."""

from door.calls.console.output import Output
from door.calls.console.probing import Probing
from door.calls.console.traits import TerminalTraits
from door.kit import Display
from door.terminal import dialects
from door.terminal.dialects import ANSI, Dialect
from door.terminal.keyboard import Keyboard
from door.terminal.keys import Attributes, Position


class Choosing:
    __slots__ = ("_keyboard", "_output", "_probing", "_traits")

    def __init__(
        self, traits: TerminalTraits, keyboard: Keyboard, output: Output, probing: Probing
    ) -> None:
        self._traits, self._keyboard = traits, keyboard
        self._output, self._probing = output, probing

    def display(self, choice: Display | None) -> None:
        """None leaves it to the terminal's size and name."""
        self._traits.chosen_display = choice
        self.settle()
        self.ask_terminal()

    def dialect(self, choice: Dialect) -> None:
        self._traits.chosen_dialect = choice
        self.settle()

    def hear_dialect(self, typed: bytes) -> bool:
        """True if these bytes have shown that the terminal is not what we took it for."""
        traits = self._traits
        if self._keyboard.held or not traits.may_be_old_machine:
            return False
        if (shown := dialects.shown_by(typed, traits.dialect)) is traits.dialect:
            return False
        self.dialect(shown)
        return True

    def utf8(self, choice: bool | None) -> None:
        """None leaves it to the line, or else to the probe."""
        self._traits.chosen_utf8 = choice
        if self._keyboard.utf8 != self._traits.utf8:
            self._keyboard.utf8 = self._traits.utf8
            self._output.picture.start_afresh()

    def rate(self, choice: int | None) -> None:
        """None leaves it to the timing, or else to what the line claims."""
        self._traits.chosen_rate = choice
        self.settle()

    def need_wide(self, needed: bool) -> None:
        """Where the terminal cannot widen, the page is cut at its edge."""
        self._traits.wide_only = needed
        self.settle()

    def ask_terminal(self) -> None:
        """One that has no ANSI would print the questions, so it is never asked."""
        if self._output.display != "plain" and self._traits.dialect is ANSI:
            self._probing.ask()

    def learn(self, reply: Position | Attributes) -> None:
        if self._probing.is_timing:
            if isinstance(reply, Position):
                self._probing.note_timed_reply()
                self.settle()
            return
        self._traits.learn(reply)
        self.utf8(self._traits.chosen_utf8)
        self._probing.note_reply(is_last=self._traits.probe.is_complete)
        self.settle()
        self._output.picture.suit_terminal()

    def settle(self) -> None:
        """Take in all that is now known of the terminal."""
        dialect = self._traits.dialect
        if not self._output.owes_words:  # or a new claim would fetch them while the clock waits
            self._output.use(self._traits.display, dialect)
            self._output.pace()
        self._keyboard.table = dialect.keys
        if dialect is not ANSI:
            self._keyboard.reports_due = 0
        self._keyboard.deletes_with_7f = self._traits.deletes_with_7f
        self._keyboard.may_be_utf8 = self._traits.may_type_utf8
