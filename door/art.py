"""The door's own pictures: the cellar, with its trapdoor open or shut, and banners."""

from collections.abc import Sequence
from functools import cache

from door import kit
from door.kit import Row, ink, on

_NAME = """
########.#######.....##....#######..######.....####.....####...#######.
########.########...####...########.#######...######...######..########
#..##..#..##...##..######...##...##..##..###.###..###.###..###..##...##
...##.....##...##..##..##...##...##..##...##.##....##.##....##..##...##
...##.....#######.##....##..#######..##...##.##....##.##....##..#######
...##.....######..##....##..######...##...##.##....##.##....##..######.
...##.....##.###..########..##.......##...##.##....##.##....##..##.###.
...##.....##..##..########..##.......##..###.###..###.###..###..##..##.
...##.....##..###.##....##..##......#######...######...######...##..###
..####...####..##.###..###.####.....######.....####.....####...####..##
"""
_FIRE = (kit.WHITE, *[kit.YELLOW] * 6, *[kit.LIGHT_RED] * 2, kit.RED)
_TORCH = "..R.. .RR.. .RYR. RYYR. RYYYR .YYY. wwwww .yyy. ..y.. ..y.. ..y.."
_OPEN = """
.......yyyyyyyyyyyyyyyyyyyyyyyyy.......
.......yyyykyyyykyyyyykyyyykyyyy.......
.......wwwwwwwwwwwwwwwwwwwwwwwww.......
.......yyyykyyyykyyyyykyyyykyyyy.......
.......yyyykyyyykyyyyykyyyykyyyy.......
.......yyyykyyyykyyyyykyyyykyyyy.......
.......wwwwwwwwwwwwwwwwwwwwwwwww.......
.......yyyykyyyykyyyyykyyyykyyyy.......
......wwwwwwwwwwwwwwwwwwwwwwwwwww......
.....wwkkkkkkkkkkkkkkkkkkkkkkkkkww.....
....wwkkkkkkYYkkkkkkkkkkkYYkkkkkkww....
...wwkkkkkkkYYYYkkkkkkkYYYYkkkkkkkww...
..wwkkkkkkkkkYYYYkkkkkYYYYkkkkkkkkkww..
.wwkkkkkGGGGGkkkkkkkkkkkkkGGGGGkkkkkww.
wwwwwwwwGwGwGwwwwwwwwwwwwwGwGwGwwwwwwww
........G.G.G.............G.G.G........
"""
_SHUT = """
.......................................
.......................................
.......................................
.......................................
.......................................
.......................................
.......................................
.......................................
......wwwwwwwwwwwwwwwwwwwwwwwwwww......
.....wwyyyykyyyykyyyyykyyyykyyyyww.....
....wwyyyykyyyyykyyyyykyyyyykyyyyww....
...wwyyyykyyyyykyywwwyykyyyyykyyyyww...
..wwyyyykyyyyyykywyyywykyyyyyykyyyyww..
.wwyyyykyyyyyykyyywwwyyykyyyyyykyyyyww.
wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
"""
# An alphabet three pixels wide, so that a word of nine letters fits the narrow display.
_SMALL = {
    "A": ".#. #.# ### #.# #.#", "B": "##. #.# ##. #.# ##.", "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.", "E": "### #.. ##. #.. ###", "F": "### #.. ##. #.. #..",
    "G": ".## #.. #.# #.# .##", "H": "#.# #.# ### #.# #.#", "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.", "K": "#.# #.# ##. #.# #.#", "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#", "N": "#..# ##.# #.## #..# #..#",
    "O": "### #.# #.# #.# ###", "P": "### #.# ### #.. #..", "Q": "### #.# #.# ### ..#",
    "R": "##. #.# ##. #.# #.#", "S": ".## #.. .#. ..# ##.", "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###", "V": "#.# #.# #.# #.# .#.", "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#", "Y": "#.# #.# .#. .#. .#.", "Z": "### ..# .#. #.. ###",
    "!": "# # # . #", " ": ". . . . .",
}  # fmt: skip
_NARROW_NAME = """
####.###...##..###..###...##...##..###.
####.####.####.####.####.####.####.####
.##..#..#.#..#.#..#.#..#.#..#.#..#.#..#
.##..#..#.#..#.#..#.#..#.#..#.#..#.#..#
.##..####.####.####.#..#.#..#.#..#.####
.##..###..####.###..#..#.#..#.#..#.###.
.##..#.#..#..#.#....#..#.#..#.#..#.#.#.
.##..#.##.#..#.#....#..#.#..#.#..#.#.##
.##..#..#.#..#.#....####.####.####.#..#
.##..#..#.#..#.#....###...##...##..#..#
"""
_CANDLE = ".R. RR. RYR YYY www .y. .y."
_WALL_TOP, _FLOOR_TOP, _BOTTOM = 6, 10, 14  # in rows of the screen, each two pixels high


@cache
def cellar(is_open: bool, cells: int = kit.WIDTH) -> list[Row]:
    """The door's name over a torchlit cellar, in 14 rows."""
    wide = cells == kit.WIDTH
    sketch = kit.Sketch(cells, 2 * _BOTTOM)
    sketch.stencil(4 if wide else 0, 1, _NAME if wide else _NARROW_NAME, _FIRE)
    sketch.fill(0, 2 * _WALL_TOP, cells, 2 * (_FLOOR_TOP - _WALL_TOP), kit.BLUE)
    sketch.fill(0, 2 * _FLOOR_TOP, cells, 2 * (_BOTTOM - _FLOOR_TOP), kit.CYAN)
    sketch.stamp(20 if wide else 0, 2 * _WALL_TOP, _OPEN if is_open else _SHUT)
    for x in (8, 66) if wide else (2, 34):
        sketch.stamp(x, 2 * _WALL_TOP, _TORCH if wide else _CANDLE)
    return [_textured(y, row) for y, row in enumerate(sketch.rows())]


def _textured(y: int, row: Row) -> Row:
    """Add bricks where a row's wall is bare, and shadow where its floor is."""
    cells = [row[at : at + 2] for at in range(0, len(row), 2)]
    wall, floor = ink("█", kit.BLUE), ink("█", kit.CYAN)
    for x, cell in enumerate(cells):
        if cell == wall:
            cells[x] = ink("┴" if (x + 4 * y) % 8 == 0 else "─", kit.BLACK | on(kit.BLUE))
        elif cell == floor:
            cells[x] = ink("░▒▓▓"[y - _FLOOR_TOP], kit.BLACK | on(kit.CYAN))
    return b"".join(cells)


def small_letters(text: str, colours: Sequence[int]) -> list[Row] | None:
    """Draw capitals in the middle of 3 narrow rows, or return None if they do not fit."""
    shapes = [_SMALL.get(letter, _SMALL[" "]).split() for letter in text.upper()]
    lines = [".".join(shape[down] for shape in shapes) for down in range(5)]
    if len(lines[0]) > kit.NARROW or "#" not in "".join(lines):
        return None
    sketch = kit.Sketch(kit.NARROW, 6)
    sketch.stencil((kit.NARROW - len(lines[0])) // 2, 1, " ".join(lines), colours)
    return sketch.rows()


def margin_of(rows: Sequence[Row]) -> int:
    """How many blank cells there are to the left of a picture."""
    return min(len(line) - len(line.lstrip()) for line in map(kit.plain, rows))


@cache
def banner(text: str, cells: int = kit.WIDTH) -> list[Row]:
    """A word in the title's colours between two shaded bands: 4 rows, or 3 when narrow."""
    if cells == kit.WIDTH:
        sketch = kit.Sketch(cells, 8)
        sketch.letters(None, 1, text, (*[kit.YELLOW] * 3, *[kit.LIGHT_RED] * 2, kit.RED, kit.RED))
        rows = sketch.rows()
        if margin_of(rows) < 3:  # too long for block capitals
            return [b"", b"", kit.centre(ink(text, kit.YELLOW)), b""]
    else:
        colours = (*[kit.YELLOW] * 3, kit.LIGHT_RED, kit.LIGHT_RED)
        word = kit.centre(ink(text.upper(), kit.YELLOW), cells)
        rows = small_letters(text, colours) or [kit.blank(cells), word, kit.blank(cells)]
    if (margin := margin_of(rows) - 2) > 0:
        band = ("█" * cells + "▓▓▒▒░░")[-margin:]
        for x, shading in ((0, band), (cells - margin, band[::-1])):
            rows = kit.overlay(rows, x, 1, [ink(shading, kit.BLUE)] * (len(rows) - 1))
    return rows
