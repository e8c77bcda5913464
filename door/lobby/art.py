"""The door's own pictures: a cellar with its trapdoor open, and the same with it shut."""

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
_WALL_TOP, _FLOOR_TOP, _BOTTOM = 6, 10, 14  # rows


@cache
def cellar(is_open: bool) -> list[Row]:
    """The name over a torchlit cellar, 14 rows."""
    sketch = kit.Sketch(kit.WIDTH, 2 * _BOTTOM)
    for down, line in enumerate(_NAME.split()):
        sketch.stamp(4, 1 + down, line, {"#": _FIRE[down]})
    sketch.fill(0, 2 * _WALL_TOP, kit.WIDTH, 2 * (_FLOOR_TOP - _WALL_TOP), kit.BLUE)
    sketch.fill(0, 2 * _FLOOR_TOP, kit.WIDTH, 2 * (_BOTTOM - _FLOOR_TOP), kit.CYAN)
    sketch.stamp(20, 2 * _WALL_TOP, _OPEN if is_open else _SHUT)
    for x in (8, 66):
        sketch.stamp(x, 2 * _WALL_TOP, _TORCH)
    return [_textured(y, row) for y, row in enumerate(sketch.rows())]


def _textured(y: int, row: Row) -> Row:
    """Bricks where the wall is bare, and shadow where the floor is."""
    cells = [row[at : at + 2] for at in range(0, len(row), 2)]
    wall, floor = ink("█", kit.BLUE), ink("█", kit.CYAN)
    for x, cell in enumerate(cells):
        if cell == wall:
            cells[x] = ink("┴" if (x + 4 * y) % 8 == 0 else "─", kit.BLACK | on(kit.BLUE))
        elif cell == floor:
            cells[x] = ink("░▒▓▓"[y - _FLOOR_TOP], kit.BLACK | on(kit.CYAN))
    return b"".join(cells)


@cache
def banner(text: str) -> list[Row]:
    """A word in the title's colours between two shaded bands, 4 rows."""
    sketch = kit.Sketch(kit.WIDTH, 8)
    sketch.letters(
        None, 1, text, (*[kit.YELLOW] * 3, kit.LIGHT_RED, kit.LIGHT_RED, kit.RED, kit.RED)
    )
    rows = sketch.rows()
    margin = min(len(line) - len(line.lstrip()) for line in map(kit.plain, rows)) - 2
    if margin < 1:  # too long for block capitals
        return [b"", b"", kit.centre(ink(text, kit.YELLOW)), b""]
    band = ("█" * kit.WIDTH + "▓▓▒▒░░")[-margin:]
    for x, shading in ((0, band), (kit.WIDTH - margin, band[::-1])):
        rows = kit.overlay(rows, x, 1, [ink(shading, kit.BLUE)] * 3)
    return rows
