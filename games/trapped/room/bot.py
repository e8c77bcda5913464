"""A bot that knows a way out, but slips, and does not always notice.

A slip that it notices is undone. It plays on from one that it does not, which then costs what it
really costs in that level. After a dead end it starts again, until its patience runs out.
"""

from collections.abc import Generator, Iterator
from typing import Any

from msgspec import Struct

from door import kit
from games.trapped import hints, rules
from games.trapped.controls import KEY_FOR
from games.trapped.rules import Move


class _Habits(Struct, frozen=True):
    slips: float  # the chance of a wrong move, at each move
    notices: float  # the chance of undoing one at once
    baffled: float  # for each object, the chance in a run of not seeing what it is for
    runs: int  # the most times that it starts the level
    retries: float  # the chance of going back in, once out over par
    milliseconds: int  # for a move


_HABITS = {
    1: _Habits(0.24, 0.25, 0.30, 2, 0.1, 900),
    2: _Habits(0.15, 0.35, 0.17, 3, 0.3, 750),
    3: _Habits(0.09, 0.50, 0.08, 3, 0.6, 600),
}
_STUDY_MOVES = 35  # the pause before a run, in the time of that many moves


def keys(play: Any, chance: kit.Random, skill: int) -> Iterator[tuple[int, str]]:
    """Play the room, as `kit.Bot` describes."""
    habits = _HABITS[skill]
    for run in range(habits.runs):
        yield _STUDY_MOVES * habits.milliseconds, "r" if run else ""
        got_out = yield from _run(play, chance, habits)
        if play.recorded or (got_out and chance.random() >= habits.retries):
            break
    if not play.escaped:
        yield 3000, "q"
    yield 2000, "enter" if play.escaped else "y"


def _run(play: Any, chance: kit.Random, habits: _Habits) -> Generator[tuple[int, str], None, bool]:
    """Yield the keys of one run at the door, and return whether it got out."""
    attempt, plan = play.controls.attempt, play.level.solution
    objects = sum(tile in rules.LOOSE for tile in play.level.start.tiles)
    baffled = any(chance.random() < habits.baffled for _ in range(objects))
    stop_short = chance.randint(1, len(plan) // 2) if baffled else 0
    while len(plan) > stop_short:
        wait = chance.randint(habits.milliseconds // 2, habits.milliseconds * 3 // 2)
        position = attempt.position
        slips = [
            move
            for move, reached in rules.choices(position)
            if reached != position and move != plan[0] and not reached.escaped
        ]
        if not slips or chance.random() >= habits.slips:
            yield wait, KEY_FOR[plan[0]]
            plan = plan[1:]
            continue
        made = len(attempt.moves)
        yield wait, KEY_FOR[chance.choice(slips)]
        if len(attempt.moves) < made:  # it turned back, which took the last turn away
            yield wait, KEY_FOR[Move.TURN_LEFT if position.facing < 0 else Move.TURN_RIGHT]
        elif chance.random() < habits.notices or attempt.position.dead:
            yield 3 * wait, "u"
        elif way_on := hints.find(play.level, attempt.positions).moves:
            plan = way_on
        else:
            yield 10 * wait, "u"
    return bool(play.escaped)
