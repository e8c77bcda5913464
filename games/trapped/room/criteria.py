"""What makes a generated level worth solving: it needs every object, and a step backwards."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from games.trapped import rules
from games.trapped.rules import AIR, DOOR, LADDER, Move, Position
from games.trapped.solver import shortest_solution

_SEARCH_LIMIT = 200_000


def greedy_walk_escapes(start: Position) -> bool:
    """Whether any play gets out that never takes a step away from the door."""

    def never_retreating(position: Position, move: Move) -> Position:
        reached = rules.after(position, move)
        return position if _retreats(position, reached) else reached

    return shortest_solution(start, _SEARCH_LIMIT, never_retreating) is not None


def heads_for_door(start: Position, moves: str) -> bool:
    return not any(_retreats(*step) for step in pairwise(rules.course(start, moves)))


def each_object_removed(rows: list[str]) -> Iterator[list[str]]:
    """The map without one block, bomb or whole ladder, for each of them."""
    for y, row in enumerate(rows):
        for x, tile in enumerate(row):
            if tile in rules.LOOSE:
                yield with_tile(rows, [(x, y)], AIR)
    for ladder in ladders(rows):
        yield with_tile(rows, ladder, AIR)


def ladders(rows: list[str]) -> list[list[tuple[int, int]]]:
    """The rungs of each ladder."""
    found: list[list[tuple[int, int]]] = []
    for x in range(len(rows[0])):
        for y, row in enumerate(rows):
            if row[x] == LADDER:
                if not found or found[-1][-1] != (x, y - 1):
                    found.append([])
                found[-1].append((x, y))
    return found


def with_tile(rows: list[str], spots: Iterable[tuple[int, int]], tile: str) -> list[str]:
    rows = list(rows)
    for x, y in spots:
        rows[y] = rows[y][:x] + tile + rows[y][x + 1 :]
    return rows


def _retreats(before: Position, reached: Position) -> bool:
    """Whether a move took the player to a column further from the door's."""
    stride = before.stride
    door = before.tiles.index(DOOR) % stride
    return abs(reached.player % stride - door) > abs(before.player % stride - door)
