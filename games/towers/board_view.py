"""Draws the board: the ring, and within it the die, the categories and everyone's towers."""

from collections.abc import Sequence

from door.kit import (
    BLACK,
    BLINK,
    BLUE,
    CYAN,
    GREEN,
    GREY,
    LIGHT_BLUE,
    LIGHT_CYAN,
    LIGHT_GREEN,
    MAGENTA,
    PINK,
    RED,
    WHITE,
    YELLOW,
    Row,
    Sketch,
    blank,
    centre,
    ink,
    on,
    overlay,
    pad,
    width,
)
from games.towers.art import SHADES
from games.towers.rules import CATEGORIES, FLOORS, RING, GameBoard, Player, category_at

TOKENS = (("☻", LIGHT_GREEN), ("♥", PINK), ("♦", YELLOW), ("♠", LIGHT_CYAN))
WILD = (MAGENTA, PINK, WHITE)

ACROSS, DOWN = 13, 9
_TILE = 5
_INSIDE = (ACROSS - 2) * (_TILE + 1) - 1
_SKY = on(BLUE)
_STARS = ((3, 5), (17, 4), (31, 5), (46, 4), (61, 5), (0, 8), (32, 8), (64, 7))
# For each throw, the places of its pips in a grid of nine.
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568")
_TOWER_WIDTHS = {2: (5, 1), 3: (4, 0), 4: (3, 0)}  # by players: a tower, and the gap after it


def token(place: int) -> Row:
    return ink(*TOKENS[place])


def chip(category: int) -> Row:
    """A category's number, in its colour."""
    shade, _, lettering = SHADES[category]
    return ink(f" {category + 1} ", lettering | on(shade))


def board_rows(board: GameBoard, decks: Sequence[str]) -> list[Row]:
    """The 18 rows of the board."""
    tiles = [_tile(*square) for square in squares(board)]
    inside = _inside(board, decks)
    gap, right_foot = blank(1), ACROSS + DOWN - 2
    top, bottom = tiles[:ACROSS], tiles[right_foot : right_foot + ACROSS][::-1]
    sides = [
        gap.join((tiles[-1 - step][half], inside[2 * step + half], tiles[ACROSS + step][half]))
        for step in range(DOWN - 2)
        for half in (0, 1)
    ]
    edges = [[gap.join(tile[half] for tile in edge) for half in (0, 1)] for edge in (top, bottom)]
    return [gap + row for row in (*edges[0], *sides, *edges[1])]


def squares(board: GameBoard) -> list[tuple[int | None, tuple[int, ...], str]]:
    """Each square's category, the places of the players on it, and any key that leads there."""
    standing: dict[int, tuple[int, ...]] = {}
    for place, player in enumerate(board.players):
        if not player.gone:
            standing[player.square] = (*standing.get(player.square, ()), place)
    ways = {}
    if board.phase == "steer":
        ways = {board.destination(True): "C", board.destination(False): "K"}
    return [
        (category_at(square), standing.get(square, ()), ways.get(square, ""))
        for square in range(len(RING))
    ]


def _tile(category: int | None, places: tuple[int, ...], way: str) -> tuple[Row, Row]:
    shade, lit, lettering = WILD if category is None else SHADES[category]
    mark = "*" if category is None else str(category + 1)
    face = lettering | on(shade) | (BLINK if way else 0)
    top, body = ink("▄" * _TILE, lit), ink(mark.center(_TILE), face)
    if places:
        colour = TOKENS[places[0]][1]
        tokens = b"".join(map(token, places))
        if len(places) == 1:
            tokens = ink("▌", colour) + tokens + ink("▐", colour)
        top = pad(ink("▄", lit) + ink("▄" * width(tokens), colour) + top, _TILE)
        body = pad(ink(mark, face) + tokens, _TILE, face)
    if way:
        top = ink("▼ ", lit | BLINK) + ink(way, WHITE) + ink(" ▼", lit | BLINK)
    return top, body


def _inside(board: GameBoard, decks: Sequence[str]) -> list[Row]:
    rows = overlay(_sky(), 2, 0, die_rows(board.die))
    for category in range(CATEGORIES):
        asking = board.phase in ("answer", "stumped") and category == board.category
        name = decks[category] if decks else "(face down)"
        label = ink(f" {name[:19]}{' «' if asking else ''}", (WHITE if asking else GREY) | _SKY)
        entry = chip(category) + pad(label, 22, _SKY)
        rows = overlay(rows, 12 + 26 * (category % 2), 1 + category // 2, [entry])
    plot = _INSIDE // len(board.players)
    for place, player in enumerate(board.players):
        left = (_INSIDE % plot + 1) // 2 + place * plot
        castle = _castle(tuple(player.towers), len(board.players))
        rows = overlay(rows, left + (plot - width(castle[0])) // 2, 5, castle)
        rows = overlay(rows, left, 13, [_nameplate(place, player, is_starred(board, player), plot)])
    return rows


def _sky() -> list[Row]:
    rows = [ink("▄" * _INSIDE, BLUE), *[blank(_INSIDE, _SKY)] * 11]
    for x, y in _STARS:
        rows = overlay(rows, x, y, [ink("∙·"[x % 2], LIGHT_CYAN | _SKY)])
    return [*rows, ink("░" * _INSIDE, LIGHT_GREEN | on(GREEN)), blank(_INSIDE)]


def die_rows(throw: int) -> list[Row]:
    sketch = Sketch(7, 10, BLUE)
    sketch.fill(0, 0, 7, 1, BLACK)
    sketch.fill(0, 2, 7, 7, WHITE)
    for pip in map(int, _PIPS[throw]):
        sketch.fill(1 + 2 * (pip % 3), 3 + 2 * (pip // 3), 1, 1, RED if throw == 1 else BLACK)
    if not throw:
        sketch.stamp(2, 3, "ww. ..w .w. ... .w.")
    return sketch.rows()


def _castle(towers: tuple[int, ...], players: int) -> list[Row]:
    cells, gap = _TOWER_WIDTHS[players]
    columns = [_tower(category, floors, cells) for category, floors in enumerate(towers)]
    *storeys, plinths = zip(*columns, strict=True)
    return [
        *(blank(gap, _SKY).join(storey) for storey in storeys),
        blank(gap, on(GREEN)).join(plinths),
    ]


def _tower(category: int, floors: int, cells: int) -> list[Row]:
    """Its rows, from the roof down to the plinth. Dots stand for the floors still to build."""
    shade, lit, lettering = SHADES[category]
    windows = {3: "■", 4: "■■", 5: "■ ■"}[cells]
    floor = ink("▌", lit | on(shade)) + ink(windows, on(shade)) + ink("▐", on(shade))
    unbuilt = ink(("··" if cells == 4 else "·").center(cells), LIGHT_BLUE | _SKY)
    spire = {3: "▄█▄", 4: "▄██▄", 5: "▄▄█▄▄"}[cells]
    roof = ink(spire, lit | _SKY) if floors == FLOORS else blank(cells, _SKY)
    plinth = ink(str(category + 1).center(cells), lettering | on(shade))
    return [roof, *[unbuilt] * (FLOORS - floors), *[floor] * floors, plinth]


def is_starred(board: GameBoard, player: Player) -> bool:
    """Whether their name is marked: it is their turn, or they have won."""
    return player in board.winners if board.phase == "over" else player is board.mover


def _nameplate(place: int, player: Player, starred: bool, cells: int) -> Row:
    score = " left" if player.gone else f" {player.floors}"
    name = player.name[: cells - len(score) - 4]
    plate = ink("►" if starred else " ", WHITE) + token(place)
    return centre(plate + ink(f" {name}", WHITE if starred else GREY) + ink(score, CYAN), cells)
