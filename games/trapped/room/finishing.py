"""Tidies a furnished room around the route that solves it, so that it looks built for that."""

import re

from games.trapped import rules
from games.trapped.room.criteria import ladders, with_tile
from games.trapped.room.terrain import Spot
from games.trapped.rules import AIR, DOOR, LADDER, METAL, WALL, Move

_INNER_METAL = re.compile(f"(?<![^{METAL}]){METAL}(?![^{METAL}])")


def with_door(rows: list[str], route: str, door: Spot) -> list[str]:
    """Put the door in, take unused ladders out, and wall up the space far from the route."""
    course = rules.course(rules.from_map(rows), route)
    start, body = course[0], rows[0][0]
    rungs = {
        start.locate(before.player)
        for before, move in zip(course, route, strict=False)
        if move in (Move.LADDER_UP, Move.LADDER_DOWN)
    }
    for ladder in ladders(rows):
        if rungs.isdisjoint(ladder):
            rows = with_tile(rows, ladder, AIR)
    used = {start.locate(position.player) for position in course} | {
        start.locate(place)
        for tiles in {position.tiles for position in course}
        for place, tile in enumerate(tiles)
        if tile in rules.LOOSE
    }
    rows = with_tile(rows, _far_from(rows, used, door), body)
    return with_tile(with_tile(rows, _sealed_off(rows, used), body), [door], DOOR)


def idle_floor(rows: list[str], route: str) -> int:
    """How many places to stand the route never visits."""
    course = rules.course(rules.from_map(rows), route)
    start, visited = course[0], {position.player for position in course}
    return sum(
        tile == AIR and start.tiles[place + start.stride] in rules.SOLID and place not in visited
        for place, tile in enumerate(start.tiles)
    )


def cropped(rows: list[str]) -> list[str]:
    """The map with only one tile of wall left on each side."""
    body = rows[0][0]
    inside = [(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile != body]
    left, right = min(x for x, _ in inside), max(x for x, _ in inside)
    return [row[left - 1 : right + 2] for row in rows[inside[0][1] - 1 : inside[-1][1] + 2]]


def faced_with_brick(rows: list[str]) -> list[str]:
    """Turn to brick the metal that no blast can reach.

    Blasts go sideways, so the metal at each end of a run stays as it is.
    """
    return [_INNER_METAL.sub(WALL, row) for row in rows]


def _far_from(rows: list[str], used: set[Spot], door: Spot) -> list[Spot]:
    """The spots outside a box around those that are used, and in that box's upper corners."""
    left, right = min(x for x, _ in used), max(x for x, _ in used)
    left = max(1, left if door[0] == left else left - 1)
    right = min(len(rows[0]) - 2, right if door[0] == right else right + 1)
    top, bottom = max(1, min(y for _, y in used) - 2), max(y for _, y in used) + 1
    if AIR in rows[bottom][left : right + 1]:
        bottom = len(rows)

    def in_an_upper_corner(x: int, y: int) -> bool:
        needed = rows[y][x] == LADDER or not used.isdisjoint([(x, y), (x, y + 1)])
        return min(x - left, right - x) + 2 * (y - top) < 3 and not needed

    return [
        (x, y)
        for x, y in _spots(rows)
        if not (left <= x <= right and top <= y <= bottom) or in_an_upper_corner(x, y)
    ]


def _sealed_off(rows: list[str], used: set[Spot]) -> list[Spot]:
    """The spots that the room's walls cut off from the route."""
    joined, edge = set(used), list(used)
    while edge:
        x, y = edge.pop()
        for across, down in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            inside = 0 <= down < len(rows) and rows[down][across] != rows[0][0]
            if inside and (across, down) not in joined:
                joined.add((across, down))
                edge.append((across, down))
    return [spot for spot in _spots(rows) if spot not in joined]


def _spots(rows: list[str]) -> list[Spot]:
    return [(x, y) for y, row in enumerate(rows) for x in range(len(row))]
