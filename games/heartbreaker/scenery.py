"""What stands still behind the field: the night sky, the footbridge and the town below it."""

from door import kit
from door.kit import Row, Sketch, ink

_CUPID = """
    WW...YYY..y.... WWW.YYRR..wy... .WWW.RRR..w.y.. ..wRRRRRRRyyyyY
    ....WWW...w.y.. .wwRR.Rww.wy... wwwwwwwwwwww...
"""
_MOON = "..www.. .wwwww. wwwwwww wwwwwww .wwwww. ..www.."
_STEEPLE = "..k.. .kkk. ..k.. ..k.. .kkk. .kkk. kkkkk kkkkk"
# Each house's width and height.
_HOUSES = (
    (5, 4), (4, 7), (6, 3), (5, 5), (7, 2), (4, 6), (6, 4),
    (5, 3), (7, 5), (4, 2), (5, 7), (6, 4), (4, 3), (6, 6), (5, 4),
)  # fmt: skip
_SPACE, _FULL = 0x20, 0xDB


def backdrop(cells: int, top: int, bridge: int) -> list[Row]:
    """A whole page, with the sky from row `top` and the bridge's rail on row `bridge`."""
    narrow, bottom = cells == kit.NARROW, 2 * kit.HEIGHT
    sketch = Sketch(cells, bottom, kit.BLUE)
    sketch.stamp(1, 2 * top, _CUPID)
    sketch.stamp(cells - (8 if narrow else 11), 2 * top + 1 if narrow else 2 * top, _MOON)
    _town(sketch, bottom, taller=1 if narrow else 0)
    rows = [_as_background(row) for row in sketch.rows()]
    for y in range(top, bridge):
        for x in range(17, cells - 12):
            if (x * x + 7 * y * x + y) % 41 == 3:  # this scatters the stars
                rows = kit.overlay(rows, x, y, [ink("·", kit.LIGHT_CYAN | kit.on(kit.BLUE))])
    rows[bridge : bridge + 2] = _bridge(cells)
    return rows


def _town(sketch: Sketch, bottom: int, taller: int) -> None:
    sketch.stamp(24, bottom - 11, _STEEPLE)
    sketch.fill(24, bottom - 3, 5, 3, kit.BLACK)
    left = 0
    for width, height in _HOUSES:
        roof = bottom - height - taller
        sketch.fill(left, roof + 1, width, height + taller, kit.BLACK)
        sketch.fill(left + 1, roof, width - 2, 1, kit.BLACK)
        # Only the lowest windows are bright, as nothing yellow may look like an arrow.
        if height > 2:
            sketch.stamp(left + 1, bottom - 2, "Y.y" if width > 4 else "Y")
        if height > 5:
            sketch.stamp(left + 2, bottom - 4, "y")
        left += width


def _bridge(cells: int) -> list[Row]:
    """A balustrade with a post every 12 cells, and a stone deck."""
    middle = cells // 2
    rail = "".join(
        "█" if (x - middle) % 12 == 6 else "╥" if (x - middle) % 2 == 0 else "─"
        for x in range(cells)
    )
    deck = "".join("█" if (x - middle) % 12 in (5, 6, 7) else "▀" for x in range(cells))
    return [ink(rail, kit.GREY | kit.on(kit.BLUE)), ink(deck, kit.GREY | kit.on(kit.BLUE))]


def _as_background(row: Row) -> Row:
    """Turn solid dark cells into spaces, which take the fewest bytes to paint again."""
    return b"".join(
        bytes((_SPACE, kit.on(colour))) if glyph == _FULL and colour < 8 else bytes((glyph, colour))
        for glyph, colour in zip(row[::2], row[1::2], strict=True)
    )
