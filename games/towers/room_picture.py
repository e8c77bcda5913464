"""The room's picture: ten towers that rise as the questions harden, lit by right answers."""

from collections.abc import Sequence

from door import kit
from door.kit import BLACK, BLUE, GREEN, LIGHT_GREEN, WIDTH, YELLOW, Row, ink, on
from games.towers.art import SHADES
from games.towers.offers import NEEDED

_SKY = on(BLUE)
# `l` is a tower's lit side, `s` its shaded one and `o` a window.
_SHAPES = {
    7: ("...l... ..lls.. .lllss. llllsss", "l.l.s.s llllsss", ".llsss. .losos."),
    3: (".l. lls", "l.s", "lls los"),
}
_LANTERN = "..k.. .kkk. .fff. .fff. .kkk."
_MOON = ".WWW. WWW.. WW... WWW.. .WWW."
_STARS = ((3, 7), (9, 1), (14, 4), (24, 7), (63, 1), (67, 4), (77, 3), (1, 3), (37, 6))


def picture(states: Sequence[str], shown: int, score: int, cells: int) -> list[Row]:
    """A tower's state is its card's verdict, "asked" while it is open, or "" before that."""
    wide = cells == WIDTH
    height, span = (32, 8) if wide else (22, 4)
    sketch = kit.Sketch(cells, height, BLUE)
    sketch.fill(0, 0, cells, 1, BLACK)
    sketch.fill(0, height - 4, cells, 4, kit.MAGENTA)
    if wide:
        sketch.stamp(3, 3, _MOON)
    for at, state in enumerate(states):
        _tower(sketch, at, state, span - 1)
    middles = [cells // 2 + step * (14 if wide else 11) for step in (-1, 0, 1)]
    for middle, needed in zip(middles, NEEDED, strict=True):
        flame = YELLOW if score >= needed else kit.DARK_GREY
        sketch.stamp(middle - 2, 1, _LANTERN, {"k": BLACK, "f": flame})
    rows = sketch.rows()
    for middle, needed in zip(middles, NEEDED, strict=True):
        label = ink(f"{needed} right", (YELLOW if score >= needed else kit.GREY) | _SKY)
        rows = kit.overlay(rows, middle - 3, 3, [label])
    for x, y in _STARS:
        if x < cells and rows[y][2 * x : 2 * x + 2] == ink("█", BLUE):
            rows = kit.overlay(rows, x, y, [ink("∙·"[x % 2], kit.LIGHT_CYAN | _SKY)])
    plates = [_plate(at, state, at == shown, span - 1) for at, state in enumerate(states)]
    return [*rows, ink("░" * cells, LIGHT_GREEN | on(GREEN)), kit.blank(1).join(plates)]


def _tower(sketch: kit.Sketch, at: int, state: str, cells: int) -> None:
    """A tower is dark until its question is answered, and is then lit or in ruins."""
    spire, battlements, storey = _SHAPES[cells]
    storeys = 2 + at * (6 if cells > 3 else 4) // 9
    shade, lit, _ = SHADES[at % 4]
    if state == "right":
        parts, colours = [spire, *[storey] * storeys], (lit, shade, BLACK)
    elif state in ("", "asked"):
        parts = [battlements, *[storey] * storeys]
        colours = (BLACK, BLACK, YELLOW if state else BLUE)
    else:
        rubble = ".l..... .ll..s. .llsss. lllosss" if cells > 3 else "l.. l.s lls"
        parts, colours = [rubble], (kit.DARK_GREY, kit.DARK_GREY, BLACK)
    drawing = " ".join(parts)
    top = sketch.height - len(drawing.split())
    sketch.stamp(at * (cells + 1), top, drawing, dict(zip("lso", colours, strict=True)))


def _plate(at: int, state: str, shown: bool, cells: int) -> Row:
    marks = {"": (str(at + 1), kit.GREY), "asked": ("?", YELLOW), "right": ("√", LIGHT_GREEN)}
    mark, colour = marks.get(state, ("x", kit.LIGHT_RED))
    return kit.centre(ink(f"[{mark}]" if shown and state else mark, colour), cells)
