"""The board in 39 columns: the same ring at three cells a square, with the names under it."""

from collections.abc import Sequence

from door import kit
from door.kit import BLUE, NARROW, WHITE, Row, centre, ink, on, pad
from games.towers.art import SHADES
from games.towers.board_view import ACROSS, DOWN, WILD, chip, is_starred, squares, token
from games.towers.rules import FLOORS, GameBoard, Player

_TILE = 3
_INSIDE = NARROW - 2 * _TILE - 2
_SKY = on(BLUE)
_TOWER_WIDTHS = {2: 3, 3: 2, 4: 1}  # by players


def board_rows(board: GameBoard, decks: Sequence[str]) -> list[Row]:
    """The 13 rows of the board."""
    ring = squares(board)
    tiles = [_tile(*square) for square in ring]
    right_foot, plot = ACROSS + DOWN - 2, _INSIDE // len(board.players)
    castles = [_castle(player.towers, len(board.players), plot) for player in board.players]
    inside = [centre(b"".join(row), _INSIDE, _SKY) for row in zip(*castles, strict=True)]
    inside[-1] = kit.recolour(inside[-1], {BLUE: kit.BLACK})
    inside = [centre(row, _INSIDE + 2) for row in inside]
    names = [_nameplate(board, player) for player in board.players]
    return [
        b"".join(ink("▄" * _TILE, _shades(category)[1]) for category, _, _ in ring[:ACROSS]),
        b"".join(tiles[:ACROSS]),
        *(tiles[-1 - step] + inside[step] + tiles[ACROSS + step] for step in range(DOWN - 2)),
        b"".join(tiles[right_foot : right_foot + ACROSS][::-1]),
        centre(b"".join(names), NARROW),
        *(_label(board, decks, at) + _label(board, decks, at + 1) for at in (0, 2)),
    ]


def _shades(category: int | None) -> tuple[int, int, int]:
    return WILD if category is None else SHADES[category]


def _tile(category: int | None, places: tuple[int, ...], way: str) -> Row:
    shade, _, lettering = _shades(category)
    face = lettering | on(shade)
    mark = ink("*" if category is None else str(category + 1), face)
    if way:
        return ink("►", WHITE | kit.BLINK) + ink(way, WHITE) + mark
    if len(places) > _TILE:
        return token(places[0]) + ink(f"+{len(places) - 1}", WHITE)
    tokens = b"".join(map(token, places))
    return centre((mark + tokens)[-2 * _TILE :], _TILE, face)


def _castle(towers: Sequence[int], players: int, plot: int) -> list[Row]:
    """Its rows, from the top floor down to the plinths. Dots stand for floors still to build."""
    cells = _TOWER_WIDTHS[players]
    columns = []
    for category, floors in enumerate(towers):
        shade, lit, _ = SHADES[category]
        walls = {1: ("▄", ""), 2: ("▌", "■"), 3: ("▌", "■▐")}[cells]
        floor = ink(walls[0], lit | on(shade)) + ink(walls[1], on(shade))
        unbuilt = ink("·".center(cells), kit.LIGHT_BLUE | _SKY)
        plinth = ink(str(category + 1).center(cells), lit)
        columns.append([*[unbuilt] * (FLOORS - floors), *[floor] * floors, plinth])
    return [centre(b"".join(row), plot, _SKY) for row in zip(*columns, strict=True)]


def _nameplate(board: GameBoard, player: Player) -> Row:
    cells = {2: 16, 3: 12, 4: 9}[len(board.players)]
    score, starred = " -" if player.gone else f" {player.floors}", is_starred(board, player)
    name = ink(player.name[: cells - len(score) - 2], WHITE if starred else kit.GREY)
    mark = ink("►" if starred else " ", WHITE) + token(board.players.index(player))
    return centre(mark + name + ink(score, kit.CYAN), cells)


def _label(board: GameBoard, decks: Sequence[str], category: int) -> Row:
    asking = board.phase in ("answer", "stumped") and category == board.category
    name = decks[category] if decks else "(face down)"
    return pad(
        chip(category)[2:4] + ink(f" {name[:17]}", WHITE if asking else kit.GREY), 20 - category % 2
    )
