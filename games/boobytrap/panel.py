"""The five rows under the field: gauges and a message in play, and the result at the end.

Whatever a key or a tick changes here ends in white, the cursor's colour. The terminal is then
left in that colour, which keeps the next cursor move within 40 bytes.
"""

from functools import cache, lru_cache

from door import kit
from door.kit import Row, ink, marked
from games.boobytrap import view
from games.boobytrap.logic import Hindsight
from games.boobytrap.rules import (
    SWEEP_POINTS,
    TIME_BONUSES,
    TRAP_POINTS,
    TRAPS,
    Field,
    time_bonus,
)

_FRAME = kit.BROWN
_FUSE_CELLS = 15
_FUSE_SECONDS = TIME_BONUSES[-1][0] // 1000
_WIDTHS = (32, 30, 15)
_MARGIN = ink(" ")

_HEADLINES = {
    "won": (" FIELD SWEPT! ", kit.GREEN),
    "tripped": (" BOOM! ", kit.RED),
    "misflagged": (" WRONG FLAGS ", kit.MAGENTA),
    "quit": (" WALKED AWAY ", kit.BLUE),
}


@cache
def _borders() -> tuple[Row, Row]:
    boxes = [
        kit.box([], cells, _FRAME, title)
        for cells, title in zip(_WIDTHS, ("Flags left", "Time Challenge", "Best time"), strict=True)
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
def _fuse(seconds: int) -> Row:
    """The bonus still to be had, a fuse that burns down to it, and the clock."""
    cord = (_FUSE_SECONDS - 1 - seconds) * _FUSE_CELLS // _FUSE_SECONDS
    if bonus := time_bonus(seconds * 1000):
        fuse = ink(f"+{bonus} ", kit.LIGHT_GREEN) + ink("═" * cord, kit.BROWN)
        fuse += ink("*", kit.YELLOW) + ink("·" * (_FUSE_CELLS - 1 - cord), kit.DARK_GREY)
    else:
        fuse = ink("No time bonus")
    clock = ink(f"{seconds // 60}:{seconds % 60:02}", kit.WHITE)
    return _gauge(kit.spread(fuse, clock, _WIDTHS[1] - 4), 1)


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
def _footer(safe_left: int) -> Row:
    hint = marked("  Arrows move too.  [0] or [C] clears.  [5] flags.")
    count = ink("Safe squares left") + ink(f"{safe_left:4}", kit.WHITE)
    return kit.spread(hint, count, kit.WIDTH - 3)


def gauges(
    field: Field, seconds: int, best_time: int | None, notice: str, question: str
) -> list[Row]:
    top, bottom = _borders()
    return [
        top,
        _MARGIN + _flags(field.flags_left) + _fuse(seconds) + _best(best_time),
        bottom,
        _message(question or notice, bool(question)),
        _footer(field.safe_left),
    ]


def _sum(field: Field, milliseconds: int, strict_flags: bool) -> str:
    if field.won:
        bonus = time_bonus(milliseconds)
        text = f"Traps {TRAPS * TRAP_POINTS:,} + sweep {SWEEP_POINTS}"
        return f"{text} + speed {bonus}" if bonus else text
    text = f"{field.found} of {TRAPS} traps flagged"
    if strict_flags and field.wrong_flags:
        return f"{text}, less {_count(field.wrong_flags, 'wrong flag')}"
    return text


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def score_line(outcome: str, field: Field, milliseconds: int, strict_flags: bool) -> Row:
    headline, background = _HEADLINES[outcome]
    left = ink(headline, kit.WHITE | kit.on(background))
    left += ink(" " + _sum(field, milliseconds, strict_flags))
    score = ink(f"Score {field.score(milliseconds, strict_flags):,}", kit.YELLOW)
    return kit.spread(left, score, kit.WIDTH - 6)


def time_line(milliseconds: int, best_time: int | None, new_best: bool) -> Row:
    line = ink("Time ") + ink(kit.stopwatch(milliseconds), kit.WHITE)
    if new_best:
        return line + ink("   Your best yet!", kit.LIGHT_GREEN)
    return line if best_time is None else line + ink(f"   Your best is {kit.stopwatch(best_time)}.")


def legend(field: Field) -> Row:
    meanings = [
        *([(view.TRIPPED, "went off")] if field.tripped else []),
        (view.TRAP, "missed trap"),
        (view.RIGHT_FLAG, "flagged trap"),
        (view.WRONG_FLAG, "flag on no trap"),
    ]
    return ink("  ").join(face + ink(" " + meaning) for (face, _), meaning in meanings)


def verdict(known: Hindsight, tripped: int) -> Row:
    """What logic knew, in a line."""
    provable = tripped & known.trapped
    if known.safe:
        text = f"Logic proved {_count(known.safe.bit_count(), 'square')} safe"
        text += ", and yours a trap." if provable else ": no need to guess."
        more = "" if known.complete else " There may be more."
        return view.PROVED_SAFE[0] + ink(" " + text + more, kit.LIGHT_CYAN)
    if not known.complete:
        text = "No simple step was safe, and this field is too tangled to search in full."
    elif provable:
        text = "A guess was forced, but logic proved that this square was a trap."
    else:
        text = "The guess was forced: no square was provably safe. Bad luck!"
    return ink(text, kit.LIGHT_CYAN)


def result(score: Row, detail: Row, next_step: str) -> list[Row]:
    lines = [score, detail, marked(next_step, kit.WHITE)]
    return [_MARGIN + row for row in kit.box(lines, kit.WIDTH - 2, _FRAME)]
