"""A bot that reasons from the numbers alone. It plays for the house rivals, and grades fields."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from door import kit
from games.boobytrap import twists
from games.boobytrap.field import Field
from games.boobytrap.grid import EVERY_SQUARE, distance, squares, walk
from games.boobytrap.logic import deduce
from games.boobytrap.rules import START


class Pace(Struct, frozen=True):
    key: int  # milliseconds for each key
    glance: int  # to see what one number proves
    puzzle: int  # to see what two prove together, or that nothing does
    slips: float  # the chance that it clears a trap that it meant to flag


PACES = {
    1: Pace(300, 1300, 9000, 0.03),
    2: Pace(210, 750, 5000, 0.011),
    3: Pace(160, 420, 2500, 0.005),
}
_FORM = (0.8, 1.3)  # the best and the worst of a player's days, as a share of their usual time
# How much longer a person thinks under each twist.
_STRAIN = {
    twists.NO_FLAGS.key: 1.7,
    twists.CROSSWISE.key: 1.2,
    twists.SMUDGED.key: 1.2,
    twists.KNIGHTS.key: 2.5,
}


class Move(Struct, frozen=True):
    square: int
    is_trap: bool
    thinking: int  # milliseconds


def _moves(field: Field, pace: Pace, twist: str, chance: kit.Random) -> Iterator[Move]:
    """Yield the nearest square that the numbers decide, or else a guess, until the game ends.

    Whoever takes a move must make it on the field before asking for the next.
    """
    cursor, known_traps, strain = START, 0, _STRAIN.get(twist, 1)
    yield Move(START, False, pace.glance)
    while not (field.won or field.tripped):
        undecided = EVERY_SQUARE & ~(field.cleared | known_traps)
        safe, trapped, is_hard = deduce(field, undecided)
        if safe | trapped:
            cursor = min(squares(safe | trapped), key=partial(distance, cursor))
        else:
            cursor = chance.choice(list(squares(undecided)))
        known_traps |= trapped & 1 << cursor
        thinking = round(strain * (pace.puzzle if is_hard else pace.glance))
        yield Move(cursor, bool(trapped >> cursor & 1), thinking)


def expert_time(dealt: Field, twist: str) -> int:
    """How many milliseconds an expert takes over a field, on a usual day and with no slip."""
    field, cursor, pace, time = replace(dealt), START, PACES[3], 0
    for move in _moves(field, pace, twist, kit.Random(0)):
        time += move.thinking
        if move.is_trap and twist == twists.NO_FLAGS.key:
            continue
        time += pace.key * (distance(cursor, move.square) + 1)
        cursor = move.square
        if move.is_trap:
            field.flag(cursor)
        else:
            field.clear(cursor)
    return time


def keys(play: Any, chance: kit.Random, skill: int) -> Iterator[tuple[int, str]]:
    """Play a sweep, as `kit.Bot` describes."""
    sweep, pace = play.sweep, PACES[skill]
    form = _FORM[0] + (_FORM[1] - _FORM[0]) * chance.random()

    def about(milliseconds: int) -> int:
        return round(milliseconds * form * (0.5 + chance.random()))

    for move in _moves(sweep.field, pace, sweep.twist, chance):
        yield about(move.thinking), ""
        avoids_it = move.is_trap and chance.random() >= pace.slips
        if avoids_it and not sweep.has_flags:
            continue
        for key in walk(sweep.cursor, move.square) + ("m" if avoids_it else "c"):
            yield about(pace.key), key
        if sweep.question:
            yield about(pace.key), "y"
