"""The page at 39 columns: two cells to a square, with the gauges above and below."""

import textwrap
from functools import cache

from door import kit
from door.kit import NARROW, Row, ink, marked, on
from games.boobytrap import panel, tiles, view, wording
from games.boobytrap.grid import COLUMNS, ROWS, squares
from games.boobytrap.marks import counted_by_cursor, marks_of
from games.boobytrap.sweep import Sweep
from games.boobytrap.walkthrough import reason

_LABELS = "*!►x√►"  # one for each of `tiles.ENDINGS`, in its order
_MARGIN = ink(" ")
_INNER = NARROW - 2


def _raised(glyph: str, colour: int, face: int, edge: int) -> tiles.Tile:
    return ink(glyph, colour | on(face)) + ink("▐", on(face)), ink("▀▀", edge)


@cache
def _tiles(square_colours: int, numbers: int) -> tiles.Tiles:
    face, edge = tiles.SQUARE_COLOURS[square_colours % len(tiles.SQUARE_COLOURS)]
    made: dict[str | int, tiles.Tile] = {
        "covered": _raised(" ", kit.BLACK, face, edge),
        "promised": _raised("♦", kit.YELLOW, face, edge),
        "flag": (ink("► ", kit.LIGHT_RED), ink("▌ ", kit.WHITE)),
        "smudged": (ink("? "), ink("  ")),
    }
    floor = ink("  ")
    for number, glyph, colour in tiles.number_colours(numbers):
        made[number] = ink(glyph + " ", colour) if number else ink("· ", kit.DARK_GREY), floor
        made[f"lit {number}"] = ink(f"{number} ", tiles.LIT), ink("▲ ", kit.WHITE)
    made |= {name: (ink("∙ ", colour), floor) for name, colour in tiles.CONFETTI.items()}
    for label, (name, colours) in zip(_LABELS, tiles.ENDINGS.items(), strict=True):
        made[name] = _raised(label, *colours)
    return made


def _field(sweep: Sweep) -> list[Row]:
    look, marks = _tiles(sweep.remembered.squares, sweep.remembered.numbers), marks_of(sweep)
    lines = (line for row in range(ROWS) for line in tiles.row_of(sweep.field, look, marks, row))
    return [_MARGIN + line for line in lines]


def _with_pointers(rows: list[Row], counted: int) -> list[Row]:
    """Point out the squares that the number under the cursor counts."""
    for square in squares(counted):
        row, column = divmod(square, COLUMNS)
        rows = kit.overlay(rows, 2 * column + 1, 2 * row + 2, [ink("^ ", kit.YELLOW)])
    return rows


def _with_cursor(rows: list[Row], square: int) -> list[Row]:
    """Brackets would hide the neighbours here, so the cursor is a pointer under the square."""
    row, column = divmod(square, COLUMNS)
    x, y = 2 * column + 1, 2 * row + 1
    glyph = kit.plain(rows[y])[x]
    face = ink(glyph + "▐", on(kit.GREY))
    if glyph == "►":
        face = ink(glyph, kit.RED | on(kit.GREY)) + face[2:]
    return kit.overlay(rows, x, y, [face, ink("▲ ", kit.WHITE)])


def _wrapped(text: str, colour: int, lines: int) -> tuple[Row, ...]:
    """The text centred in exactly this many lines, with its [keys] highlighted."""
    ground = colour & 0x70
    parts = (textwrap.wrap(text, _INNER) + [""] * lines)[:lines]
    return tuple(
        kit.centre(marked(part, colour, kit.YELLOW | ground), NARROW, colour) for part in parts
    )


def _counts(sweep: Sweep) -> Row:
    field = sweep.field
    flags = ink(" ► ", kit.LIGHT_RED) + ink("Flags left ") + ink(f"{field.flags_left}", kit.WHITE)
    if not sweep.has_flags:
        flags = b""
    safe = ink("Safe squares ") + ink(f"{field.safe_left:3} ", kit.WHITE)
    return kit.spread(flags, safe, NARROW)


def _gauges(sweep: Sweep) -> list[Row]:
    best = sweep.remembered.best_time
    mode = ink(wording.twist_title(sweep), kit.LIGHT_CYAN)
    if sweep.flag_mode:
        mode = ink("Taps ") + ink(" FLAG ", kit.WHITE | on(kit.RED))
    elif not mode:
        mode = ink("Taps ") + ink("clear", kit.WHITE)
    record = ink("" if best is None else f"Best {kit.stopwatch(best)}", kit.LIGHT_CYAN)
    colour = kit.WHITE | on(kit.BLUE if sweep.question else kit.BLACK)
    return [
        _MARGIN + panel.fuse(sweep.elapsed // 1000, sweep.lantern_times, _INNER),
        _MARGIN + kit.spread(mode, record, _INNER),
        *_wrapped(wording.message(sweep), colour, 3),
    ]


def _legend(*meanings: tuple[str, str]) -> Row:
    look = _tiles(0, 0)
    parts = (kit.pad(look[name][0] + ink(meaning), 18) for name, meaning in meanings)
    return _MARGIN + b"".join(parts)


def _result(sweep: Sweep) -> list[Row]:
    total = _wrapped(wording.score_sum(sweep).replace(" traps flagged,", ","), kit.GREY, 1)
    if sweep.field.won:
        time = kit.centre(panel.time_line(sweep), NARROW)
        rows = [_MARGIN + panel.bunting(sweep.celebration, _INNER), *total, time, b""]
    elif sweep.stays_covered:
        rows = [*total, *_wrapped(wording.STAYS_COVERED, kit.GREY, 3)]
    elif sweep.known:
        verdict = wording.verdict(sweep.known, sweep.field.tripped)
        if sweep.known.safe:
            verdict = f"√ {verdict}"
        rows = [*total, *_wrapped(verdict, kit.LIGHT_CYAN, 3)]
    else:
        went_off = [("tripped", "went off")] if sweep.field.tripped else []
        rows = [
            *total,
            _legend(("right flag", "flagged trap"), ("wrong flag", "flag on no trap")),
            _legend(("trap", "missed trap"), *went_off),
            b"",
        ]
    return [*rows, *_wrapped(wording.next_step(sweep), kit.WHITE, 1)]


def page(sweep: Sweep) -> kit.Page:
    field, title = _field(sweep), wording.title(sweep)
    if sweep.walkthrough and sweep.deduction:
        top = kit.centre(ink(sweep.walkthrough.label, kit.YELLOW), NARROW)
        legend = _legend(("proved safe", "proved safe"), ("trap", "proved a trap"))
        rows = [top, *field, *_wrapped(reason(sweep.deduction), kit.WHITE, 4), legend]
        return kit.Page(rows, kit.Walkthrough.KEYS, title)
    if sweep.outcome:
        choices = wording.choices_after(sweep)
        rows = [_MARGIN + panel.score_line(sweep, _INNER), *field, *_result(sweep)]
        keys = "  ".join(f"[{key}] {name}" for key, _, name in choices[-3:])
        touch = [kit.Button(name, key.lower()) for key, _, name in choices]
        return kit.Page(rows, keys, title, buttons=touch)
    rows = _with_cursor([_counts(sweep), *field, *_gauges(sweep)], sweep.cursor)
    rows = _with_pointers(rows, counted_by_cursor(sweep))
    if sweep.question:
        return kit.Page(rows, wording.ANSWERS, title, mouse=True)
    keys = "[C] Clear  [M] Flag  " if sweep.has_flags else "[C] Clear  "
    keys += "[S] Solution" if sweep.offers_solution else "[Q] Quit"
    touch, listed = view.buttons(sweep), wording.key_help(sweep)
    return kit.Page(rows, keys, title, mouse=True, buttons=touch, key_help=listed)
