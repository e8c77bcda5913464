"""Finds a way on from any position, with little enough work to do it between two keys.

A whole level may be too large to search, but every level carries a solution. So the search only
has to reach some position on that solution, and failing that, the player can undo until it does.
"""

from collections.abc import Sequence

from msgspec import Struct

from games.trapped import rules
from games.trapped.packs import Level
from games.trapped.rules import Position
from games.trapped.solver import explore

SEARCH_LIMIT = 2500  # roughly the most positions that are searched for one hint


class Hint(Struct, frozen=True):
    undo: int = 0  # moves to take back first
    moves: str = ""  # the whole way to the door, if there is nothing to take back
    hopeless: bool = False  # the search has proved that there is no way out but to undo


def find(level: Level, positions: Sequence[Position]) -> Hint:
    """`positions` runs from the level's start to where the player stands."""
    rest_from = _rests(level.start, level.solution)
    work, hopeless = 0, positions[-1].dead
    lost: set[Position] = set()  # positions that are proved to have no way out
    for undo, position in enumerate(reversed(positions)):
        if position in rest_from:
            return _hint(undo, level.solution[rest_from[position] :], hopeless)
        if position.dead or position in lost:
            continue
        routes, whole = explore(position, SEARCH_LIMIT - work)
        if moves := _shortest_way(routes, rest_from, level.solution):
            return _hint(undo, moves, hopeless)
        if not whole:
            break
        work, hopeless = work + len(routes), True
        lost.update(routes)
    undo = next(back for back, earlier in enumerate(reversed(positions)) if earlier in rest_from)
    return Hint(undo, hopeless=hopeless)


def _hint(undo: int, moves: str, hopeless: bool) -> Hint:
    return Hint(undo, hopeless=hopeless) if undo else Hint(moves=moves)


def _shortest_way(
    routes: dict[Position, str], rest_from: dict[Position, int], solution: str
) -> str:
    ways = (
        route + solution[rest_from.get(position, len(solution)) :]
        for position, route in routes.items()
        if position in rest_from or position.escaped
    )
    return min(ways, key=len, default="")


def _rests(start: Position, solution: str) -> dict[Position, int]:
    """Where the rest of the solution begins, for each position on it. Loops are left out."""
    return {position: at for at, position in enumerate(rules.course(start, solution))}
