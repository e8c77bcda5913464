"""The Descent's title, its lanterns, and its paper's masthead."""

from collections.abc import Sequence
from functools import lru_cache

from door import kit
from door.descent.rules import MOST_LANTERNS
from door.kit import Row, ink, on

# A doorway's colour, and its lanterns: None until the room has been taken.
Doorway = tuple[int, int | None]

_UNTAKEN = tuple(
    (colour, None)
    for colour in (kit.LIGHT_RED, kit.LIGHT_GREEN, kit.PINK, kit.YELLOW, kit.LIGHT_CYAN)
)
_GLOW = (kit.WHITE, *[kit.YELLOW] * 4, kit.BROWN, kit.BROWN)
_NEWSPRINT = (*[kit.WHITE] * 4, kit.LIGHT_CYAN, kit.CYAN, kit.CYAN)
_SHUT = "..wwwww.. .ww###ww. ww#####ww w###k###w w###k###w w##WkW##w w###k###w w###k###w"
_OPEN = "..wwwww.. .wwkkkww. wwkkkkkww w#kkkkk#w w#kkkkk#w w#kkkkk#w w#kkkkk#w w#kkkkk#w"
_CLIMBER = ".yyy... yyyyy.. .RRR..w .RRR.YY ccccc.YY .ccc... .w.w... .w.w..."
_EYES = "YY.....YY YYY...YYY .YY...YY."
_CLAW = "GGGGG GkGkG"
_LANTERN = """
....www.... ...w...w... ....www.... ..wwwwwww.. .wwwwwwwww. .w#######w. .w###o###w.
.w##ooo##w. .w##o*o##w. .w#oo*oo#w. .w##o*o##w. .w###w###w. .wwwwwwwww. wwwwwwwwwww
"""
_SMALL_LANTERN = "..w.. .www. w###w w#*#w w#o#w wwwww"
_TINY_LANTERN = "w. ww ## ## ww"
_LIT = {"w": kit.BROWN, "#": kit.YELLOW, "o": kit.RED, "*": kit.WHITE}
_UNLIT = {"w": kit.DARK_GREY, "#": kit.BLACK, "o": kit.BLACK, "*": kit.BLACK}


def title() -> list[Row]:
    return stairway(_UNTAKEN, kit.WIDTH)


@lru_cache(maxsize=64)
def stairway(
    doorways: tuple[Doorway, ...], cells: int, coat: int = kit.CYAN, rock: int = kit.BROWN
) -> list[Row]:
    """The name over the day's doorways, each with its lanterns: 13 rows, or 8 when narrow."""
    if cells != kit.WIDTH:
        return _narrow_stairway(doorways)
    sketch = kit.Sketch(cells, 26)
    sketch.letters(None, 1, "THE DESCENT", _GLOW)
    sketch.fill(0, 10, 68, 16, kit.BLUE)
    sketch.fill(0, 20, 68, 6, kit.BROWN)
    sketch.stamp(1, 12, _CLIMBER, kit.LEGEND | {"c": coat})
    lamps = []
    for place in range(5):
        x, floor = 9 + 12 * place, 20 + (place + 1) // 2 * 2
        sketch.fill(x - 2, 20, 68 - x + 2, floor - 20, kit.BLUE)
        if place < len(doorways):
            colour, lanterns = doorways[place]
            shape = _SHUT if lanterns is None else _OPEN
            sketch.stamp(x, floor - 8, shape, kit.LEGEND | {"#": colour & 7})
            lamps.append((x, floor // 2 - 2, place, lanterns))
    sketch.stamp(69, 16, _EYES)
    sketch.stamp(66, 22, _CLAW)
    rows = [_textured(y, row, 5, rock) for y, row in enumerate(sketch.rows())]
    for x, y, place, lanterns in lamps:
        rows = kit.overlay(rows, x + 3, y - 3, [ink(f" {place + 1} ", kit.WHITE)])
        if lanterns is not None:
            rows = kit.overlay(rows, x + 3, y, [pips(lanterns)])
    return rows


def _narrow_stairway(doorways: Sequence[Doorway]) -> list[Row]:
    sketch = kit.Sketch(kit.NARROW, 14)
    name = """
    ####..####..###..###.####.#...#.#####
    ##.##.##...##...##...##...##..#..###.
    ##.##.###..###..##...###..###.#..###.
    ##.##.##.....##.##...##...#.###..###.
    ##.##.##.....##.##...##...#..##..###.
    ####..####.###...###.####.#...#..###.
    """
    sketch.stencil(1, 1, name, _GLOW)
    sketch.fill(0, 8, 32, 6, kit.BLUE)
    for place, (colour, lanterns) in enumerate(doorways[:5]):
        legend = {"w": kit.GREY, "#": colour & 7 if lanterns is None else kit.BLACK}
        sketch.stamp(1 + 6 * place, 9, ".www. w###w w###w w###w w###w", legend)
    sketch.stamp(33, 10, "Y...Y YY.YY")
    return [_textured(y, row, 4) for y, row in enumerate(sketch.rows())]


def _textured(y: int, row: Row, wall_top: int, rock: int = kit.BROWN) -> Row:
    """Bricks that fade towards the dark, and rock under the steps."""
    cells = [row[at : at + 2] for at in range(0, len(row), 2)]
    wall, earth = ink("█", kit.BLUE), ink("█", kit.BROWN)
    for x, cell in enumerate(cells):
        if y >= wall_top and cell == wall:
            if x > len(cells) * 0.8:
                cells[x] = ink("▒" if x < len(cells) * 0.84 else "░", kit.BLUE)
            else:
                cells[x] = ink("┴" if (x + 4 * y) % 8 == 0 else "─", kit.BLACK | on(kit.BLUE))
        elif y >= 10 + (x + 5) // 24 and cell == earth:
            cells[x] = ink("░▒▓"[y - 10], kit.BLACK | on(rock))
    return b"".join(cells)


def pips(lanterns: int) -> Row:
    """A room's lanterns in three cells."""
    return ink("♦" * lanterns, kit.YELLOW) + ink("·" * (MOST_LANTERNS - lanterns), kit.DARK_GREY)


def lanterns(lit: int, cells: int) -> list[Row]:
    """A room's three lanterns on a beam, in 8 rows."""
    sketch = kit.Sketch(cells, 16)
    step = 19 if cells == kit.WIDTH else 12
    left = (cells - 2 * step - 11) // 2
    sketch.fill(0, 0, cells, 1, kit.BROWN)
    for place in range(MOST_LANTERNS):
        x = left + place * step
        sketch.stamp(x + 5, 1, "w", _UNLIT)
        sketch.stamp(x, 2, _LANTERN, _LIT if place < lit else _UNLIT)
    glows = [left + place * step + 5 for place in range(lit)]
    return [_glowing(y, row, glows) for y, row in enumerate(sketch.rows())]


def lantern_string(lit: int, count: int, cells: int) -> list[Row]:
    """A day's lanterns on a rope, 5 rows."""
    wide = cells == kit.WIDTH
    sketch, step = kit.Sketch(cells, 10), 6 if wide else 3
    sketch.fill(0, 0, cells, 1, kit.BROWN)
    for place in range(count):
        x = (cells - step * count + 1) // 2 + step * place
        drop = 1 + place % 2 * 2
        legend = _LIT if place < lit else _UNLIT
        sketch.fill(x + 2 if wide else x, 1, 1, drop, legend["w"])
        sketch.stamp(x, drop, _SMALL_LANTERN if wide else _TINY_LANTERN, legend)
    return sketch.rows()


def _glowing(y: int, row: Row, flames: Sequence[int]) -> Row:
    """Shade the empty cells that lie within an ellipse around each flame."""
    cells = [row[at : at + 2] for at in range(0, len(row), 2)]
    for x, cell in enumerate(cells):
        near = min(((x - flame) ** 2 + (2 * y - 9.5) ** 2 * 1.6 for flame in flames), default=999)
        if cell == kit.blank(1) and near < 85:
            cells[x] = ink("▒" if near < 48 else "░", kit.RED)
    return b"".join(cells)


def masthead(name: str) -> list[Row]:
    """The paper's name in block capitals, 4 rows."""
    sketch = kit.Sketch(kit.WIDTH, 8)
    sketch.letters(None, 0, name, _NEWSPRINT)
    return sketch.rows()


def portrait(drawing: str, scale: int = 1) -> list[Row]:
    """A drawing with each pixel made `scale` times as wide and as tall."""
    lines = ["".join(mark * scale for mark in line) for line in drawing.split()]
    return kit.picture(" ".join(line for line in lines for _ in range(scale)))
