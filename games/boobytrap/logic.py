"""Works out which squares the numbers prove to be safe, or trapped.

`pair_steps` uses only steps that a person would take. `hindsight` is exact. Both are given the real
traps, but read no more from them than the cleared squares' numbers and the count of traps.
"""

from msgspec import Struct
from msgspec.structs import replace

from games.boobytrap.field import Field
from games.boobytrap.grid import COLUMNS, EVERY_SQUARE, squares

Clue = tuple[int, int]  # some undecided squares, and how many traps they hold

WORK_LIMIT = 30_000  # the most states that `hindsight` visits, since other callers wait meanwhile


class Hindsight(Struct, frozen=True, gc=False):
    safe: int  # covered squares that could not have held a trap
    trapped: int  # covered squares that had to hold one
    complete: bool = True  # False if the search was cut short, so there may be more of either


def pair_steps(dealt: Field, start: int) -> int | None:
    """How often two numbers must be read together to finish a field, or None if logic cannot."""
    field = replace(dealt, cleared=dealt.opened_by(1 << start))
    undecided, steps = EVERY_SQUARE & ~field.cleared, 0
    while undecided:
        safe, trapped, needed_pairs = deduce(field, undecided)
        if not safe | trapped:
            return None
        if needed_pairs:
            steps += 1
        field.cleared |= field.opened_by(safe)
        undecided &= ~(field.cleared | trapped)
    return steps


def hindsight(field: Field, promised: int = 0) -> Hindsight:
    """All that could be proved about the covered squares, given that `promised` are safe."""
    decided, traps = promised & ~field.cleared, field.traps
    while True:
        undecided = EVERY_SQUARE & ~(field.cleared | decided)
        safe, trapped, _ = deduce(field, undecided)
        if not safe | trapped:
            break
        decided |= safe | trapped
    clues = list(numbered_clues(field, undecided).values())
    settled = _settled(clues, undecided, (traps & undecided).bit_count())
    decided |= settled or 0
    return Hindsight(decided & ~traps, decided & traps, complete=settled is not None)


def numbered_clues(field: Field, undecided: int) -> dict[int, Clue]:
    """The clue of each readable number that has an undecided neighbour, by the number's square."""
    neighbours, traps = field.reach.neighbours, field.traps
    return {
        square: (near := neighbours[square] & undecided, (near & traps).bit_count())
        for square in squares(field.readable & field.reach.widened(undecided))
    }


def deduce(field: Field, undecided: int) -> tuple[int, int, bool]:
    """Find safe squares and trapped ones, from single clues if they tell anything, else from pairs.

    The last value says whether pairs were tried.
    """
    traps_left = (undecided, (field.traps & undecided).bit_count())
    clues = [*numbered_clues(field, undecided).values(), traps_left]
    safe, trapped = from_single_clues(clues)
    return (safe, trapped, False) if safe | trapped else (*from_pairs(clues), True)


def from_single_clues(clues: list[Clue]) -> tuple[int, int]:
    """The safe and the trapped squares of clues that have no traps, or nothing but traps."""
    safe = trapped = 0
    for near, count in clues:
        if count == 0:
            safe |= near
        elif count == near.bit_count():
            trapped |= near
    return safe, trapped


def from_pairs(clues: list[Clue]) -> tuple[int, int]:
    """The safe and the trapped squares that follow from two clues that overlap.

    If one needs as many more traps than the other as it has squares of its own, those squares are
    all traps, and the other's own squares are all safe.
    """
    safe = trapped = 0
    for near, count in clues:
        for other, other_count in clues:
            if near & other and count - other_count == (near & ~other).bit_count():
                trapped |= near & ~other
                safe |= other & ~near
    return safe, trapped


def _settled(clues: list[Clue], undecided: int, hidden: int) -> int | None:
    """The squares that are alike in every layout of `hidden` traps that fits the clues.

    Layouts are far too many to list. So this goes through the squares in order, and merges the
    layouts that leave each clue wanting the same number of traps. A state packs those wants into
    one number, four bits to a clue. A layer maps each state to the counts of traps that reach it,
    with a bit for each count.

    A second pass, backwards, keeps only the choices that can be finished with the right count. The
    answer is None if the work limit is reached.
    """
    order = _sweep_order(clues)
    layer = {sum(count << 4 * index for index, (_, count) in enumerate(clues)): 1}
    history = []
    work, unswept = 0, undecided
    for square in order:
        work += len(layer)
        if work > WORK_LIMIT:
            return None
        unswept ^= 1 << square
        touched = [
            (4 * index, (near & unswept).bit_count())
            for index, (near, _) in enumerate(clues)
            if near >> square & 1
        ]
        one_each = sum(1 << shift for shift, _ in touched)
        history.append((square, one_each, layer))
        layer = _sweep(layer, touched, one_each)

    # The squares beside no number take up whatever traps are left.
    room = unswept.bit_count()
    spares = [spare for spare in range(min(room, hidden) + 1) if layer[0] >> hidden - spare & 1]
    settled = unswept if spares in ([0], [room]) else 0
    finishing = {0: sum(1 << hidden - spare for spare in spares)}
    for square, one_each, layer in reversed(history):
        earlier = {}
        ever_safe = ever_trapped = 0
        for wants, counts in layer.items():
            if_safe = counts & finishing.get(wants, 0)
            if_trapped = counts & finishing.get(wants - one_each, 0) >> 1
            if if_safe or if_trapped:
                earlier[wants] = if_safe | if_trapped
                ever_safe |= if_safe
                ever_trapped |= if_trapped
        finishing = earlier
        if not (ever_safe and ever_trapped):
            settled |= 1 << square
    return settled


def _sweep(layer: dict[int, int], touched: list[tuple[int, int]], one_each: int) -> dict[int, int]:
    """The layer that follows from deciding one more square.

    `touched` has, for each clue beside that square, its shift within a state and how many of its
    squares are still to come. `one_each` takes one trap from the wants of each of those clues.
    """
    following: dict[int, int] = {}
    for wants, counts in layer.items():
        may_be_safe = may_be_trapped = True
        for shift, room in touched:
            wanted = wants >> shift & 15
            if wanted > room:
                may_be_safe = False
            elif not wanted:
                may_be_trapped = False
        if may_be_safe:
            following[wants] = following.get(wants, 0) | counts
        if may_be_trapped:
            following[wants - one_each] = following.get(wants - one_each, 0) | counts << 1
    return following


def _sweep_order(clues: list[Clue]) -> list[int]:
    """Order the squares by linked group and then by column, so few clues are half done at once."""
    groups: list[int] = []
    for near, _ in clues:
        linked = sum(group for group in groups if group & near)
        groups = [*(group for group in groups if not group & near), near | linked]
    return [
        square
        for group in groups
        for square in sorted(squares(group), key=lambda square: square % COLUMNS)
    ]
