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
from door.terminal.timing import Timing, first_guess

_REPLY_TIME = 10 * SECOND  # after this, what looks like a reply is Shift+F3
_FIRST_REPLY_SECONDS = 0.3
_REST_OF_REPLIES_SECONDS = 1.5  # once the first has come
_TIMED_REPLY_TIME = 3 * SECOND


class Probing:
    __slots__ = (
        "_asked_at", "_first_reply_at", "_input", "_keyboard", "_line", "_now", "_output",
        "_patience", "_timing", "_traits",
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
        self._patience: asyncio.TimerHandle | None = None

    def ask(self) -> None:
        """Only the first call sends the questions."""
        if self._asked_at is None:
            self._asked_at, self._keyboard.reports_due = self._now(), probe.POSITIONS
            self._first_reply_at = None
            self._line.write(probe.QUESTIONS)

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
            else:
                self._timing = Timing(guess, is_idle=not self._output.sent)
                self._ask_timed(self._timing, ahead=self._output.sent)

    def pass_time(self, now: int) -> None:
        if self._asked_at is not None and now > self._asked_at + _REPLY_TIME and not self._timing:
            self._keyboard.reports_due = 0

    # Timing the line. Screens wait meanwhile, as they would spoil the measure.

    @property
    def is_timing(self) -> bool:
        return self._timing is not None

    def note_timed_reply(self) -> None:
        assert self._timing and self._asked_at is not None
        self._timing.answered(self._now() - self._asked_at)
        if self._timing.is_over:
            self._traits.timed_rate = self._timing.rate
            self._go_on()
        else:
            self._ask_timed(self._timing)

    def stop_timing(self) -> None:
        if self._patience:
            self._patience.cancel()
        self._timing = self._patience = None
        self._output.is_held = self._traits.awaits_timing = False

    def _ask_timed(self, timing: Timing, ahead: int = 0) -> None:
        patience = _TIMED_REPLY_TIME + 2 * rates.time_for(ahead, timing.rate)
        self._be_patient(patience / SECOND, self._give_up)
        self._asked_at, self._keyboard.reports_due, self._output.is_held = self._now(), 1, True
        self._output.picture.lose_cursor()
        self._line.write(timing.question())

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
