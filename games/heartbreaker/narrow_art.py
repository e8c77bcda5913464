"""The pictures, drawn for the narrow display."""

from functools import cache

from door import kit
from door.kit import Row, Sketch
from games.heartbreaker import art
from games.heartbreaker.rules import Ending

_BREAKER = """
    ###..###..####..##..#..#.####.###.
    #..#.#..#.#....#..#.#.#..#....#..#
    ###..###..###..####.##...###..###.
    #..#.#..#.#....#..#.#.#..#....#..#
    ###..#..#.####.#..#.#..#.####.#..#
"""
_BROKEN_HEART = ".RR...RR. RWRR.RRRr RRR.RRRRr RRRR.RRrr .RR.RRrr. ..RR.Rr.. ...R.r..."


def _logo(height: int) -> Sketch:
    sketch = Sketch(kit.NARROW, height)
    sketch.letters(0, 0, "HEART", art.LOGO_COLOURS)
    sketch.stamp(30, 0, _BROKEN_HEART)
    sketch.stencil(2, 8, _BREAKER, (kit.WHITE, kit.WHITE, kit.PINK, kit.PINK, kit.LIGHT_RED))
    return sketch


def title_picture() -> list[Row]:
    rows = _logo(14).rows()
    return [*rows, kit.centre(kit.ink(f"»»{'─' * 30}►", kit.YELLOW), kit.NARROW)]


@cache
def title_scene(frame: int) -> list[Row]:
    """One frame of the title, in fourteen rows."""
    sketch = _logo(28)
    sketch.fill(0, 14, kit.NARROW, 14, kit.BLUE)
    sketch.stamp(0, 14, art.CUPID)
    sketch.stamp(-2, 24, art.CLOUD)
    sketch.stamp(min(11 + 2 * frame, 15), 18, art.ARROW)
    if frame >= art.FLIGHT:
        sketch.fill(23, 19, 16, 1, kit.BROWN)
    art.draw_heart(sketch, 20, 14, frame)
    return sketch.rows()


def ending_picture(ending: Ending) -> list[Row]:
    """The picture for an ending, in ten rows."""
    if ending is Ending.FAME:
        sketch = _ground(kit.BLUE, kit.RED)
        sketch.stamp(0, 0, art.FIREWORK, {"x": kit.PINK, "W": kit.WHITE})
        sketch.stamp(19, 0, art.FIREWORK, {"x": kit.LIGHT_GREEN, "W": kit.WHITE})
        sketch.stamp(5, 6, art.TROPHY)
        sketch.stamp(26, 5, art.PLAYER)
    elif ending is Ending.MAIDS:
        sketch = _ground(kit.BLACK, kit.RED)
        sketch.stamp(0, 0, art.CLOCK)
        sketch.stamp(11, 4, art.KNITTER)
        sketch.stamp(30, 11, art.CAT)
        sketch.stamp(32, 2, ".WW W.. W.. .WW")
    else:
        sketch = _ground(kit.CYAN, kit.GREEN)
        sketch.stamp(0, 0, art.CHAPEL)
        sketch.stamp(21, 6, art.COUPLE)
        sketch.stamp(28, 2, art.SMALL_HEART, {"R": kit.RED})
    return sketch.rows()


def _ground(sky: int, floor: int) -> Sketch:
    sketch = Sketch(kit.NARROW, 20, sky)
    sketch.fill(0, 18, kit.NARROW, 2, floor)
    return sketch
