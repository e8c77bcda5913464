"""The Hurkle's portraits, the compass, and the title picture of a meadow by moonlight."""

from functools import cache

from door import kit
from door.kit import ink, on
from games.hurkle.rules import Bearing

_BROW = """
...Y..............Y...
...YY............YY...
.....m..........m.....
......m.mmmmmm.m......
.....mmmmMMMMmmmm.....
....mmMMMMMMMMMMmm....
"""
_OPEN_EYES = """
...mmWWWWMMMMWWWWmm...
...mMWWWWMMMMWWWWMm...
..mmMWkkWMMMMWkkWMmm..
..mMMWkkWMMMMWkkWMMm..
"""
_SHUT_EYES = """
...mmMMMMMMMMMMMMmm...
...mMMkkMMMMMMkkMMm...
..mmMkMMkMMMMkMMkMmm..
..mMMMMMMMMMMMMMMMMm..
"""
_GASP = """
..mMMMMMMMMMMMMMMMMm..
.mmMMMMMMMkkMMMMMMMmm.
m.mMMMMMMkkkkMMMMMMm.m
..mmMMMMMMkkMMMMMMmm..
...mmMMMMMMMMMMMMmm...
....mmmmmmmmmmmmmm....
....mm..mm..mm..mm....
...mmm..mm..mm..mmm...
"""
_GRIN = """
..mMMMMMMMMMMMMMMMMm..
.mmMMkkWWkkkkWWkkMMmm.
m.mMMMkkkkkkkkkkMMMm.m
..mmMMMkkkrrkkkMMMmm..
...mmMMMMMrrMMMMMmm...
....mmmmmmrrmmmmmm....
....mm..mm..mm..mm....
...mmm..mm..mm..mmm...
"""
_TALL_GRASS = """
G.mMGMMMMMGMMMMMMGMm.G
G.GmGMMGMMGMMGMMMGmG.G
gGGmgGMGMGgMMGMGGgmGGg
gGgGgGGgMGgGGgMGgGGgGg
ggggggGgGgggGgGggGgggg
gGggGgggGggggggggggGgg
gggggggggggGgggGgggggg
gggggggggggggggggggggg
"""
HIDING = _BROW + _OPEN_EYES + _TALL_GRASS
CAUGHT = _BROW + _OPEN_EYES + _GASP
GLOATING = _BROW + _SHUT_EYES + _GRIN

# These are ten pixels by eight, for the narrow display and for Three Hurkles.
_SMALL_BROW = ".Y......Y. ..mmmmmm.. .mWWMMWWm. "
SMALL_HIDING = _SMALL_BROW + ".mWkMMkWm. GmMGMMGMmG gGgGgGgGGg gggggGgggg gGgggggGgg"
SMALL_CAUGHT = _SMALL_BROW + ".mWkMMkWm. mMMMMMMMMm mMMMkkMMMm .mmMkkMmm. .mm.mm.mm."
SMALL_GLOATING = (
    ".Y......Y. ..mmmmmm.. .mMMMMMMm. .mkkMMkkm. mMMMMMMMMm mMkkkkkkMm .mmkrrkmm. .mm.rr.mm."
)
# These are six pixels square, so that the room's whole herd fits beside the meadow.
TINY_HIDING = "Y....Y .mmmm. mWmmWm GgGgGg gggGgg gGgggg"
TINY_CAUGHT = "Y....Y .MMMM. MkMMkM MMMMMM .mkkm. .m..m."
TINY_GLOATING = "Y....Y .mmmm. mkmmkm mmmmmm .mrrm. .m..m."
_SMALL_NORTH = "...Y... ..YYY.. .YYYYY. YYYYYYY ..YYY.. ..YYY.. ..YYY.."
_SMALL_NORTHWEST = "YYYYY.. YYYY... YYYY... YYYYY.. Y..YYY. ....YYY .....Y."

_NORTH = """
.....Y.....
....YYY....
...YYYYY...
..YYYYYYY..
.YYYYYYYYY.
....YYY....
....YYY....
....YYY....
....YYY....
....YYY....
....YYY....
"""
_NORTHWEST = """
...........
.YYYYYYY...
.YYYYYY....
.YYYYY.....
.YYYYYY....
.YYYYYYY...
.YY.YYYYY..
.Y...YYYYY.
......YYY..
.......Y...
...........
"""

_MOON = "..WWW. .WWW.. WWW... WWW... WWW... .WWW.. ..WWW."
_SEEKER = """
...yyy......
.yyyyyyy....
...RRk......
...RRR......
..cccc......
.ccccccRww..
.c.ccc......
...ccc......
...k.k......
..kk.kk.....
"""
_SIGNPOST = """
....y.....
..yyyyyyy.
..yyyyyyyy
..yyyyyyy.
....y.....
....y.....
....y.....
....y.....
"""
_PRINTS = ((22, 24), (27, 22), (33, 24), (39, 22), (45, 24), (50, 22))
_STARS = ((1, 0), (13, 1), (11, 3), (55, 0), (76, 1), (57, 3), (66, 0))


def _arrow(hint: Bearing, north: str, northwest: str) -> str:
    """The drawing of an arrow for any hint, made by turning or flipping one of these two."""
    across, down = hint
    lines = (northwest if across and down else north).split()
    if not down:
        lines = ["".join(column) for column in zip(*lines, strict=True)]
    if across > 0:
        lines = [line[::-1] for line in lines]
    if down > 0:
        lines.reverse()
    return " ".join(lines)


def small_arrow(hint: Bearing) -> str:
    return _arrow(hint, _SMALL_NORTH, _SMALL_NORTHWEST)


def compass(hint: Bearing) -> list[kit.Row]:
    """A round dial, with an arrow that points the way of the hint."""
    sketch = kit.Sketch(17, 18)
    for y in range(17):
        for x in range(17):
            if (reach := (x - 8) ** 2 + (y - 8) ** 2) < 73:
                sketch.fill(x, y, 1, 1, kit.BLUE if reach < 54 else kit.CYAN)
    sketch.stamp(3, 3, _arrow(hint, _NORTH, _NORTHWEST))
    return sketch.rows()


def narrow_title() -> list[kit.Row]:
    sketch = kit.Sketch(kit.NARROW, 16)
    sketch.fill(0, 8, kit.NARROW, 6, kit.BLUE)
    sketch.fill(0, 14, kit.NARROW, 2, kit.GREEN)
    sketch.letters(None, 0, "HURKLE", (kit.LIGHT_GREEN,) * 4 + (kit.GREEN,) * 3)
    for x in (2, 15, 27):
        sketch.stamp(x, 8 if x == 15 else 9, SMALL_HIDING)
    rows = sketch.rows()
    for y, shade in enumerate("░▒▓", 4):
        rows[y] = rows[y].replace(ink("█", kit.BLUE), ink(shade, kit.BLUE))
    return rows


@cache
def title() -> list[kit.Row]:
    sketch = kit.Sketch(kit.WIDTH, 26)
    sketch.fill(0, 10, kit.WIDTH, 10, kit.BLUE)
    sketch.fill(0, 20, kit.WIDTH, 6, kit.GREEN)
    sketch.stamp(3, 1, _MOON)
    sketch.letters(17, 2, "HURKLE", (kit.LIGHT_GREEN, kit.GREEN))
    # The seeker shines a torch the wrong way.
    for x in range(16):
        spread = (16 - x) // 4
        sketch.fill(x, 16 - spread, 1, 2 * spread + 1, kit.YELLOW)
    sketch.stamp(14, 11, " ".join(line[::-1] for line in _SEEKER.split()))
    sketch.stamp(35, 13, _SIGNPOST)
    sketch.stamp(55, 4, HIDING)
    for x, y in _PRINTS:
        sketch.stamp(x, y, "kk")
    rows = sketch.rows()
    for y, shade in enumerate("░▒▓", 5):
        rows[y] = rows[y].replace(ink("█", kit.BLUE), ink(shade, kit.BLUE))
    for y, tint in enumerate((kit.LIGHT_GREEN, kit.GREEN, kit.BLACK), 10):
        rows[y] = rows[y].replace(ink("█", kit.GREEN), ink("░", tint | on(kit.GREEN)))
    for x, y in _STARS:
        rows = kit.overlay(rows, x, y, [ink("∙", kit.LIGHT_CYAN)])
    return rows
