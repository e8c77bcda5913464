"""Which squares show what. Every display reads the field through this, so none can show more."""

from games.boobytrap.field import Field
from games.boobytrap.grid import AROUND, COLUMNS, ROWS, SQUARES
from games.boobytrap.sweep import Sweep
from games.boobytrap.tiles import CONFETTI, Marks

_EVERY_THIRD = sum(1 << square for square in range(0, SQUARES, 3))


def marks_of(sweep: Sweep) -> Marks:
    """The marks on the field as it is now shown. A square with no mark shows its number."""
    if step := sweep.deduction:
        lit = ((1 << square, f"lit {step.field.number(square)}") for square in step.numbers)
        found = (step.safe, "proved safe"), (step.trapped, "trap"), (step.field.flags, "flag")
        rest = (~step.field.cleared, "covered"), (step.field.smudged, "smudged")
        return *lit, *found, *rest
    return *_marks_in_play(sweep), (sweep.field.smudged, "smudged")


def counted_by_cursor(sweep: Sweep) -> int:
    """The squares that the number under the cursor counts, where a twist has changed them."""
    field = sweep.field
    if field.reach is AROUND or not field.readable >> sweep.cursor & 1:
        return 0
    return field.reach.neighbours[sweep.cursor] & ~field.cleared


def _marks_in_play(sweep: Sweep) -> Marks:
    field = sweep.field
    covered = ~field.cleared
    if not sweep.outcome:
        promised = sweep.rules.promised & covered
        return (field.flags, "flag"), (promised, "promised"), (covered, "covered")
    unrevealed = (field.tripped, "tripped"), (field.flags, "flag"), (covered, "covered")
    if sweep.known:
        return (sweep.known.safe, "proved safe"), *unrevealed
    if sweep.stays_covered:
        return unrevealed
    return (
        *_celebration(field, sweep.celebration),
        (field.tripped, "tripped"),
        (field.flags & field.traps, "right flag"),
        (field.flags, "wrong flag"),
        (field.traps, "trap"),
    )


def _celebration(field: Field, step: int) -> Marks:
    """A wave from the west, two columns a step, gilds the flags and drops confetti on blanks."""
    columns = (1 << min(2 * step, COLUMNS)) - 1
    passed = sum(columns << row * COLUMNS for row in range(ROWS))
    blanks = passed & field.blanks
    confetti = ((blanks & _EVERY_THIRD << shift, name) for shift, name in enumerate(CONFETTI))
    return (passed & field.traps, "gilded"), *confetti
