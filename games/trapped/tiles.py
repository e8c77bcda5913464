"""The pictures of tiles, four columns (three when narrow) by two rows, and maps of them."""

from functools import lru_cache

from door import kit
from door.kit import Row, ink, on
from games.trapped import rules
from games.trapped.rules import Position

Sprite = tuple[Row, Row]

BLAST, IMPALED, BEYOND = "*", "X", " "
_DOTTED_AIR = ":"  # so that tiles can be counted across a gap
_HOLE = ink(" ")


def _plain(top: str, bottom: str, colour: int) -> Sprite:
    return ink(top, colour), ink(bottom, colour)


def _player(facing: int) -> Sprite:
    """The player in profile: a cap, an eye, and a nose and an arm that point the way."""
    nose = ">" if facing == rules.RIGHT else "<"
    cap, eye = ink("▀", kit.LIGHT_RED | on(kit.GREY)), ink("∙", kit.BLACK | on(kit.GREY))
    coat = ink("▀", kit.YELLOW | on(kit.CYAN))
    top = (_HOLE, cap, eye, ink(nose, kit.WHITE))
    bottom = (_HOLE, coat, coat, ink("▀", kit.YELLOW))
    return b"".join(top[::facing]), b"".join(bottom[::facing])


def _bomb(shell: int, spark: int, belly: Row) -> Sprite:
    return ink("▄██", shell) + ink("*", spark), ink("▀", shell) + belly + ink("▀", shell)


SPRITES: dict[str, Sprite] = {
    rules.AIR: _plain("    ", "    ", kit.GREY),
    rules.WALL: _plain("┴─┬─", "┬─┴─", kit.BLACK | on(kit.RED)),
    rules.METAL: (
        ink("▀▀▀", kit.LIGHT_CYAN | on(kit.CYAN)) + ink("▐", kit.BLUE | on(kit.CYAN)),
        ink("▄▄▄█", kit.BLUE | on(kit.CYAN)),
    ),
    rules.BLOCK: _plain("╔╤╤╗", "╚╧╧╝", kit.YELLOW | on(kit.BROWN)),
    rules.PUSH_BLOCK: _plain("┌«»┐", "└──┘", kit.WHITE | on(kit.MAGENTA)),
    rules.DARK_BOMB: _bomb(kit.DARK_GREY, kit.LIGHT_RED, ink("██", kit.DARK_GREY)),
    rules.LIGHT_BOMB: _bomb(
        kit.WHITE, kit.YELLOW, ink("∞", kit.BLACK | on(kit.GREY)) + ink("█", kit.WHITE)
    ),
    rules.SPIKES: (ink("▲▲▲▲", kit.WHITE), ink("╨╨╨╨", kit.GREY)),
    rules.LADDER: _plain("╟──╢", "╟──╢", kit.YELLOW),
    rules.DOOR: (
        ink("▄", kit.LIGHT_GREEN)
        + ink("▀▀", kit.LIGHT_GREEN | on(kit.GREEN))
        + ink("▄", kit.LIGHT_GREEN),
        ink("█", kit.LIGHT_GREEN)
        + ink(" ∙", kit.YELLOW | on(kit.GREEN))
        + ink("█", kit.LIGHT_GREEN),
    ),
    ">": _player(rules.RIGHT),
    "<": _player(rules.LEFT),
    BLAST: (ink("\\▓▓/", kit.YELLOW | on(kit.RED)), ink("/▓▓\\", kit.YELLOW | on(kit.RED))),
    IMPALED: (ink("\\xx/", kit.WHITE | on(kit.RED)), ink("▲▲▲▲", kit.LIGHT_RED)),
    BEYOND: _plain("░░░░", "░░░░", kit.BLUE),
    _DOTTED_AIR: (kit.blank(4), kit.blank(2) + ink("·", kit.DARK_GREY) + kit.blank(1)),
}


def _narrowed(tile: str) -> Sprite:
    """A tile's picture without the column that it can best spare."""
    at = 2 * {">": 0, "<": 3, rules.LIGHT_BOMB: 2}.get(tile, 1)
    top, bottom = (row[:at] + row[at + 2 :] for row in SPRITES[tile])
    return top, bottom


_NARROW_SPRITES = {tile: _narrowed(tile) for tile in SPRITES} | {
    rules.WALL: _plain("┴┬─", "┬┴─", kit.BLACK | on(kit.RED)),
    rules.PUSH_BLOCK: _plain("«─»", "└─┘", kit.WHITE | on(kit.MAGENTA)),
}


@lru_cache(maxsize=64)
def _sprite(tiles: str, narrow: bool) -> Sprite:
    """One tile, or two with the second showing through the gaps in the first."""
    top, bottom = (
        b"".join(
            (back if front[at : at + 2] == _HOLE else front)[at : at + 2]
            for at in range(0, len(front), 2)
        )
        for front, back in zip(strip(tiles[0], narrow), strip(tiles[-1], narrow), strict=True)
    )
    return top, bottom


def strip(tiles: str, narrow: bool = False) -> Sprite:
    """A row of tiles."""
    sprites = _NARROW_SPRITES if narrow else SPRITES
    return b"".join(sprites[t][0] for t in tiles), b"".join(sprites[t][1] for t in tiles)


@lru_cache(maxsize=256)
def _scenery(tiles: str, stride: int, across: range, down: range, narrow: bool) -> tuple[Row, ...]:
    lines = Position(tiles, stride, 0, rules.RIGHT).map_rows()
    rows: list[Row] = []
    for y in down:
        line = lines[y].replace(rules.AIR, _DOTTED_AIR) if 0 <= y < len(lines) else ""
        rows += strip("".join(line[x] if 0 <= x < len(line) else BEYOND for x in across), narrow)
    return tuple(rows)


def draw_map(
    position: Position, across: range, down: range, blast: int | None, narrow: bool
) -> list[Row]:
    """These columns and rows of the map, with the player, their load and any blast on top."""
    tiles, player, stride = position.tiles, position.player, position.stride
    rows = list(_scenery(tiles, stride, across, down, narrow))
    figure = ">" if position.facing == rules.RIGHT else "<"
    figures = {player: IMPALED if position.dead else figure + tiles[player]}
    if position.load:
        figures[player - stride] = position.load
    if blast is not None:
        figures[blast] = BLAST
    for place, shown in figures.items():
        x, y = position.locate(place)
        if x in across and y in down:
            sprite = _sprite(shown, narrow)
            left = kit.width(sprite[0]) * (x - across.start)
            rows = kit.overlay(rows, left, 2 * (y - down.start), sprite)
    return rows
