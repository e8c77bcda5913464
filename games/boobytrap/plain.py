"""The game in plain text, for a caller who hears it. Columns are A to S and rows are 1 to 8."""

import re
from collections.abc import Sequence
from itertools import groupby

from door import kit
from games.boobytrap import wording
from games.boobytrap.field import TRAPS
from games.boobytrap.grid import COLUMNS, ROWS, squares
from games.boobytrap.logic import hindsight
from games.boobytrap.marks import marks_of
from games.boobytrap.rules import START
from games.boobytrap.sweep import Sweep
from games.boobytrap.twists import TWISTS
from games.boobytrap.walkthrough import conclusion, reason

Answer = tuple[Sequence[str], Sequence[kit.Request]]  # the reply, and what to ask the door for

_LETTERS = "ABCDEFGHIJKLMNOPQRS"
_SQUARE = re.compile(r"(?:(clear|c|flag|f|m|near|n) +)?([a-s]) ?([1-8])")
# The key that a typed word stands for, during a game and after it.
_KEYS = {"y": "y", "yes": "y", "n": "n", "no": "n", "q": "q", "quit": "q", "feedback": "f"}
_KEYS_AFTER = _KEYS | {"scores": "s", "s": "s", "back": "q", "": "enter"}
_SPOKEN = {
    "covered": "covered", "promised": "safe", "flag": "flag", "trap": "trap",
    "tripped": "the trap that went off", "right flag": "flagged trap", "gilded": "flagged trap",
    "wrong flag": "wrong flag", "proved safe": "proved safe", "smudged": "smudged",
}  # fmt: skip
_READING = (
    "near J4: read a square and its neighbours.",
    "row 4, or column J: read a line.",
    "field: read every row.",
)
_PLAYING = (
    "J4, or any square from A1 to S8: clear it. A number with all its flags clears its neighbours.",
    "edge: read each number that still touches a covered square.",
    *_READING,
    "time: read the clock.",
    "feedback: write to the sysop.",
    "quit: end the game.",
)
_FLAGGING = "flag J4, or f J4: set or lift a flag."
_SOLUTION = "solution: hear how the field is solved, step by step."
_MOST_LISTED = 12  # when more squares than this open at once, the blanks are not read out


def name(square: int) -> str:
    return f"{_LETTERS[square % COLUMNS]}{square // COLUMNS + 1}"


def _names(mask: int) -> str:
    return ", ".join(map(name, sorted(squares(mask))))


def _read(sweep: Sweep, line: Sequence[int], runs: bool = True) -> str:
    """Say what these squares show. With `runs`, neighbours that are alike are said together."""
    marks = [(mask, _SPOKEN[mark]) for mask, mark in marks_of(sweep) if mark in _SPOKEN]

    def content(square: int) -> str:
        mark = next((word for mask, word in marks if mask >> square & 1), "")
        return mark or f"is {sweep.field.number(square) or 'blank'}"

    parts = []
    for _, group in groupby(line, content if runs else None):
        first, *rest = group
        what = content(first)
        if rest:
            joint = "to" if rest[1:] else "and"
            parts.append(f"{name(first)} {joint} {name(rest[-1])} {re.sub('^is', 'are', what)}")
        else:
            parts.append(f"{name(first)} {what}")
    return ", ".join(parts) + "."


def _row(sweep: Sweep, row: int) -> str:
    return f"Row {row + 1}: " + _read(sweep, range(row * COLUMNS, (row + 1) * COLUMNS))


def _edge(sweep: Sweep) -> list[str]:
    """A sentence for each number that still touches a covered square."""
    field = sweep.field
    covered, neighbours = ~(field.cleared | field.flags), field.reach.neighbours
    lines = [
        f"{name(square)} is {field.number(square)},"
        f" with {kit.counted(field.flags_beside(square), 'flag')}."
        f" Covered: {_names(neighbours[square] & covered)}."
        for square in sorted(squares(field.readable))
        if neighbours[square] & covered
    ]
    return lines or ["No number touches a covered square."]


def _reading(sweep: Sweep, text: str) -> list[str]:
    """The answer to a command that only looks, or nothing if it is not one."""
    if row := re.fullmatch(r"r(?:ow ?| )([1-8])", text):
        return [_row(sweep, int(row[1]) - 1)]
    if column := re.fullmatch(r"col(?:umn)? ([a-s])", text):
        first = _LETTERS.index(column[1].upper())
        return [_read(sweep, range(first, ROWS * COLUMNS, COLUMNS))]
    if text in ("field", "all"):
        return [_row(sweep, row) for row in range(ROWS)]
    if text in ("edge", "e"):
        return _edge(sweep)
    if text in ("time", "t"):
        return [f"{kit.counted(sweep.elapsed // 1000, 'second')} so far."]
    return []


def _act(sweep: Sweep, square: int, flag: bool, at: int) -> Answer:
    """Clear or flag a square, and say what opened."""
    field = sweep.field
    cleared, flags = field.cleared, field.flags
    sweep.cursor, sweep.notice = square, ""
    requests = sweep.press("m" if flag else "c", at)
    opened = field.cleared ^ cleared
    if sweep.outcome or sweep.question or field.flags != flags:
        return (), requests  # the narration's status reports these, so no reply is needed
    if opened.bit_count() > 1:
        listed = opened & ~field.blanks if opened.bit_count() > _MOST_LISTED else opened
        read_out = _read(sweep, sorted(squares(listed)), runs=False)
        reply = f"{opened.bit_count()} squares opened. {read_out}"
    elif opened:
        reply = _read(sweep, list(squares(opened)))
    else:
        reply = sweep.notice or f"{name(square)} is already clear."
    return [reply], requests


def _logic(sweep: Sweep) -> list[str]:
    known = hindsight(sweep.field, sweep.rules.promised)
    lines = [wording.verdict(known, sweep.field.tripped)]
    if known.safe:
        lines.append(f"Safe: {_names(known.safe)}.")
    return lines


def obey(sweep: Sweep, command: kit.Command) -> Answer:
    """Carry out a typed line."""
    text, at = " ".join(command.text.lower().split()), command.at
    if reply := _reading(sweep, text):
        return reply, ()
    busy = bool(sweep.outcome) or sweep.is_in_dialogue
    if named := _SQUARE.fullmatch(text):
        verb = (named[1] or "c")[0]
        square = (int(named[3]) - 1) * COLUMNS + _LETTERS.index(named[2].upper())
        if verb == "n":
            around = _read(sweep, sorted(squares(sweep.field.reach.neighbours[square])), runs=False)
            return [_read(sweep, [square]), f"Around it: {around}"], ()
        if not busy:
            return _act(sweep, square, verb != "c", at)
    if sweep.walkthrough:
        return (), sweep.press(text, at)
    if text == "solution" and sweep.offers_solution and not sweep.question:
        return (), sweep.press("s", at)
    key = (_KEYS_AFTER if sweep.outcome else _KEYS).get(text)
    if key and (busy or key in ("q", "f")):
        return (), sweep.press(key, at)
    if not text:
        return (), ()
    if text in ("logic", "l") and sweep.offers_logic:
        return _logic(sweep), ()
    if sweep.question:
        return ["Answer yes or no."], ()
    hint = "The game is over." if sweep.outcome else "Name a square from A1 to S8."
    return [f"{hint} Type help for the commands."], ()


def _ending(sweep: Sweep, reply: Sequence[str]) -> kit.Narration:
    field = sweep.field
    status = [wording.HEADLINES[sweep.outcome][0].capitalize().rstrip("!") + "."]
    if field.tripped:
        status.append(f"There was a trap on {_names(field.tripped)}.")
    status.append(f"{wording.score_sum(sweep).replace('+', 'plus')}. Score {sweep.score}.")
    if field.won:
        status.append(
            f"Time {sweep.elapsed / 1000:.3f} seconds. {wording.best_time(sweep)}".strip()
        )
    elif sweep.stays_covered:
        status.append(wording.STAYS_COVERED)
    offers = (
        ("yes: play again.", sweep.again_offer),
        ("logic: hear which squares could be proved safe.", sweep.offers_logic),
        (_SOLUTION, sweep.offers_solution),
        ("scores: read the halls.", not sweep.mode),
    )
    commands = [line for line, is_offered in offers if is_offered]
    commands += [*_READING, "quit, or an empty line: leave the field."]
    if sweep.again_offer:
        return kit.Narration(reply, status, wording.next_step(sweep, " Yes or no"), commands)
    return kit.Narration(reply, [*status, wording.next_step(sweep)], "Press Enter", commands)


def narration(sweep: Sweep, reply: Sequence[str]) -> kit.Narration:
    if sweep.walkthrough and (step := sweep.deduction):
        said = [f"{reason(step, name)} {conclusion(step, name)}"]
        commands = (*kit.Walkthrough.COMMANDS, *_READING)
        return kit.Narration(reply, said, sweep.walkthrough.label, commands)
    if sweep.outcome:
        return _ending(sweep, reply)
    field = sweep.field
    status = [f"{TRAPS} traps lie in columns A to S and rows 1 to {ROWS}."]
    if sweep.twist:
        status.append(TWISTS[sweep.twist].rules)
    if sweep.lantern_times:
        three, two = (limit // 1000 for limit in sweep.lantern_times)
        status.append(f"Win in {three} seconds for three lanterns, or in {two} for two.")
    if sweep.started_at is None:
        if sweep.rules.promised:
            sure = ", and from there the field needs no guess" if sweep.rules.no_guess else ""
            status.append(f"{name(START)} is safe{sure}.")
        status.append("Your first clear or flag starts the clock.")
    else:
        if sweep.last_move:
            status.append(f"{sweep.last_move[0]} {name(sweep.last_move[1])}.")
        if sweep.has_flags:
            status.append(f"{kit.counted(field.flags_left, 'flag')} left.")
        status.append(f"{kit.counted(field.safe_left, 'safe square')} left.")
    if sweep.question:
        answers = ("yes: go ahead.", "no: play on.")
        return kit.Narration(reply, status, f"{sweep.question} Yes or no", answers)
    playing = list(_PLAYING)
    if sweep.has_flags:
        playing.insert(1, _FLAGGING)
    if sweep.offers_solution:
        playing.append(_SOLUTION)
    return kit.Narration(reply, status, "Square", playing)
