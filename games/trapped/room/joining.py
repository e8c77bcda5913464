"""Joins two chambers by a tunnel that the player can pass, and no object can.

A load does not fit into the tunnel, and a pushed block stops at its step. So the shortest way out
is the shortest to the top of that step, and then the shortest from there.
"""

from games.trapped.room.criteria import with_tile
from games.trapped.room.terrain import Spot
from games.trapped.rules import AIR, DOOR, LOOSE, STARTS

_TUNNEL = ("====", "==..", "...=", "====")  # it is entered on row 2, and left on row 1
_GATE = (3, 1)  # the top of its step


def spot_of(rows: list[str], tiles: str) -> Spot:
    return next((x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile in tiles)


def is_at_an_outer_wall(rows: list[str], spot: Spot) -> bool:
    return _is_leftmost(rows, spot) or _is_leftmost(_mirrored(rows), _across(rows, spot))


def joined(first: list[str], second: list[str]) -> tuple[list[str], list[list[str]]]:
    """The whole map, and its two halves as levels of their own."""
    if _is_leftmost(first, spot_of(first, DOOR)):
        first = _mirrored(first)
    if not _is_leftmost(second, spot_of(second, "<>")):
        second = _mirrored(second)
    (door_x, door_y), (start_x, start_y) = spot_of(first, DOOR), spot_of(second, "<>")
    first = with_tile(first, [(x, door_y) for x in range(door_x, len(first[0]))], AIR)
    second = with_tile(second, [(x, start_y) for x in range(start_x + 1)], AIR)
    tops = [-door_y, -2, -1 - start_y]  # each piece's top row, counted from the door's
    pieces = [first, list(_TUNNEL), second]
    top = min(tops)
    bottom = max(at + len(piece) for at, piece in zip(tops, pieces, strict=True))
    left, tunnel, right = (
        _padded(piece, at - top, bottom - top) for at, piece in zip(tops, pieces, strict=True)
    )
    gate_x, gate_y = _GATE[0], _GATE[1] - 2 - top
    to_the_gate = _side_by_side(left, with_tile(tunnel, [(gate_x, gate_y)], DOOR))
    from_the_gate = _side_by_side(with_tile(tunnel, [(gate_x, gate_y)], ">"), right)
    return _side_by_side(left, tunnel, right), [to_the_gate, from_the_gate]


def objects_in(rows: list[str]) -> int:
    return sum(tile in LOOSE for row in rows for tile in row)


def _is_leftmost(rows: list[str], spot: Spot) -> bool:
    """Whether there is nothing but solid wall to the left of a spot."""
    return set(rows[spot[1]][: spot[0]]) == {rows[0][0]}


def _across(rows: list[str], spot: Spot) -> Spot:
    return len(rows[0]) - 1 - spot[0], spot[1]


def _mirrored(rows: list[str]) -> list[str]:
    facings = "".join(STARTS)
    return [row[::-1].translate(str.maketrans(facings, facings[::-1])) for row in rows]


def _padded(rows: list[str], above: int, height: int) -> list[str]:
    body = rows[0][0] * len(rows[0])
    return [body] * above + rows + [body] * (height - above - len(rows))


def _side_by_side(*pieces: list[str]) -> list[str]:
    return ["".join(parts) for parts in zip(*pieces, strict=True)]
