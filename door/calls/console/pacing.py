"""Sends a screen no faster than a slow line carries it.

A modem or a board takes bytes at once and queues them without limit, so the socket never looks
busy, and what has been sent cannot be called back. We therefore work out for ourselves when the
line will be free, and send the next portion only then.
"""

import asyncio
import math
from collections import deque
from collections.abc import Callable

from door.base import rates
from door.base.clock import SECOND, Clock
from door.calls.console.picture import Picture
from door.terminal.portions import Portions, Stroke, size_of

# In milliseconds of the line's time. A key's answer may have to wait behind the first two.
_PORTION = 40
_HEAD_START = 25  # so that the line does not stand idle if we wake late
_LONGEST_IN_COLOUR = 600  # words that would take longer go in grey first

_FEW_WORDS = 500  # bytes


class Pacer:
    def __init__(
        self, rate: int, clock: Clock, picture: Picture, write: Callable[[bytes], None]
    ) -> None:
        self.rate, self._clock, self._picture, self._write = rate, clock, picture, write
        self._portions = Portions()
        self._free_at = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self.owes_words = False  # a game's clock is waiting for words that have not been sent

    def send(self, data: bytes) -> None:
        self._free_at = self._clock.steady() + self._in_flight + self._time_for(len(data))
        self._write(data)

    def take_screen(self) -> bool:
        """Plan how to send what the picture now shows. True means that it is a new screen."""
        picture, portions = self._picture, self._portions
        if not picture.stale:
            return False
        is_new = portions.want(picture.rows)
        if is_new and not picture.is_blank and portions.has_more_to_wipe_than_keep:
            picture.start_afresh()
        if picture.is_blank:
            portions.start_from_blank()
        picture.stale = False
        portions.plan()
        if is_new and self._is_slow_in_colour:
            portions.put_off_colour()
        if not (portions.words or portions.picture):  # the cursor may still have moved
            self.send(picture.paint_part(picture.rows))
        return is_new

    def promise_arrival(self, timed_rate: int | None) -> tuple[int, int]:
        """For a game's clock: the milliseconds until the words, and the whole screen, have arrived.

        Words can be read as they come. So on a line that was timed as faster than the rate that
        its caller chose, they are sent at once, and earn only the time that they really take.
        """
        picture = self._picture
        *steps, rest = picture.sizes_of([*self._portions.screens_of_words(), picture.rows])
        words = sum(steps)
        words_time = self._in_flight + self._time_for(words)
        whole_time = words_time + self._time_for(rest)
        self.owes_words = True
        if timed_rate and timed_rate > self.rate:
            self.send_words()
            words_time = 0 if timed_rate == rates.FAST else rates.time_for(words, timed_rate)
        return round(words_time), round(whole_time)

    def send_portions(self, call_again: Callable[[], None]) -> None:
        """As many as the line has room for. `call_again` is called when it has room for more."""
        self.stop()
        while strokes := self._portions.words or self._portions.picture:
            if (wait := self._in_flight - _HEAD_START) > 0:
                self._timer = asyncio.get_running_loop().call_later(wait / SECOND, call_again)
                break
            size = rates.bytes_in(_PORTION, self.rate)
            self._send_part(strokes, max(size, self._picture.prices.least_portion))
        if not self._portions.words:
            self.owes_words = False

    def send_words(self, most: float = math.inf) -> None:
        """Up to about this many bytes of them, without waiting for the line."""
        while self._portions.words and most > 0:
            most -= self._send_part(self._portions.words, most)

    def finish(self) -> None:
        """The last screen of a call gets its words, and its picture is left out."""
        self.stop()
        self.take_screen()
        self.send_words()
        self._portions.picture.clear()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _send_part(self, strokes: deque[Stroke], size: float) -> int:
        rows = self._portions.take(strokes, size, self._picture.prices)
        data = self._picture.paint_part(rows, is_last=not strokes)
        self.send(data)
        return len(data)

    @property
    def _in_flight(self) -> float:
        return max(0, self._free_at - self._clock.steady())

    @property
    def _is_slow_in_colour(self) -> bool:
        prices = self._picture.prices
        if prices.colour == 1:  # as on a Commodore, where grey would save nothing
            return False
        size = size_of(self._portions.words, prices)
        if size < _FEW_WORDS and not self._picture.is_blank:  # grey looks patchy on a picture
            return False
        return self._time_for(size) > _LONGEST_IN_COLOUR

    def _time_for(self, size: int) -> float:
        return rates.time_for(size, self.rate)
