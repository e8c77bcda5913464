"""Which squares show what. Every display reads the field through this, so none can show more."""

from typing import TYPE_CHECKING

from games.boobytrap.grid import COLUMNS, ROWS, SQUARES, with_neighbours
from games.boobytrap.tiles import CONFETTI, Marks

if TYPE_CHECKING:
    from games.boobytrap.play import BoobyTrap

CELEBRATION_STEPS = 10  # two columns at a time
_EVERY_THIRD = sum(1 << square for square in range(0, SQUARES, 3))


def marks_of(play: "BoobyTrap") -> Marks:
    field = play.field
    covered = ~field.cleared
    if not play.outcome:
        promised = play.rules.promised & covered
        return (field.flags, "flag"), (promised, "promised"), (covered, "covered")
    sealed = (field.tripped, "tripped"), (field.flags, "flag"), (covered, "covered")
    if play.known:
        return (play.known.safe, "proved safe"), *sealed
    if play.stays_covered:
        return sealed
    return (
        *_celebration(field.traps, play.celebration),
        (field.tripped, "tripped"),
        (field.flags & field.traps, "right flag"),
        (field.flags, "wrong flag"),
        (field.traps, "trap"),
    )


def _celebration(traps: int, step: int) -> Marks:
    """A wave from the west gilds the flags and drops confetti on the blanks alone."""
    columns = (1 << min(2 * step, COLUMNS)) - 1
    passed = sum(columns << row * COLUMNS for row in range(ROWS))
    blanks = passed & ~with_neighbours(traps)
    confetti = ((blanks & _EVERY_THIRD << shift, name) for shift, name in enumerate(CONFETTI))
    return (passed & traps, "gilded"), *confetti
