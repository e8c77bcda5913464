"""Typing an answer against the clock, and having it judged: at a ranked table and in the room."""

from math import ceil

from door.kit import Delayed, Request, TextField, Wake
from games.towers.cards import Card, Verdict
from games.towers.content import Question
from games.towers.judge import Verdict as Judgement
from games.towers.judge import judge, judge_more

ANSWER_LIMIT = 60  # characters; the times below are in milliseconds
# The original took Enter after each choice, so an empty answer this soon after one is only habit.
HABIT = 2000
TIME_FOR_MORE = 10_000  # the least that is left on the clock when more is asked for
_LATE_PAUSE = 2000  # after time has run out, keys count again once they have stopped for this long
_LONGEST_DELAY = 4000  # the most that a slow line adds to a clock
_JUST_STARTED = 1000  # a clock that has run for longer is not put back


class AnswerLine:
    def __init__(self, opened_at: int) -> None:
        self.field, self._opened_at = TextField(ANSWER_LIMIT), opened_at
        self._was_delayed = False

    def delayed_deadline(self, deadline: int, seconds: int, delay: Delayed) -> int:
        """A clock of this many seconds that has just started waits for its question to arrive."""
        started_at = deadline - 1000 * seconds
        if self._was_delayed or delay.at > started_at + _JUST_STARTED:
            return deadline
        self._was_delayed = True
        return deadline + min(max(0, delay.words_at - started_at), _LONGEST_DELAY)

    def press(self, key: str, now: int) -> str | None:
        """The answer once it is given, which is empty for a pass."""
        if key == "esc":
            return ""
        if key != "enter":
            self.field.press(key)
            return None
        typed = self.field.text.strip()
        return typed if typed or now >= self._opened_at + HABIT else None


class LateKeys:
    """When time runs out, the rest of what was being typed must not be taken for commands."""

    def __init__(self) -> None:
        self._until = 0

    def expect(self, now: int) -> None:
        self._until = now + _LATE_PAUSE

    def swallow(self, key: str, now: int) -> bool:
        """Keys count again after Enter, Esc or a pause."""
        if now >= self._until:
            return False
        self._until = 0 if key in ("enter", "esc") else now + _LATE_PAUSE
        return True


def give_answer(card: Card, typed: str) -> Verdict:
    """Note the answer on the card. No verdict means that more is wanted, which happens once."""
    question, part = Question(card.text, card.answers), card.typed
    if part:
        card.typed = typed if part.casefold() in typed.casefold() else f"{part} {typed}".strip()
        return "right" if judge_more(part, typed, question) is Judgement.RIGHT else "wrong"
    card.typed, judgement = typed, judge(typed, question)
    if judgement is Judgement.INCOMPLETE:
        return ""
    if judgement is Judgement.RIGHT:
        return "right"
    return "wrong" if typed else "passed"


def seconds_left(deadline: int, now: int) -> int:
    return max(0, ceil((deadline - now) / 1000))


def clock(deadline: int, now: int, seconds: int) -> tuple[int, int]:
    """The seconds left, and out of how many. It stays full while it waits for a slow line."""
    return min(seconds_left(deadline, now), seconds), seconds


def next_second(deadline: int, now: int) -> Request:
    """Ask to be woken when the clock's figure next changes."""
    return Wake(now + (deadline - now - 1) % 1000 + 1)
