"""A field's solution, one deduction at a time, with the reason for each."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from games.boobytrap.field import Field
from games.boobytrap.grid import EVERY_SQUARE, distance, squares
from games.boobytrap.logic import from_pairs, from_single_clues, numbered_clues
from games.boobytrap.rules import START


class Deduction(Struct, frozen=True):
    field: Field  # as it stands before this step
    numbers: tuple[int, ...]  # the one or two squares that prove it; none for the count of traps
    safe: int
    trapped: int


def solution(dealt: Field) -> list[Deduction]:
    """Every step from the first clear to the last. The field must be one that logic can finish."""
    field = replace(dealt, cleared=0, flags=0, tripped=0)
    steps = [Deduction(field, (), 1 << START, 0)]
    focus = START
    while True:
        last = steps[-1]
        cleared = field.cleared | field.opened_by(last.safe)
        field = replace(field, cleared=cleared, flags=field.flags | last.trapped)
        if not field.safe_left:
            return steps
        steps.append(_next_deduction(field, focus))
        if steps[-1].numbers:
            focus = steps[-1].numbers[0]


def _next_deduction(field: Field, focus: int) -> Deduction:
    """Find the simplest kind of step that works, as near to `focus` as there is one."""
    undecided = EVERY_SQUARE & ~(field.cleared | field.flags)
    clues = numbered_clues(field, undecided)
    nearest = sorted(clues, key=lambda square: distance(focus, square))
    traps_left = (undecided, (field.traps & undecided).bit_count())
    if not traps_left[1]:
        return Deduction(field, (), undecided, 0)
    for square in nearest:
        if any(found := from_single_clues([clues[square]])):
            return Deduction(field, (square,), *found)
    for square in nearest:
        for other in nearest:
            if any(found := from_pairs([clues[square], clues[other]])):
                return Deduction(field, (square, other), *found)
    for square in nearest:
        if any(found := from_pairs([clues[square], traps_left])):
            return Deduction(field, (square,), *found)
    raise ValueError("logic cannot finish this field")


def reason(step: Deduction, name: Callable[[int], str] | None = None) -> str:
    """Why a step holds.

    Given `name`, it names each square, for a caller who cannot see the marks.
    """
    field = step.field

    def called(square: int) -> str:
        number = field.number(square)
        return f"{number} at {name(square)}" if name else f"lit {number}"

    def lacks(square: int) -> int:
        return field.number(square) - field.flags_beside(square)

    if not field.cleared:
        return "Start on the safe square. It is a blank, so it opens an area."
    if not step.numbers:
        return "Every trap is flagged, so all that is still covered is safe."
    if len(step.numbers) == 2:
        more, fewer = sorted(step.numbers, key=lacks, reverse=True)
        if lacks(more) == lacks(fewer):
            return (
                f"The {called(more)} and the {called(fewer)} each need {lacks(more)} more, in"
                " squares that they share. So their other squares are safe."
            )
        return (
            f"The {called(more)} needs {lacks(more)} more, and can share only {lacks(fewer)} with"
            f" the {called(fewer)}. So its other squares are traps, and any of the"
            f" {field.number(fewer)}'s are safe."
        )
    (square,) = step.numbers
    if not lacks(square):
        return f"The {called(square)} has all its flags, so its other squares are safe."
    covered = field.reach.neighbours[square] & ~(field.cleared | field.flags)
    if step.trapped == covered:
        return f"The {called(square)} needs {lacks(square)} more, and has just that many squares."
    return (
        f"The field has {field.flags_left} left to flag, and the {called(square)} takes"
        f" {lacks(square)} of them. That settles the rest."
    )


def conclusion(step: Deduction, name: Callable[[int], str]) -> str:
    """What a step proves, with each square named."""
    verdicts = (("Safe", step.safe), ("Traps", step.trapped))
    return " ".join(
        f"{verdict}: {', '.join(map(name, sorted(squares(mask))))}."
        for verdict, mask in verdicts
        if mask
    )
