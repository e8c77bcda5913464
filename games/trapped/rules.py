"""What each move does to a position. Pure, and the only place that knows the rules."""

from enum import StrEnum
from itertools import accumulate

import msgspec
from msgspec.structs import replace

# A tile is the character that stands for it in a level's map.
AIR = "."
WALL = "#"
METAL = "="
BLOCK = "B"
PUSH_BLOCK = "P"
DARK_BOMB = "o"
LIGHT_BOMB = "O"
SPIKES = "^"
LADDER = "H"
DOOR = "D"

BOMBS = frozenset({DARK_BOMB, LIGHT_BOMB})
LIFTABLE = BOMBS | {BLOCK}
LOOSE = LIFTABLE | {PUSH_BLOCK}
SOLID = LOOSE | {WALL, METAL}
CLEAR = frozenset({AIR, LADDER})  # room for a head, or for what is carried on it
BLASTPROOF = frozenset({METAL, DOOR})
TILES = SOLID | CLEAR | {SPIKES, DOOR}

LEFT, RIGHT = -1, 1
STARTS = {"<": LEFT, ">": RIGHT}

# A blast reaches two tiles, so two tiles of metal round the map spare every bounds check.
_MARGIN = 2


class Move(StrEnum):
    """A move, by the character that stands for it in a solution."""

    WALK_LEFT = "<"
    WALK_RIGHT = ">"
    CLIMB = "^"
    LIFT = "v"
    ACT = "*"
    LADDER_UP = "w"
    LADDER_DOWN = "s"
    TURN_LEFT = "a"
    TURN_RIGHT = "d"


class Position(msgspec.Struct, frozen=True, gc=False):
    """A level at one moment, with everything at rest. A place is an index into `tiles`."""

    tiles: str
    stride: int
    player: int
    facing: int
    load: str = ""  # the tile that the player carries

    @property
    def width(self) -> int:
        return self.stride - 2 * _MARGIN

    @property
    def height(self) -> int:
        return len(self.tiles) // self.stride - 2 * _MARGIN

    @property
    def escaped(self) -> bool:
        return self.tiles[self.player] == DOOR

    @property
    def dead(self) -> bool:
        return self.tiles[self.player] == SPIKES

    def place(self, x: int, y: int) -> int:
        return (y + _MARGIN) * self.stride + x + _MARGIN

    def locate(self, place: int) -> tuple[int, int]:
        """The column and row of a place."""
        y, x = divmod(place, self.stride)
        return x - _MARGIN, y - _MARGIN

    def map_rows(self) -> list[str]:
        """The tiles alone, without the player or their load."""
        lefts = (self.place(0, y) for y in range(self.height))
        return [self.tiles[left : left + self.width] for left in lefts]


def from_map(rows: list[str]) -> Position:
    """The position drawn by rows of equal length that hold one player."""
    stride = len(rows[0]) + 2 * _MARGIN
    side, lid = METAL * _MARGIN, METAL * stride * _MARGIN
    tiles = lid + "".join(side + row + side for row in rows) + lid
    player = max(tiles.find(mark) for mark in STARTS)
    return Position(_put(tiles, player, AIR), stride, player, STARTS[tiles[player]])


def after(position: Position, move: Move) -> Position:
    """The position once a move is made. A refused move gives an equal position."""
    if position.escaped or position.dead:
        return position
    rule, direction = _RULES[move]
    return rule(position, direction or position.facing)


def choices(position: Position) -> list[tuple[Move, Position]]:
    """Each move that may change a live position, with what `after` would give for it.

    Searches spend most of their time here, so it does not try the moves that cannot apply.
    """
    tiles, player, side = position.tiles, position.player, position.facing
    onward, back, turn = _BY_FACING[side]
    ahead, turned = tiles[player + side], _turn(position, -side)
    found = [(back, _walk(turned, -side)), (turn, turned)]
    if ahead in SOLID:
        found.append((Move.CLIMB, _climb(position, side)))
    else:
        found.append((onward, _enter(position, player + side)))
    if position.load or ahead in LIFTABLE:
        found.append((Move.LIFT, _lift_or_set_down(position, side)))
    if ahead in _ACTED_ON:
        found.append((Move.ACT, _act(position, side)))
    if tiles[player] == LADDER:
        found.append((Move.LADDER_UP, _take_rung(position, -1)))
        found.append((Move.LADDER_DOWN, _take_rung(position, 1)))
    return found


def course(start: Position, moves: str) -> list[Position]:
    """The start, and the position after each move."""
    return list(accumulate(map(Move, moves), after, initial=start))


def _turn(position: Position, side: int) -> Position:
    if side == position.facing:
        return position
    return Position(position.tiles, position.stride, position.player, side, position.load)


def _walk(position: Position, side: int) -> Position:
    position = _turn(position, side)
    ahead = position.player + side
    if position.tiles[ahead] in SOLID:
        return position
    return _enter(position, ahead)


def _climb(position: Position, side: int) -> Position:
    tiles, step, up = position.tiles, position.player + side, -position.stride
    if tiles[step] in SOLID and tiles[step + up] not in SOLID and _has_headroom(position):
        return _enter(position, step + up)
    return position


def _take_rung(position: Position, way: int) -> Position:
    tiles, rung = position.tiles, position.player + way * position.stride
    if position.load or tiles[position.player] != LADDER or tiles[rung] in SOLID:
        return position
    if way < 0 and tiles[rung] != LADDER:
        return position
    return _enter(position, rung)


def _lift_or_set_down(position: Position, side: int) -> Position:
    tiles, ahead, stride = position.tiles, position.player + side, position.stride
    if position.load:
        place = ahead if tiles[ahead] == AIR else ahead - stride
        if tiles[place] != AIR:
            return position
        return replace(position, tiles=_drop(tiles, stride, place, position.load), load="")
    if tiles[ahead] in LIFTABLE and tiles[ahead - stride] in CLEAR and _has_headroom(position):
        laden = replace(position, tiles=_put(tiles, ahead, AIR), load=tiles[ahead])
        return _enter(laden, position.player)  # full hands let go of a ladder
    return position


def _act(position: Position, side: int) -> Position:
    tiles, ahead, stride = position.tiles, position.player + side, position.stride
    thing, past = tiles[ahead], ahead + side
    if thing == PUSH_BLOCK and tiles[past] == AIR:
        tiles = _drop(_remove(tiles, stride, ahead), stride, past, thing)
    if thing in BOMBS and tiles[past] not in BLASTPROOF:
        tiles = _remove(tiles, stride, past)
    if thing == DARK_BOMB:
        tiles = _remove(tiles, stride, ahead)
    return replace(position, tiles=tiles)


def _has_headroom(position: Position) -> bool:
    return position.tiles[position.player - position.stride] in CLEAR


def _enter(position: Position, place: int) -> Position:
    """Move the player to an open place, if the load fits, and let them fall from there."""
    tiles, stride = position.tiles, position.stride
    if position.load and tiles[place - stride] not in CLEAR:
        return position
    if position.load or tiles[place] != LADDER:
        while tiles[place] in CLEAR and tiles[place + stride] not in SOLID:
            place += stride
    return Position(tiles, stride, place, position.facing, position.load)


def _drop(tiles: str, stride: int, place: int, thing: str) -> str:
    while tiles[place + stride] == AIR:
        place += stride
    return _put(tiles, place, thing)


def _remove(tiles: str, stride: int, place: int) -> str:
    """Empty a place, and bring down the pile that lay on it."""
    tiles = _put(tiles, place, AIR)
    while tiles[place := place - stride] in LOOSE:
        tiles = _drop(_put(tiles, place, AIR), stride, place, tiles[place])
    return tiles


def _put(tiles: str, place: int, tile: str) -> str:
    return tiles[:place] + tile + tiles[place + 1 :]


_ACTED_ON = BOMBS | {PUSH_BLOCK}
# The moves that walk onward, walk back and turn round.
_BY_FACING = {
    LEFT: (Move.WALK_LEFT, Move.WALK_RIGHT, Move.TURN_RIGHT),
    RIGHT: (Move.WALK_RIGHT, Move.WALK_LEFT, Move.TURN_LEFT),
}
_AS_FACING = 0
# Each move's rule, and the direction that it is given.
_RULES = {
    Move.WALK_LEFT: (_walk, LEFT),
    Move.WALK_RIGHT: (_walk, RIGHT),
    Move.CLIMB: (_climb, _AS_FACING),
    Move.LIFT: (_lift_or_set_down, _AS_FACING),
    Move.ACT: (_act, _AS_FACING),
    Move.LADDER_UP: (_take_rung, -1),
    Move.LADDER_DOWN: (_take_rung, 1),
    Move.TURN_LEFT: (_turn, LEFT),
    Move.TURN_RIGHT: (_turn, RIGHT),
}
