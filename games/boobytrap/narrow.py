"""The page at 39 columns: two cells to a square, with the gauges above and below."""

import textwrap
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from door import kit
from door.kit import NARROW, Row, ink, marked, on
from games.boobytrap import panel, tiles, view, wording
from games.boobytrap.grid import COLUMNS, ROWS
from games.boobytrap.marks import marks_of
from games.boobytrap.rules import Field

if TYPE_CHECKING:
    from games.boobytrap.play import BoobyTrap

_LABELS = "*!►x√►"  # for `tiles.ENDINGS`
_MARGIN = ink(" ")
_INNER = NARROW - 2


def _raised(glyph: str, colour: int, face: int, edge: int) -> tiles.Tile:
    return ink(glyph, colour | on(face)) + ink("▐", on(face)), ink("▀▀", edge)


@cache
def _tiles(squares: int, numbers: int) -> tiles.Tiles:
    face, edge = tiles.SQUARE_COLOURS[squares % len(tiles.SQUARE_COLOURS)]
    made: dict[str | int, tiles.Tile] = {
        "covered": _raised(" ", kit.BLACK, face, edge),
        "promised": _raised("♦", kit.YELLOW, face, edge),
        "flag": (ink("► ", kit.LIGHT_RED), ink("▌ ", kit.WHITE)),
    }
    floor = ink("  ")
    for number, glyph, colour in tiles.number_colours(numbers):
        made[number] = ink(glyph + " ", colour) if number else ink("· ", kit.DARK_GREY), floor
    made |= {name: (ink("∙ ", colour), floor) for name, colour in tiles.CONFETTI.items()}
    for label, (name, colours) in zip(_LABELS, tiles.ENDINGS.items(), strict=True):
        made[name] = _raised(label, *colours)
    return made


@lru_cache(maxsize=256)
def _field(traps: int, marks: tiles.Marks, squares: int, numbers: int) -> tuple[Row, ...]:
    field, look = Field(traps), _tiles(squares, numbers)
    return tuple(
        _MARGIN + line for row in range(ROWS) for line in tiles.row_of(field, look, marks, row)
    )


def _with_cursor(rows: list[Row], square: int) -> list[Row]:
    """Brackets would hide the neighbours here, so the cursor is a pointer under the square."""
    row, column = divmod(square, COLUMNS)
    x, y = 2 * column + 1, 2 * row + 1
    glyph = kit.plain(rows[y])[x]
    face = ink(glyph + "▐", on(kit.GREY))
    if glyph == "►":
        face = ink(glyph, kit.RED | on(kit.GREY)) + face[2:]
    return kit.overlay(rows, x, y, [face, ink("▲ ", kit.WHITE)])


@lru_cache(maxsize=64)
def _wrapped(text: str, colour: int, lines: int) -> tuple[Row, ...]:
    ground = colour & 0x70
    parts = (textwrap.wrap(text, _INNER) + [""] * lines)[:lines]
    return tuple(
        kit.centre(marked(part, colour, kit.YELLOW | ground), NARROW, colour) for part in parts
    )


def _counts(field: Field) -> Row:
    flags = ink(" ► ", kit.LIGHT_RED) + ink("Flags left ") + ink(f"{field.flags_left}", kit.WHITE)
    safe = ink("Safe squares ") + ink(f"{field.safe_left:3} ", kit.WHITE)
    return kit.spread(flags, safe, NARROW)


def _gauges(play: "BoobyTrap") -> list[Row]:
    best = play.remembered.best_time
    mode = marked("[Tab] Taps ") + (
        ink(" FLAG ", kit.WHITE | on(kit.RED)) if play.flag_mode else ink("clear", kit.WHITE)
    )
    record = ink("" if best is None else f"Best {kit.stopwatch(best)}", kit.LIGHT_CYAN)
    colour = kit.WHITE | on(kit.BLUE if play.question else kit.BLACK)
    return [
        _MARGIN + panel.fuse(play.elapsed // 1000, play.lantern_times, _INNER),
        _MARGIN + kit.spread(mode, record, _INNER),
        *_wrapped(wording.message(play), colour, 3),
    ]


def _legend(*meanings: tuple[str, str]) -> Row:
    look = _tiles(0, 0)
    parts = (kit.pad(look[name][0] + ink(meaning), 18) for name, meaning in meanings)
    return _MARGIN + b"".join(parts)


def _result(play: "BoobyTrap") -> list[Row]:
    total = _wrapped(wording.score_sum(play).replace(" traps flagged,", ","), kit.GREY, 1)
    if play.field.won:
        time = kit.centre(panel.time_line(play), NARROW)
        rows = [_MARGIN + panel.bunting(play.celebration, _INNER), *total, time, b""]
    elif play.stays_covered:
        rows = [*total, *_wrapped(wording.STAYS_COVERED, kit.GREY, 3)]
    elif play.known:
        verdict = wording.verdict(play.known, play.field.tripped)
        verdict = "√ " * bool(play.known.safe) + verdict
        rows = [*total, *_wrapped(verdict, kit.LIGHT_CYAN, 3)]
    else:
        went_off = [("tripped", "went off")] * bool(play.field.tripped)
        rows = [
            *total,
            _legend(("right flag", "flagged trap"), ("wrong flag", "flag on no trap")),
            _legend(("trap", "missed trap"), *went_off),
            b"",
        ]
    return [*rows, *_wrapped(wording.next_step(play), kit.WHITE, 1)]


def page(play: "BoobyTrap") -> kit.Page:
    remembered, title = play.remembered, wording.title(play)
    field = _field(play.field.traps, marks_of(play), remembered.squares, remembered.numbers)
    if play.outcome:
        choices = wording.choices_after(play)
        rows = [_MARGIN + panel.score_line(play, _INNER), *field, *_result(play)]
        keys = "  ".join(f"[{key}] {name}" for key, _, name in choices[-3:])
        touch = [kit.Button(name, key.lower()) for key, _, name in choices]
        return kit.Page(rows, keys, title, buttons=touch)
    rows = _with_cursor([_counts(play.field), *field, *_gauges(play)], play.cursor)
    if play.question:
        return kit.Page(rows, wording.ANSWERS, title, mouse=True)
    practice = play.mode == "practice"
    keys = f"[C] Clear  [M] Flag  {'[S] Solution' if practice else '[Q] Quit'}"
    return kit.Page(rows, keys, title, mouse=True, buttons=view.buttons(play.flag_mode, practice))
