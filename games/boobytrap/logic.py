"""What the numbers prove.

`solvable` uses only steps that a person would take. `hindsight` is exact. Both take the real
traps, but read no more from them than the cleared squares' numbers and the count of traps.
"""

from msgspec import Struct

from games.boobytrap.grid import (
    COLUMNS,
    EVERY_SQUARE,
    NEIGHBOURS,
    opening,
    squares,
    with_neighbours,
)

Clue = tuple[int, int]  # some undecided squares, and how many traps they hold

WORK_LIMIT = 30_000  # states that `hindsight` may visit, since other callers wait meanwhile


class Hindsight(Struct, frozen=True, gc=False):
    safe: int  # covered squares that could not have held a trap
    trapped: int  # those that had to
    complete: bool = True  # False: the search was cut short, and there may be more of either


def solvable(traps: int, start: int) -> bool:
    """Whether the field can be finished from this safe square with no guess."""
    cleared = opening(traps, 1 << start)
    undecided = EVERY_SQUARE & ~cleared
    while undecided:
        safe, trapped = _deduce(traps, cleared, undecided)
        if not safe | trapped:
            return False
        cleared |= opening(traps, safe)
        undecided &= ~(cleared | trapped)
    return True


def hindsight(traps: int, cleared: int, promised: int = 0) -> Hindsight:
    """All that could be proved about the covered squares. `promised` were given as safe."""
    decided = promised & ~cleared
    while True:
        undecided = EVERY_SQUARE & ~(cleared | decided)
        safe, trapped = _deduce(traps, cleared, undecided)
        if not safe | trapped:
            break
        decided |= safe | trapped
    clues = _clues(traps, cleared, undecided)
    settled = _settled(clues, undecided, (traps & undecided).bit_count())
    decided |= settled or 0
    return Hindsight(decided & ~traps, decided & traps, complete=settled is not None)


def _clues(traps: int, cleared: int, undecided: int) -> list[Clue]:
    return [
        (near := NEIGHBOURS[square] & undecided, (near & traps).bit_count())
        for square in squares(cleared & with_neighbours(undecided))
    ]


def _deduce(traps: int, cleared: int, undecided: int) -> tuple[int, int]:
    """Safe and trapped squares, from single clues or else from pairs that overlap."""
    clues = clues_with_count(traps, cleared, undecided)
    safe, trapped = from_single_clues(clues)
    return (safe, trapped) if safe | trapped else from_pairs(clues)


def clues_with_count(traps: int, cleared: int, undecided: int) -> list[Clue]:
    return [*_clues(traps, cleared, undecided), (undecided, (traps & undecided).bit_count())]


def from_single_clues(clues: list[Clue]) -> tuple[int, int]:
    safe = trapped = 0
    for near, count in clues:
        if count == 0:
            safe |= near
        elif count == near.bit_count():
            trapped |= near
    return safe, trapped


def from_pairs(clues: list[Clue]) -> tuple[int, int]:
    safe = trapped = 0
    for near, count in clues:
        for other, other_count in clues:
            if near & other and count - other_count == (near & ~other).bit_count():
                trapped |= near & ~other
                safe |= other & ~near
    return safe, trapped


def _settled(clues: list[Clue], undecided: int, hidden: int) -> int | None:
    """The squares that are alike in every layout of `hidden` traps that fits the clues.

    Layouts are far too many to list, so this sweeps the squares in order and merges the layouts
    that leave each clue wanting the same. A state packs those wants, four bits to a clue, and maps
    to the set (a bit for each) of trap counts that reach it. A sweep back keeps what can be
    finished with the right count. None means that the work limit was reached.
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
    """The states after one more square. `touched` has its clues' places and squares to spare."""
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
    """Each linked group of squares in turn, by columns, so that few clues are half done at once."""
    groups: list[int] = []
    for near, _ in clues:
        linked = sum(group for group in groups if group & near)
        groups = [*(group for group in groups if not group & near), near | linked]
    return [
        square
        for group in groups
        for square in sorted(squares(group), key=lambda square: square % COLUMNS)
    ]
