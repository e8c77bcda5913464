"""Times a line, by how long its terminal takes to answer."""

from door.base.rates import FAST, SLOW_RATES, bytes_in, rate_of
from door.terminal.probe import QUESTIONS

ASK_POSITION = b"\x1b[6n"
_HOME = b"\x1b[H"  # which shows nothing, and so serves as filler
_SAMPLE_TIME = 300  # milliseconds
_MOST_SAMPLES = 4
_TOGETHER, _PROMPTLY = 8, 250  # milliseconds


def first_guess(wait: int, spread: int) -> int:
    """From the wait for the probe's last reply, and the time since its first.

    A fast line's replies come promptly and together.
    """
    if spread >= _TOGETHER:
        return min(rate_of(len(QUESTIONS), spread), SLOW_RATES[-1])
    return FAST if wait < _PROMPTLY else rate_of(len(QUESTIONS), wait)


def proves_fast(wait: int) -> bool:
    """Replies also come together if a busy board or server has let them pile up.

    Only a wait that is too short for any slow line rules that out.
    """
    return rate_of(len(QUESTIONS), wait) == FAST


class Timing:
    """Asks for the cursor's position, alone and then behind filler, and compares the waits.

    The difference is the filler's time on the line, however far away the caller is. A hiccup can
    make one sample look slow, so a slow rate is believed only when two in a row agree.
    """

    def __init__(self, guess: int, is_idle: bool) -> None:
        self.rate, self.is_over = guess, False
        self._is_idle = is_idle  # if not, the first question only waits for the line to empty
        self._round_trip: int | None = None
        self._samples: list[int] = []

    def question(self) -> bytes:
        """It leaves the cursor in the top left corner."""
        return _HOME + self._filler() + ASK_POSITION

    def answered(self, wait: int) -> None:
        if not self._is_idle:
            self._is_idle = True
        elif self._round_trip is None:
            self._round_trip = wait
        else:
            self.rate = rate_of(len(self._filler()), wait - self._round_trip)
            agrees = self._samples[-1:] == [self.rate]
            self._samples.append(self.rate)
            self.is_over = agrees or self.rate == FAST or len(self._samples) == _MOST_SAMPLES

    def _filler(self) -> bytes:
        if self._round_trip is None:
            return b""
        return _HOME * (bytes_in(_SAMPLE_TIME, self.rate) // len(_HOME))
