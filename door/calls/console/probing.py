"""Asking a terminal what it is, waiting for its replies, and timing them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from door.base import rates
from door.base.clock import SECOND
from door.calls.console.input import Input
from door.calls.console.output import Output
from door.calls.console.traits import TerminalTraits
from door.lines.line import Line
from door.terminal import probe
from door.terminal.keyboard import Keyboard
from door.terminal.timing import ASK_POSITION, Timing, first_guess, proves_fast

_REPLY_TIME = 10 * SECOND  # after this, what looks like a reply is Shift+F3
_FIRST_REPLY_SECONDS = 0.3
_REST_OF_REPLIES_SECONDS = 1.5  # once the first has come
_TIMED_REPLY_TIME = 3 * SECOND
_TELLING_SIZE = 1000  # bytes of a screen, which no slow line carries within a round trip
_SLOWEST_MISTAKEN = 2400  # a slower line's replies come too late for it to seem fast


class Probing:
    __slots__ = (
        "_asked_at", "_first_reply_at", "_input", "_keyboard", "_line", "_now", "_output",
        "_patience", "_screen_ahead", "_timing", "_traits",
    )  # fmt: skip

    def __init__(
        self,
        line: Line,
        keyboard: Keyboard,
        waiting: Input,
        output: Output,
        traits: TerminalTraits,
        now: Callable[[], int],
    ) -> None:
        self._line, self._keyboard, self._input, self._now = line, keyboard, waiting, now
        self._output, self._traits = output, traits
        self._asked_at: int | None = None
        self._first_reply_at: int | None = None
        self._timing: Timing | None = None
        self._screen_ahead = 0  # bytes that were sent just before the question now outstanding
        self._patience: asyncio.TimerHandle | None = None

    def ask(self) -> None:
        """Only the first call sends the questions."""
        if self._asked_at is None:
            self._asked_at, self._keyboard.reports_due = self._now(), probe.POSITIONS
            self._first_reply_at = None
            self._output.send(probe.QUESTIONS)

    def ask_again(self) -> None:
        if not self._keyboard.reports_due:
            self._asked_at = None
            self.ask()

    async def before_first_screen(self) -> None:
        """A picture that went out before we knew that the line is slow could not be called back.

        So a direct call waits for the replies. A door opens at once, with its words, and only its
        picture waits.
        """
        if self._line.way == "door":
            self._hold_picture()
            return
        await self.wait_for_replies(_FIRST_REPLY_SECONDS)
        if self._first_reply_at is None and self._line.way != "local":
            if self._output.display != "plain":
                self._line.ask_rate()
            await self.wait_for_replies(_FIRST_REPLY_SECONDS)

    def _hold_picture(self) -> None:
        if self._keyboard.reports_due and self._first_reply_at is None:
            self._traits.awaits_timing = True
            self._output.pace()
            self._be_patient(_FIRST_REPLY_SECONDS, self._go_on)

    async def wait_for_replies(self, seconds: float) -> None:
        """This long for the first, and a little more for the rest. Later replies still count."""
        await self._wait(seconds)
        if self._first_reply_at is not None:
            await self._wait(_REST_OF_REPLIES_SECONDS)

    async def _wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._keyboard.reports_due and not self._input.ending:
                    await self._input.wait()

    def note_reply(self, is_last: bool) -> None:
        if self._asked_at is None:
            return
        now = self._now()
        self._keyboard.fit_to((now - self._asked_at) / SECOND)
        if self._first_reply_at is None:
            self._first_reply_at = now
            if self._traits.awaits_timing:
                self._output.is_held = True
                self._be_patient(_REST_OF_REPLIES_SECONDS, self._go_on)
        if is_last and self._traits.timed_rate is None:
            guess = first_guess(now - self._asked_at, now - self._first_reply_at)
            if guess == rates.FAST:
                self._traits.timed_rate = guess
                self.stop_timing()
                if not proves_fast(now - self._asked_at):
                    self._output.on_sent = self._ask_behind_screen
            else:
                self._begin_timing(guess)

    def pass_time(self, now: int) -> None:
        is_overdue = self._asked_at is not None and now > self._asked_at + _REPLY_TIME
        if is_overdue and not self.is_timing:
            self._keyboard.reports_due = 0

    # Timing the line. Screens wait for a `Timing`, as they would spoil its measure.

    @property
    def is_timing(self) -> bool:
        return bool(self._timing or self._screen_ahead)

    def note_timed_reply(self) -> None:
        assert self._asked_at is not None
        wait = self._now() - self._asked_at
        if self._timing is None:
            guess = rates.rate_of(self._screen_ahead, wait)
            self.stop_timing()
            if guess < rates.FAST:
                self._begin_timing(guess)
            return
        self._timing.answered(wait)
        if self._timing.is_over:
            self._traits.timed_rate = self._timing.rate
            self._go_on()
        else:
            self._ask_timed(self._timing)

    def stop_timing(self) -> None:
        if self._patience:
            self._patience.cancel()
        self._timing = self._patience = self._output.on_sent = None
        self._screen_ahead = 0
        self._output.is_held = self._traits.awaits_timing = False

    def _ask_behind_screen(self, size: int) -> None:
        """A line that only seemed fast gives itself away by its first picture. Nothing waits."""
        if size >= _TELLING_SIZE and not (self._keyboard.reports_due or self._output.narrator):
            self._output.on_sent, self._screen_ahead = None, size
            self._ask_position(ASK_POSITION, rates.time_for(size, _SLOWEST_MISTAKEN))

    def _begin_timing(self, guess: int) -> None:
        self._timing = Timing(guess, is_idle=not self._output.sent)
        self._ask_timed(self._timing, ahead=self._output.sent)

    def _ask_timed(self, timing: Timing, ahead: int = 0) -> None:
        self._output.is_held = True
        self._output.picture.note_cursor_at_home()
        self._ask_position(timing.question(), rates.time_for(ahead, timing.rate))

    def _ask_position(self, question: bytes, backlog: float) -> None:
        """`backlog` is the milliseconds that the line may need for what was sent before."""
        self._be_patient((_TIMED_REPLY_TIME + 2 * backlog) / SECOND, self._give_up)
        self._asked_at, self._keyboard.reports_due = self._now(), 1
        self._line.write(question)

    def _be_patient(self, seconds: float, then: Callable[[], None]) -> None:
        if self._patience:
            self._patience.cancel()
        self._patience = asyncio.get_running_loop().call_later(seconds, then)

    def _give_up(self) -> None:
        self._keyboard.reports_due = 0
        self._go_on()

    def _go_on(self) -> None:
        """At the best rate that is known by now."""
        self.stop_timing()
        self._output.pace()
        self._input.nudge()
        self._output.flush()
