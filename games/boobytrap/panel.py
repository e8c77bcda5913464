"""The five rows under the field: gauges and a message in play, and the result at the end.

Whatever a key or a tick changes here ends in white, the cursor's colour. The terminal is then
left in that colour, which keeps the next cursor move within 40 bytes.
"""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from door import kit
from door.kit import Row, ink, marked
from games.boobytrap import art, tiles, wording
from games.boobytrap.marks import CELEBRATION_STEPS
from games.boobytrap.rules import TIME_BONUSES, TRAPS

if TYPE_CHECKING:
    from games.boobytrap.play import BoobyTrap

_FRAME = kit.BROWN
_WIDTHS = (32, 30, 15)
_MARGIN = ink(" ")
_BUNTING = (kit.LIGHT_RED, kit.YELLOW, kit.LIGHT_GREEN, kit.LIGHT_CYAN, kit.PINK)


@cache
def _borders(race: str) -> tuple[Row, Row]:
    boxes = [
        kit.box([], cells, _FRAME, title)
        for cells, title in zip(_WIDTHS, ("Flags left", race, "Best time"), strict=True)
    ]
    top, bottom = (_MARGIN + b"".join(parts) for parts in zip(*boxes, strict=True))
    return top, bottom


def _gauge(row: Row, index: int) -> Row:
    return kit.box([row], _WIDTHS[index], _FRAME)[1]


@cache
def _flags(left: int) -> Row:
    pips = ink("►" * left, kit.LIGHT_RED) + ink("·" * (TRAPS - left), kit.DARK_GREY)
    return _gauge(pips + ink(f"{left:3}", kit.WHITE), 0)


@lru_cache(maxsize=512)
def fuse(seconds: int, lantern_times: tuple[int, ...], cells: int) -> Row:
    """The bonus or lanterns still to be had, a fuse that burns down to the last, and the clock."""
    prizes = [(limit, f"+{bonus} ") for limit, bonus in TIME_BONUSES]
    row = ink("No time bonus")
    if lantern_times:
        prizes = [(at, f"{3 - n} by {wording.clock(at)} ") for n, at in enumerate(lantern_times)]
        row = ink("1 for a win")
    if prize := next((prize for limit, prize in prizes if seconds * 1000 < limit), ""):
        length, last = cells - len(prize) - 6, prizes[-1][0] // 1000
        cord = (last - 1 - seconds) * length // last
        row = ink(prize, kit.LIGHT_GREEN) + ink("═" * cord, kit.BROWN)
        row += ink("*", kit.YELLOW) + ink("·" * (length - 1 - cord), kit.DARK_GREY)
    return kit.spread(row, ink(wording.clock(seconds * 1000), kit.WHITE), cells)


@lru_cache(maxsize=512)
def _race(seconds: int, lantern_times: tuple[int, ...]) -> Row:
    return _gauge(fuse(seconds, lantern_times, _WIDTHS[1] - 4), 1)


@lru_cache(maxsize=512)
def _best(milliseconds: int | None) -> Row:
    if milliseconds is None:
        return _gauge(ink("none yet"), 2)
    return _gauge(ink(kit.stopwatch(milliseconds), kit.LIGHT_CYAN), 2)


@cache
def _message(text: str, asking: bool) -> Row:
    ground = kit.on(kit.BLUE if asking else kit.BLACK)
    line = marked(text, kit.WHITE | ground, kit.YELLOW | ground)
    return _MARGIN + kit.centre(line, kit.WIDTH - 2, kit.GREY | ground)


@cache
def _footer(safe_left: int, flag_mode: bool) -> Row:
    hint = marked("  Arrows move. [0] Clear [5] Flag [Tab] Mode [?] Keys")
    if flag_mode:
        hint = marked("  Flag mode: a click sets a flag.  [Tab] Turn it off")
    count = ink("Safe squares left") + ink(f"{safe_left:4}", kit.WHITE)
    return kit.spread(hint, count, kit.WIDTH - 3)


def gauges(play: "BoobyTrap") -> list[Row]:
    field, times = play.field, play.lantern_times
    top, bottom = _borders("Lanterns" if times else "Time Challenge")
    race = _race(play.elapsed // 1000, times)
    return [
        top,
        _MARGIN + _flags(field.flags_left) + race + _best(play.remembered.best_time),
        bottom,
        _message(wording.message(play), bool(play.question)),
        _footer(field.safe_left, play.flag_mode),
    ]


def score_line(play: "BoobyTrap", cells: int, detail: str = "") -> Row:
    headline, background = wording.HEADLINES[play.outcome]
    left = ink(f" {headline} ", kit.WHITE | kit.on(background)) + ink(" " + detail)
    return kit.spread(left, ink(f"Score {play.score:,}", kit.YELLOW), cells)


def time_line(play: "BoobyTrap") -> Row:
    best = ink(wording.best_time(play), kit.LIGHT_GREEN if play.new_best else kit.GREY)
    return ink("Time ") + ink(kit.stopwatch(play.elapsed) + "  ", kit.WHITE) + best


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


def _victory(play: "BoobyTrap") -> list[Row]:
    lines = [
        score_line(play, 38),
        ink(wording.score_sum(play)),
        time_line(play),
        marked(wording.next_step(play), kit.WHITE),
    ]
    rows = [letters + line for letters, line in zip(_swept(), lines, strict=True)]
    return [_MARGIN + bunting(play.celebration, kit.WIDTH - 2), *rows]


def _detail(play: "BoobyTrap") -> Row:
    def face(name: str) -> Row:
        return tiles.tiles(0, 0)[name][0][:6] + ink(" ")

    if play.stays_covered:
        return ink(wording.STAYS_COVERED)
    if play.known:
        verdict = ink(wording.verdict(play.known, play.field.tripped), kit.LIGHT_CYAN)
        return face("proved safe") + verdict if play.known.safe else verdict
    meanings = [
        *[("tripped", "went off")] * bool(play.field.tripped),
        ("trap", "missed trap"),
        ("right flag", "flagged trap"),
        ("wrong flag", "flag on no trap"),
    ]
    return ink("  ").join(face(name) + ink(meaning) for name, meaning in meanings)


def result(play: "BoobyTrap") -> list[Row]:
    if play.field.won:
        return _victory(play)
    score = score_line(play, kit.WIDTH - 6, wording.score_sum(play))
    lines = [score, _detail(play), marked(wording.next_step(play), kit.WHITE)]
    return [_MARGIN + row for row in kit.box(lines, kit.WIDTH - 2, _FRAME)]
