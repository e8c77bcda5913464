"""The pictures of tiles, each four columns by two rows, and a map drawn with them."""

from functools import lru_cache

from door import kit
from door.kit import Row, ink, on
from games.trapped import rules
from games.trapped.rules import Position

Sprite = tuple[Row, Row]

BLAST, IMPALED, BEYOND = "*", "X", " "


def _plain(top: str, bottom: str, colour: int) -> Sprite:
    return ink(top, colour), ink(bottom, colour)


def _player(facing: int) -> Sprite:
    lines = (".RRR", ".ww.", ".YYY", ".cc.")
    top, bottom = kit.picture(" ".join(line[::facing] for line in lines))
    return top, bottom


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
}
_HOLE = ink(" ")


@lru_cache(maxsize=64)
def _sprite(tiles: str) -> Sprite:
    """One tile, or two with the second showing through the gaps in the first."""
    if len(tiles) == 1:
        return SPRITES[tiles]
    top, bottom = (
        b"".join(
            (back if front[at : at + 2] == _HOLE else front)[at : at + 2] for at in (0, 2, 4, 6)
        )
        for front, back in zip(SPRITES[tiles[0]], SPRITES[tiles[1]], strict=True)
    )
    return top, bottom


@lru_cache(maxsize=2048)
def strip(tiles: str) -> Sprite:
    """A row of tiles."""
    return b"".join(SPRITES[t][0] for t in tiles), b"".join(SPRITES[t][1] for t in tiles)


@lru_cache(maxsize=256)
def _scenery(
    tiles: str, first: int, stride: int, across: range, down: range, width: int, height: int
) -> tuple[Row, ...]:
    rows: list[Row] = []
    for y in down:
        line = tiles[first + y * stride :][:width] if 0 <= y < height else ""
        rows += strip("".join(line[x] if 0 <= x < len(line) else BEYOND for x in across))
    return tuple(rows)


def draw_map(position: Position, across: range, down: range, blast: int | None = None) -> list[Row]:
    """These columns and rows of the map, with the player, their load and any blast on top."""
    tiles, player, stride = position.tiles, position.player, position.stride
    first = position.place(0, 0)
    rows = list(_scenery(tiles, first, stride, across, down, position.width, position.height))
    figure = ">" if position.facing == rules.RIGHT else "<"
    figures = {player: IMPALED if position.dead else figure + tiles[player]}
    if position.load:
        figures[player - stride] = position.load
    if blast is not None:
        figures[blast] = BLAST
    for place, shown in figures.items():
        x, y = position.locate(place)
        if x in across and y in down:
            rows = kit.overlay(rows, 4 * (x - across.start), 2 * (y - down.start), _sprite(shown))
    return rows
