"""Draws the field during play.

Whatever moves at every step is a single glyph in a single colour on a plain sky, because that
traffic decides whether 9,600 bit/s is enough.
"""

from collections.abc import Mapping, Sequence
from functools import cache

from msgspec import Struct

from door import kit
from door.kit import Row, ink
from games.heartbreaker import scenery
from games.heartbreaker.rules import COLUMNS, HEART_ROWS, Cell, Field, Look, Shot

Sprite = Sequence[str]  # lines centred on a column; a space lets the scenery through

ARROW, BEAM = "▲", "|"
PLAYER, STRUCK = ("▄█▄", "☻", "/█\\"), ("♥ ♥", "☻", "\\█/")
HEART_COLOURS = (kit.LIGHT_RED, kit.PINK)
LOOK_COLOURS: Mapping[Look, int] = {
    "gold": kit.YELLOW,
    "cracked": kit.WHITE,
    "bud": kit.LIGHT_GREEN,
}
FLASH = 120  # a shot stays in sight until the first redraw that is this many milliseconds later

_AIMED_AT = ("·", "♥")
_PAPER = 0x70  # the bits of a colour that hold its background


class Layout(Struct, frozen=True):
    column_width: int
    row_height: int
    sky: int  # the row of the page where the sky starts
    bridge: int  # the row of the bridge's rail
    # These have a sprite for even columns and one for odd. On the wide page the odd hang lower,
    # so that neighbours fit.
    hearts: tuple[Sprite, Sprite]
    shards: tuple[Sprite, Sprite]
    looks: Mapping[Look, Sprite]

    def middle(self, column: int) -> int:
        return self.column_width * column + self.column_width // 2

    def line(self, row: int) -> int:
        """The row of the page where a row of the field starts."""
        return self.bridge + 2 + (row - 1) * self.row_height


LAYOUTS = {
    kit.WIDTH: Layout(
        column_width=2,
        row_height=3,
        sky=1,
        bridge=4,
        hearts=(("█▄█", "▀"), ("", "▄ ▄", "▀█▀")),
        shards=(("\\ /", "*"), ("", "\\ /", "*")),
        looks={
            "gold": ("██▄██", "▀███▀", "▀"),
            "cracked": ("██/██", "▀█\\█▀", "▀"),
            "bud": ("", "(o)", "│"),
        },
    ),
    kit.NARROW: Layout(
        column_width=1,
        row_height=2,
        sky=2,
        bridge=6,
        hearts=(("", "♥"), ("", "♥")),
        shards=(("", "*"), ("", "*")),
        looks={"gold": ("$", "♥"), "cracked": ("/", "♥"), "bud": ("", "o")},
    ),
}


class FieldView:
    """Draws one field at one width.

    A step moves one heart at most, so the view keeps the scenery with the hearts on it, and draws
    the arrows and the shot on a copy of that.
    """

    def __init__(self, field: Field, cells: int) -> None:
        self._field, self._cells, self._layout = field, cells, LAYOUTS[cells]
        self._hearts: list[Cell] = []  # those that are drawn in `_heart_rows`
        self._heart_rows = _backdrop(cells).copy()
        self._rows = self._heart_rows
        self._drawn_from: object = None

    def shows(self, field: Field, cells: int) -> bool:
        return field is self._field and cells == self._cells

    def rows(self, status: list[Row], banner: str) -> list[Row]:
        field, bridge = self._field, self._layout.bridge
        flash = field.shot if field.shot and field.now - field.shot.at < FLASH else None
        # Single cells are hard to line up by eye, so the narrow display marks the aim.
        aim = (field.column, field.target) if self._cells == kit.NARROW else None
        state = (field.steps, field.shot, flash, aim, field.special_hearts)
        if state != self._drawn_from:
            self._drawn_from = state
            self._draw_under_bridge(flash, aim)
        sky = _sky(self._cells, field.column, field.now < field.reels_until)
        rows = status + sky + self._rows[bridge:]
        if banner:
            rows[bridge] = _with_banner(rows[bridge], banner)
        return rows

    def _draw_under_bridge(self, flash: Shot | None, aim: tuple[int, int | None] | None) -> None:
        field = self._field
        if field.hearts != self._hearts:
            self._update_hearts()
        self._rows = self._heart_rows.copy()
        for cell, look in field.special_hearts.items():
            self._draw(self._rows, *cell, self._layout.looks[look], LOOK_COLOURS[look])
        if aim and aim[1] and aim in field.hearts:
            self._draw(self._rows, aim[0], aim[1], _AIMED_AT, kit.WHITE)
        if flash:
            self._draw_shot(flash.column, flash.row)
        for column, row in field.arrows:
            self._draw(self._rows, column, row, (ARROW,), kit.YELLOW)

    def _update_hearts(self) -> None:
        rows, sprites = self._heart_rows, self._layout.hearts
        before, after = set(self._hearts), set(self._field.hearts)
        for column, row in before - after:
            self._draw(rows, column, row, sprites[column % 2], None)
        for column, row in after - before:
            self._draw(rows, column, row, sprites[column % 2], HEART_COLOURS[column % 2])
        self._hearts = self._field.hearts.copy()

    def _draw_shot(self, column: int, hit: int | None) -> None:
        for row in range(HEART_ROWS.start, hit or HEART_ROWS.stop):
            self._draw(self._rows, column, row, (BEAM,), kit.YELLOW)
        if hit:
            self._draw(self._rows, column, hit, self._layout.shards[column % 2], kit.YELLOW)

    def _draw(
        self, rows: list[Row], column: int, row: int, sprite: Sprite, colour: int | None
    ) -> None:
        layout = self._layout
        _stamp(rows, self._cells, layout.middle(column), layout.line(row), sprite, colour)


@cache
def _backdrop(cells: int) -> list[Row]:
    return scenery.backdrop(cells, LAYOUTS[cells].sky, LAYOUTS[cells].bridge)


@cache
def _patches(
    cells: int, middle: int, top: int, sprite: Sprite, colour: int | None
) -> list[tuple[int, int, Row]]:
    """The cells that draw a sprite at one place, each with its row and its offset in that row.

    The sprite takes the scenery's background. With no colour, the cells put the scenery back.
    """
    patches = []
    for y, line in enumerate(sprite, top):
        for x, glyph in enumerate(line, middle - len(line) // 2):
            if glyph != " " and 0 <= x < cells:
                cell = _backdrop(cells)[y][2 * x : 2 * x + 2]
                if colour is not None:
                    cell = ink(glyph, colour | cell[1] & _PAPER)
                patches.append((y, 2 * x, cell))
    return patches


def _stamp(
    rows: list[Row], cells: int, middle: int, top: int, sprite: Sprite, colour: int | None
) -> None:
    for y, at, cell in _patches(cells, middle, top, sprite, colour):
        rows[y] = rows[y][:at] + cell + rows[y][at + 2 :]


@cache
def _sky(cells: int, column: int, struck: bool) -> list[Row]:
    """The rows above the bridge, with the player standing in a column."""
    layout, rows = LAYOUTS[cells], _backdrop(cells).copy()
    sprite, colour = (STRUCK, kit.PINK) if struck else (PLAYER, kit.LIGHT_CYAN)
    _stamp(rows, cells, layout.middle(column), layout.bridge - len(sprite), sprite, colour)
    return rows[layout.sky : layout.bridge]


def _with_banner(rail: Row, text: str) -> Row:
    room = kit.width(rail)
    banner = ink(f" ♥ {text} ♥ " if len(text) + 6 <= room else text, kit.WHITE | kit.on(kit.RED))
    return kit.overlay([rail], (room - kit.width(banner)) // 2, 0, [banner])[0]


def miniature(field: Field, cells: int) -> list[Row]:
    """A small picture of the field as it stands, with one line for each of its rows."""
    pieces = {cell: ink("♥", HEART_COLOURS[cell[0] % 2]) for cell in field.hearts}
    pieces |= dict.fromkeys(field.special_hearts, ink("$", kit.YELLOW))
    pieces |= dict.fromkeys(field.arrows, ink(ARROW, kit.YELLOW))
    pieces[field.column, 0] = ink("☻", kit.LIGHT_CYAN)
    floors = [ink("_", kit.BROWN), *[ink("·", kit.DARK_GREY)] * len(HEART_ROWS)]
    gap = LAYOUTS[cells].column_width - 1
    return [
        b"".join(
            (ink(" ") if row else floor) * gap + pieces.get((column, row), floor)
            for column in range(COLUMNS)
        )
        for row, floor in enumerate(floors)
    ]
