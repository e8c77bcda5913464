"""A past room's solution: the bot's best run, with a step for each heart that it breaks."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from door import kit
from games.heartbreaker.minute import run_for
from games.heartbreaker.rules import press

_WORDS = {"left": "LEFT", "right": "RIGHT", " ": "FIRE"}
_MOST_PHRASES = 3
_FIRST_LOOK = 1000  # milliseconds before anything moves


class _Step(Struct, frozen=True):
    ends: int  # on the field's clock
    said: str


def _steps(start: kit.Start) -> list[_Step]:
    field, steps = run_for(start, False, 0).field, []
    score, keys = 0, []
    for at, key in start.setup["solution"]:
        field.advance(at)
        press(field, key)
        keys.append(key)
        if field.score > score:
            steps.append(_Step(at, f"{_in_words(keys)}: +{field.score - score}"))
            score, keys = field.score, []
    return steps


def _in_words(keys: list[str]) -> str:
    """The last few runs of keys, as in "LEFT 3, FIRE"."""
    phrases = []
    for key, run in groupby(keys):
        count = len(list(run))
        phrases.append(_WORDS[key] if count == 1 else f"{_WORDS[key]} {count}")
    return ", ".join(phrases[-_MOST_PHRASES:])


class Demonstration:
    """It plays on by itself until a key is pressed. After that it stops at the end of each step."""

    def __init__(self, start: kit.Start, now: int) -> None:
        self._start, self._steps = start, _steps(start)
        self.walkthrough = kit.Walkthrough(len(self._steps))
        self._plays_on = True
        self._go_to_step(now + _FIRST_LOOK)

    def opening(self) -> list[kit.Request]:
        return [kit.Wake(self._origin)]

    def handle(self, event: kit.Event) -> Sequence[kit.Request]:
        walkthrough, field = self.walkthrough, self._run.field
        if isinstance(event, kit.Key):
            self._plays_on = False
            walkthrough.press(event.name)
            self._go_to_step(event.at)
        elif isinstance(event, kit.Resumed):
            self._origin = event.at - field.now
        while self._plays_on and walkthrough.step + 1 < walkthrough.steps:
            if event.at - self._origin <= self._steps[walkthrough.step].ends:
                break
            walkthrough.step += 1
        ends = self._steps[walkthrough.step].ends
        self._play_until(min(event.at - self._origin, ends))
        is_waiting = not self._plays_on or walkthrough.step + 1 == walkthrough.steps
        if self._run.field.now >= ends and is_waiting:
            return []
        due = self._run.field.due
        if self._keys:
            due = min(due, self._keys[-1][0])
        return [kit.Wake(self._origin + due)]

    def draw(self, cells: int) -> kit.Page:
        rows = self._run.rows(cells, self._steps[self.walkthrough.step].said)
        return kit.Page(rows, kit.Walkthrough.KEYS, self.walkthrough.label)

    def _go_to_step(self, now: int) -> None:
        """Deal the field again, and play it up to the start of the walkthrough's step."""
        step = self.walkthrough.step
        self._run = run_for(self._start, False, now)
        self._keys: list[tuple[int, str]] = self._start.setup["solution"][::-1]  # the next is last
        self._play_until(self._steps[step - 1].ends if step else 0)
        self._origin = now - self._run.field.now  # when the field's own clock read 0

    def _play_until(self, time: int) -> None:
        field = self._run.field
        while self._keys and self._keys[-1][0] <= time:
            at, key = self._keys.pop()
            field.advance(at)
            press(field, key)
        field.advance(time)
