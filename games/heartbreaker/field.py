"""The field as the caller sees it while playing.

A field's column is two cells wide and its row three high. Whatever moves at every step is a single
glyph in a single colour, because that traffic decides whether 9,600 bit/s is enough.
"""

from functools import cache, lru_cache

from door import kit
from door.kit import Row, ink
from games.heartbreaker.rules import COLUMNS, HEART_ROWS, Cell, Level

ARROW, BEAM = "▲", "|"
HEART = ("█▄█", " ▀ ")
SHARDS = ("\\ /", " * ")
PLAYER, STRUCK = ("☻", "/█\\", "/ \\"), ("♥", "\\█/", "/ \\")
ROW_HEIGHT = 3
PLAYER_TOP, FIELD_TOP = 2, 6  # rows of the page
HEART_COLOURS = (kit.LIGHT_RED, kit.PINK)
FLASH = 120  # a shot shows until the first redraw this long after it

_EMPTY = kit.blank(kit.WIDTH)
_BRIDGE = ink("╤═" * COLUMNS + "╤", kit.BROWN)
_SKY = ink("".join("·" if x * x % 23 == 3 else " " for x in range(kit.WIDTH)), kit.LIGHT_BLUE)
_HEDGE = b"".join(
    ink("♦", kit.LIGHT_RED | kit.on(kit.GREEN)) if x % 13 == 6 else ink("▄▄█▄▄▄█"[x % 7], kit.GREEN)
    for x in range(kit.WIDTH)
)


def middle(column: int) -> int:
    """The column of the page on which a column of the field is centred."""
    return 2 * column + 1


def heart_top(column: int, row: int) -> int:
    """The row of the page where a heart starts. Odd columns hang lower, so neighbours fit."""
    return arrow_line(row) + column % 2


def arrow_line(row: int) -> int:
    return FIELD_TOP + (row - 1) * ROW_HEIGHT


class FieldView:
    """One level's rows, each rebuilt only when what it shows has changed."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._hearts: set[Cell] = set()
        self._heart_rows = [_EMPTY] * (len(HEART_ROWS) * ROW_HEIGHT)
        self._rows = self._heart_rows
        self._shown: object = None

    def rows(self, score: int, banner: Row = b"") -> list[Row]:
        level = self._level
        flash = level.shot if level.shot and level.now - level.shot.at < FLASH else None
        if self._shown != (level.steps, level.shot, flash):
            self._shown = (level.steps, level.shot, flash)
            self._update_hearts()
            self._rows = self._heart_rows.copy()
            if flash:
                self._draw_shot(flash.column, flash.row)
            for column, row in level.arrows:
                _put(self._rows, middle(column), arrow_line(row), ink(ARROW, kit.YELLOW))
        return [
            status(level, score),
            kit.centre(banner) if banner else _SKY,
            *_player(level.column, level.hit_on_step == level.steps),
            _BRIDGE,
            *self._rows,
            _HEDGE,
        ]

    def _update_hearts(self) -> None:
        hearts = set(self._level.hearts)
        for row in {row for _, row in hearts ^ self._hearts}:
            top = arrow_line(row) - FIELD_TOP
            self._heart_rows[top : top + ROW_HEIGHT] = [_EMPTY] * ROW_HEIGHT
            for column in (column for column, its_row in hearts if its_row == row):
                _sprite(self._heart_rows, column, row, HEART, HEART_COLOURS[column % 2])
        self._hearts = hearts

    def _draw_shot(self, column: int, hit: int | None) -> None:
        for row in range(HEART_ROWS.start, hit or HEART_ROWS.stop):
            _put(self._rows, middle(column), arrow_line(row) + 1, ink(BEAM, kit.YELLOW))
        if hit:
            _sprite(self._rows, column, hit, SHARDS, kit.YELLOW)


def _sprite(rows: list[Row], column: int, row: int, lines: tuple[str, str], colour: int) -> None:
    top = heart_top(column, row)
    _put(rows, middle(column) - 1, top, ink(lines[0], colour))
    _put(rows, middle(column), top + 1, ink(lines[1][1], colour))


def _put(rows: list[Row], x: int, y: int, piece: Row) -> None:
    line = rows[y - FIELD_TOP]
    rows[y - FIELD_TOP] = line[: 2 * x] + piece + line[2 * x + len(piece) :]


@cache
def _player(column: int, struck: bool) -> list[Row]:
    lines, colour = (STRUCK, kit.PINK) if struck else (PLAYER, kit.LIGHT_CYAN)
    return [kit.blank(middle(column) - len(line) // 2) + ink(line, colour) for line in lines]


def status(level: Level, score: int) -> Row:
    return _status(score, level.number, level.resistance, level.seconds_left, len(level.hearts))


@lru_cache(maxsize=512)
def _status(score: int, number: int, resistance: int, seconds: int, hearts: int) -> Row:
    def figure(name: str, value: str, colour: int = kit.WHITE) -> Row:
        return ink(f"  {name} ", kit.PINK) + ink(value, colour)

    hurry = kit.LIGHT_RED | kit.BLINK if 0 < seconds <= 10 else kit.WHITE
    return (
        figure("Score", f"{score:<6}")
        + figure("Hearts", f"{hearts:<5}")
        + figure("Level", f"{number:<4}")
        + figure("Resistance", f"{resistance} {'■' * resistance:<8}", kit.LIGHT_GREEN)
        + figure("Time", f"{seconds:>2}", hurry)
    )


def miniature(level: Level) -> list[Row]:
    """The field as it stands, one line to a row."""
    pieces = {cell: ink("♥", HEART_COLOURS[cell[0] % 2]) for cell in level.hearts}
    pieces |= dict.fromkeys(level.arrows, ink(ARROW, kit.YELLOW))
    pieces[level.column, 0] = ink(PLAYER[0], kit.LIGHT_CYAN)
    floors = [ink("_", kit.BROWN), *[ink("·", kit.DARK_GREY)] * len(HEART_ROWS)]
    return [
        b"".join(
            (ink(" ") if row else floor) + pieces.get((column, row), floor)
            for column in range(COLUMNS)
        )
        for row, floor in enumerate(floors)
    ]
