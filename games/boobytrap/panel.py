"""The five rows under the field: gauges and a message in play, and the result at the end.

Whatever a key or a tick changes here ends in white, the cursor's colour. The terminal is then
left in that colour, which keeps the next cursor move within 40 bytes.
"""

import textwrap
from collections.abc import Sequence
from functools import cache, lru_cache

from door import kit
from door.kit import Row, ink, marked
from games.boobytrap import art, tiles, wording
from games.boobytrap.field import TIME_BONUSES, TRAPS
from games.boobytrap.grid import ROWS
from games.boobytrap.sweep import CELEBRATION_STEPS, Sweep
from games.boobytrap.walkthrough import reason

_FRAME = kit.BROWN
_FLAGS_WIDTH, _CLOCK_WIDTH, _BEST_WIDTH = 32, 30, 15  # of the three gauges, with their borders
_GAUGES_ROW = 2 * ROWS + 2
_MARGIN = ink(" ")
_BUNTING = (kit.LIGHT_RED, kit.YELLOW, kit.LIGHT_GREEN, kit.LIGHT_CYAN, kit.PINK)


@cache
def _borders(clock_title: str) -> tuple[Row, Row]:
    boxes = [
        kit.box([], _FLAGS_WIDTH, _FRAME, "Flags left"),
        kit.box([], _CLOCK_WIDTH, _FRAME, clock_title),
        kit.box([], _BEST_WIDTH, _FRAME, "Best time"),
    ]
    top, bottom = (_MARGIN + b"".join(parts) for parts in zip(*boxes, strict=True))
    return top, bottom


def _gauge(row: Row, cells: int) -> Row:
    return ink("│ ", _FRAME) + kit.pad(row, cells - 4) + ink(" │", _FRAME)


def _flags(sweep: Sweep) -> Row:
    if not sweep.has_flags:
        return ink("None: keep them in mind")
    left = sweep.field.flags_left
    pips = ink("►" * left, kit.LIGHT_RED) + ink("·" * (TRAPS - left), kit.DARK_GREY)
    return pips + ink(f"{left:3}", kit.WHITE)


def fuse(seconds: int, lantern_times: tuple[int, ...], cells: int) -> Row:
    """The next prize, a fuse that burns until the last prize is lost, and the clock.

    The prizes are lanterns in the room, and time bonuses elsewhere.
    """
    if lantern_times:
        prizes = [(at, f"{3 - n} by {kit.clock(at)} ") for n, at in enumerate(lantern_times)]
        row = ink("1 for a win")
    else:
        prizes = [(limit, f"+{bonus} ") for limit, bonus in TIME_BONUSES]
        row = ink("No time bonus")
    if prize := next((prize for limit, prize in prizes if seconds * 1000 < limit), ""):
        length, last = cells - len(prize) - 6, prizes[-1][0] // 1000
        cord = (last - 1 - seconds) * length // last
        row = ink(prize, kit.LIGHT_GREEN) + ink("═" * cord, kit.BROWN)
        row += ink("*", kit.YELLOW) + ink("·" * (length - 1 - cord), kit.DARK_GREY)
    return kit.spread(row, ink(kit.clock(seconds * 1000), kit.WHITE), cells)


@lru_cache(maxsize=1024)
def _clock_gauge(seconds: int, lantern_times: tuple[int, ...]) -> Row:
    return _gauge(fuse(seconds, lantern_times, _CLOCK_WIDTH - 4), _CLOCK_WIDTH)


def with_clock(rows: Sequence[Row], sweep: Sweep) -> list[Row]:
    """The rows of a whole page, with the clock in the gap that `gauges` leaves for it."""
    gauge = _clock_gauge(sweep.elapsed // 1000, sweep.lantern_times)
    return kit.overlay(rows, 1 + _FLAGS_WIDTH, _GAUGES_ROW, [gauge])


def _best(milliseconds: int | None) -> Row:
    if milliseconds is None:
        return ink("none yet")
    return ink(kit.stopwatch(milliseconds), kit.LIGHT_CYAN)


def _message(text: str, asking: bool) -> Row:
    ground = kit.on(kit.BLUE if asking else kit.BLACK)
    line = marked(text, kit.WHITE | ground, kit.YELLOW | ground)
    return _MARGIN + kit.centre(line, kit.WIDTH - 2, kit.GREY | ground)


def _footer(sweep: Sweep) -> Row:
    note = ink("  " + wording.twist_title(sweep), kit.LIGHT_CYAN)
    if sweep.flag_mode:
        note = ink("  Flag mode: a click sets a flag, until you press Tab.")
    count = ink("Safe squares left") + ink(f"{sweep.field.safe_left:4}", kit.WHITE)
    return kit.spread(note, count, kit.WIDTH - 3)


def gauges(sweep: Sweep) -> list[Row]:
    """The panel during play, with a gap for `with_clock` to fill."""
    top, bottom = _borders("Lanterns" if sweep.lantern_times else "Time Challenge")
    flags = _gauge(_flags(sweep), _FLAGS_WIDTH)
    best = _gauge(_best(sweep.remembered.best_time), _BEST_WIDTH)
    return [
        top,
        _MARGIN + flags + kit.blank(_CLOCK_WIDTH) + best,
        bottom,
        _message(wording.message(sweep), bool(sweep.question)),
        _footer(sweep),
    ]


def _legend(meanings: list[tuple[str, str]]) -> Row:
    look = tiles.tiles(0, 0)
    return ink("  ").join(look[name][0][:6] + ink(f" {meaning}") for name, meaning in meanings)


def explanation(sweep: Sweep) -> list[Row]:
    """The panel for a step of the solution."""
    assert sweep.walkthrough and sweep.deduction
    said = textwrap.wrap(reason(sweep.deduction), kit.WIDTH - 6)
    lines = [ink(line, kit.WHITE) for line in (*said, "")[:2]]
    lines.append(_legend([("proved safe", "is now proved safe"), ("trap", "is now proved a trap")]))
    return [_MARGIN + row for row in kit.box(lines, kit.WIDTH - 2, _FRAME, sweep.walkthrough.label)]


def score_line(sweep: Sweep, cells: int, detail: str = "") -> Row:
    headline, background = wording.HEADLINES[sweep.outcome]
    left = ink(f" {headline} ", kit.WHITE | kit.on(background)) + ink(" " + detail)
    return kit.spread(left, ink(f"Score {sweep.score:,}", kit.YELLOW), cells)


def time_line(sweep: Sweep) -> Row:
    best = ink(wording.best_time(sweep), kit.LIGHT_GREEN if sweep.new_best else kit.GREY)
    return ink("Time ") + ink(kit.stopwatch(sweep.elapsed) + "  ", kit.WHITE) + best


def bunting(step: int, cells: int) -> Row:
    """A string of pennants, hung out from the west as the celebration goes on."""
    hung = (cells + 1) // 2 * step // CELEBRATION_STEPS
    pennants = b"".join(ink("▼ ", _BUNTING[at % len(_BUNTING)]) for at in range(hung))
    return kit.pad(pennants + ink("─" * cells, _FRAME), cells)


@cache
def _swept() -> list[Row]:
    sketch = kit.Sketch(39, 8)
    sketch.letters(2, 1, "SWEPT!", art.GOLD)
    return sketch.rows()


def _victory(sweep: Sweep) -> list[Row]:
    lines = [
        score_line(sweep, 38),
        ink(wording.score_sum(sweep)),
        time_line(sweep),
        marked(wording.next_step(sweep), kit.WHITE),
    ]
    rows = [letters + line for letters, line in zip(_swept(), lines, strict=True)]
    return [_MARGIN + bunting(sweep.celebration, kit.WIDTH - 2), *rows]


def _detail(sweep: Sweep) -> Row:
    if sweep.stays_covered:
        return ink(wording.STAYS_COVERED)
    if sweep.known:
        verdict = ink(wording.verdict(sweep.known, sweep.field.tripped), kit.LIGHT_CYAN)
        return _legend([("proved safe", "")]) + verdict if sweep.known.safe else verdict
    meanings = [
        ("trap", "missed trap"),
        ("right flag", "flagged trap"),
        ("wrong flag", "flag on no trap"),
    ]
    if sweep.field.tripped:
        meanings.insert(0, ("tripped", "went off"))
    return _legend(meanings)


def result(sweep: Sweep) -> list[Row]:
    """The panel once the game is over."""
    if sweep.field.won:
        return _victory(sweep)
    score = score_line(sweep, kit.WIDTH - 6, wording.score_sum(sweep))
    lines = [score, _detail(sweep), marked(wording.next_step(sweep), kit.WHITE)]
    return [_MARGIN + row for row in kit.box(lines, kit.WIDTH - 2, _FRAME)]
