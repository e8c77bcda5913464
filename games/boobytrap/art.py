"""The title picture: at sunset, someone tiptoes towards a tripwire, over buried traps."""

from collections.abc import Sequence
from functools import cache

from door import kit
from door.kit import ink, on

_BOMB = """
.......ww..
......w..w.
....kkk....
...kkkkk...
..kkkkkkk..
.kkWwkkkkk.
.kkwkkkkkk.
.kkkkkkkkk.
.kkkkkkkkk.
..kkkkkkk..
...kkkkk...
"""
_SMALL_BOMB = """
.......ww
......w..
.....w...
.....w...
....www..
...kkkkk.
..kWkkkkk
..kkkkkkk
..kkkkkkk
...kkkkk.
"""
_SPARK = "Y.Y .W. Y.Y"
_PROWLER = """
.....www......
...wwwwwww....
.....yRk......
.....yRRR.....
.RcccccccccR..
....cccc......
....cccc......
....kkkkkkk...
....kk...kk...
....kk...kkkk.
....kk........
....kkkk......
"""
_FLAG = "kRR... kRRRR. kRRRRR kRRR.. k..... k..... k..... k..... k..... k....."
_PINE = "...k... ...k... ..kkk.. ..kkk.. .kkkkk. ..kkk.. .kkkkk. kkkkkkk ...k..."
_SAPLING = "..k.. .kkk. .kkk. kkkkk ..k.."
_SUN = "...YYYYY... .YYYYYYYYY. .YYYYYYYYY. YYYYYYYYYYY YYYYYYYYYYY"
_BURIED_TRAP = "...R... .wwwww. wkwkwkw"

# The sky and the ground, a row each from row 4 down. Each band is first painted in its flat colour.
# Where nothing is drawn over it, that is then replaced by its shading glyph, in its tint.
_BANDS = (
    (kit.BLUE, "▓", kit.BLACK),
    (kit.BLUE, "░", kit.MAGENTA),
    (kit.MAGENTA, "▒", kit.BLUE),
    (kit.MAGENTA, "░", kit.LIGHT_RED),
    (kit.RED, "▒", kit.LIGHT_RED),
    (kit.BROWN, "█", kit.BROWN),
    (kit.GREEN, "░", kit.LIGHT_GREEN),
    (kit.BROWN, "░", kit.BLACK),
    (kit.BROWN, "▒", kit.BLACK),
)
_STARS = ((2, 0), (7, 2), (4, 3), (71, 0), (76, 1), (73, 3))
GOLD = (kit.YELLOW,) * 5 + (kit.BROWN,) * 2

_Bands = Sequence[tuple[int, str, int]]


def _landscape(cells: int, bands: _Bands) -> kit.Sketch:
    sketch = kit.Sketch(cells, 2 * (4 + len(bands)))
    for row, (colour, _, _) in enumerate(bands, 4):
        sketch.fill(0, 2 * row, cells, 2, colour)
    return sketch


def _shaded(sketch: kit.Sketch, bands: _Bands) -> list[kit.Row]:
    rows = sketch.rows()
    for row, (colour, shade, tint) in enumerate(bands, 4):
        rows[row] = rows[row].replace(ink("█", colour), ink(shade, tint | on(colour)))
    return rows


def narrow_title() -> list[kit.Row]:
    bands = _BANDS[2:6]
    sketch = _landscape(kit.NARROW, bands)
    sketch.letters(1, 0, "BOOBY", GOLD)
    sketch.letters(1, 8, "TRAP", (kit.YELLOW,))
    sketch.stamp(27, 5, _SMALL_BOMB)
    sketch.stamp(36, 3, _SPARK)
    return _shaded(sketch, bands)


@cache
def title() -> list[kit.Row]:
    sketch = _landscape(kit.WIDTH, _BANDS)
    sketch.letters(None, 1, "BOOBY TRAP", GOLD)
    sketch.stamp(41, 13, _SUN)
    for x, y, drawing in (
        (0, 11, _PINE),
        (7, 15, _SAPLING),
        (72, 11, _PINE),
        (13, 10, _FLAG),
        (22, 8, _PROWLER),
        (55, 9, _BOMB),
        (65, 10, _SPARK),
        (11, 22, _BURIED_TRAP),
        (42, 22, _BURIED_TRAP),
        (66, 22, _BURIED_TRAP),
    ):
        sketch.stamp(x, y, drawing)
    sketch.fill(36, 18, 1, 2, kit.BLACK)
    rows = _shaded(sketch, _BANDS)
    rows = kit.overlay(rows, 37, 9, [ink("─" * 20, kit.WHITE | on(kit.BROWN))])
    for x, y in _STARS:
        rows = kit.overlay(rows, x, y, [ink("·", kit.WHITE)])
    return rows
