"""The game by ear. Columns are A to S and rows are 1 to 8."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from door import kit
from games.boobytrap import wording
from games.boobytrap.grid import COLUMNS, NEIGHBOURS, ROWS, squares, with_neighbours
from games.boobytrap.logic import hindsight
from games.boobytrap.marks import marks_of
from games.boobytrap.rules import START, TRAPS
from games.boobytrap.wording import count

if TYPE_CHECKING:
    from games.boobytrap.play import BoobyTrap

_LETTERS = "ABCDEFGHIJKLMNOPQRS"
_SQUARE = re.compile(r"(?:(clear|c|flag|f|m|near|n) +)?([a-s]) ?([1-8])")
_KEYS = {"y": "y", "yes": "y", "n": "n", "no": "n", "q": "q", "quit": "q", "feedback": "f"}
_KEYS_AFTER = {"scores": "s", "s": "s", "back": "q"}
_SPOKEN = {
    "covered": "covered", "promised": "safe", "flag": "flag", "trap": "trap",
    "tripped": "the trap that went off", "right flag": "flagged trap", "gilded": "flagged trap",
    "wrong flag": "wrong flag", "proved safe": "proved safe",
}  # fmt: skip
_READING = (
    "near J4: read a square and its neighbours.",
    "row 4, or column J: read a line.",
    "field: read every row.",
)
_PLAYING = (
    "J4, or any square from A1 to S8: clear it. A number with all its flags clears its neighbours.",
    "flag J4, or f J4: set or lift a flag.",
    "edge: read each number that still touches a covered square.",
    *_READING,
    "time: read the clock.",
    "feedback: write to the sysop.",
    "quit: end the game.",
)
_MOST_LISTED = 12


def name(square: int) -> str:
    return f"{_LETTERS[square % COLUMNS]}{square // COLUMNS + 1}"


def _names(mask: int) -> str:
    return ", ".join(map(name, sorted(squares(mask))))


def _read(play: "BoobyTrap", line: Sequence[int], runs: bool = True) -> str:
    """These squares in order. Like neighbours in a line are said together."""
    marks = [(mask, _SPOKEN[mark]) for mask, mark in marks_of(play) if mark in _SPOKEN]

    def content(square: int) -> str:
        mark = next((word for mask, word in marks if mask >> square & 1), "")
        return mark or f"is {play.field.number(square) or 'blank'}"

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


def _row(play: "BoobyTrap", row: int) -> str:
    return f"Row {row + 1}: " + _read(play, range(row * COLUMNS, (row + 1) * COLUMNS))


def _edge(play: "BoobyTrap") -> list[str]:
    field = play.field
    covered = ~(field.cleared | field.flags)
    lines = [
        f"{name(square)} is {field.number(square)},"
        f" with {count(field.flags_beside(square), 'flag')}."
        f" Covered: {_names(NEIGHBOURS[square] & covered)}."
        for square in sorted(squares(field.cleared))
        if NEIGHBOURS[square] & covered
    ]
    return lines or ["No number touches a covered square."]


def _reading(play: "BoobyTrap", text: str) -> list[str]:
    """The answer to a command that only looks, or nothing if it is not one."""
    if row := re.fullmatch(r"r(?:ow ?| )([1-8])", text):
        return [_row(play, int(row[1]) - 1)]
    if column := re.fullmatch(r"col(?:umn)? ([a-s])", text):
        first = _LETTERS.index(column[1].upper())
        return [_read(play, range(first, ROWS * COLUMNS, COLUMNS))]
    if text in ("field", "all"):
        return [_row(play, row) for row in range(ROWS)]
    if text in ("edge", "e"):
        return _edge(play)
    if text in ("time", "t"):
        return [f"{count(play.elapsed // 1000, 'second')} so far."]
    return []


def _act(play: "BoobyTrap", square: int, flag: bool, at: int) -> Sequence[kit.Request]:
    field = play.field
    cleared, flags = field.cleared, field.flags
    play.cursor, play.notice = square, ""
    requests = play.press("m" if flag else "c", at)
    opened = field.cleared ^ cleared
    if play.outcome or play.question:
        play.reply = ()
    elif field.flags != flags:
        play.reply = [f"Flag {'set on' if field.flags > flags else 'lifted from'} {name(square)}."]
    elif opened.bit_count() > 1:
        numbers = opened & with_neighbours(field.traps)
        listed = sorted(squares(numbers if opened.bit_count() > _MOST_LISTED else opened))
        play.reply = [f"{opened.bit_count()} squares opened. {_read(play, listed, runs=False)}"]
    elif opened:
        play.reply = [_read(play, list(squares(opened)))]
    else:
        play.reply = [play.notice or f"{name(square)} is already clear."]
    return requests


def _logic(play: "BoobyTrap") -> list[str]:
    known = hindsight(play.field.traps, play.field.cleared, play.rules.promised)
    safe = [f"Safe: {_names(known.safe)}."] * bool(known.safe)
    return [wording.verdict(known, play.field.tripped), *safe]


def obey(play: "BoobyTrap", command: kit.Command) -> Sequence[kit.Request]:
    """Carry out a typed line, and leave the answer in `play.reply`."""
    text, at = " ".join(command.text.lower().split()), command.at
    play.reply = _reading(play, text)
    if play.reply or not text:
        return ()
    busy = bool(play.outcome or play.question)
    if named := _SQUARE.fullmatch(text):
        verb = (named[1] or "c")[0]
        square = (int(named[3]) - 1) * COLUMNS + _LETTERS.index(named[2].upper())
        if verb == "n":
            around = sorted(squares(NEIGHBOURS[square]))
            play.reply = [_read(play, [square]), "Around it: " + _read(play, around, runs=False)]
            return ()
        if not busy:
            return _act(play, square, verb != "c", at)
    key = _KEYS.get(text, _KEYS_AFTER.get(text, "") if play.outcome else "")
    if text == "solution" and play.mode == "practice" and not busy:
        return play.press("s", at)
    if key and (busy or key in "qf"):
        return play.press(key, at)
    if text in ("logic", "l") and play.offers_logic:
        play.reply = _logic(play)
    elif play.question:
        play.reply = ["Answer yes or no."]
    else:
        hint = "The game is over." if play.outcome else "Name a square from A1 to S8."
        play.reply = [f"{hint} Type help for the commands."]
    return ()


def _ending(play: "BoobyTrap") -> kit.Narration:
    field = play.field
    status = [wording.HEADLINES[play.outcome][0].capitalize().rstrip("!") + "."]
    if field.tripped:
        status.append(f"There was a trap on {_names(field.tripped)}.")
    status.append(f"{wording.score_sum(play).replace('+', 'plus')}. Score {play.score}.")
    if field.won:
        status.append(f"Time {play.elapsed / 1000:.3f} seconds. {wording.best_time(play)}".strip())
    elif play.stays_covered:
        status.append(wording.STAYS_COVERED)
    elif play.outcome == "gave up":
        status.append(f"The traps are on {_names(field.traps)}.")
    commands = [
        *["yes: play again."] * bool(play.again_offer),
        *["logic: hear which squares could be proved safe."] * play.offers_logic,
        *_READING,
        *["scores: read the halls."] * (not play.mode),
        "quit: leave the field.",
    ]
    if play.again_offer:
        return kit.Narration(play.reply, status, wording.next_step(play, " Yes or no"), commands)
    return kit.Narration(play.reply, [*status, wording.next_step(play)], "Type quit", commands)


def narration(play: "BoobyTrap") -> kit.Narration:
    if play.outcome:
        return _ending(play)
    field = play.field
    status = [f"{TRAPS} traps lie in columns A to S and rows 1 to {ROWS}."]
    if play.lantern_times:
        three, two = (limit // 1000 for limit in play.lantern_times)
        status.append(f"Win in {three} seconds for three lanterns, or in {two} for two.")
    if play.started_at is None:
        if play.rules.promised:
            sure = ", and from there the field needs no guess" * play.rules.no_guess
            status.append(f"{name(START)} is safe{sure}.")
        status.append("Your first clear or flag starts the clock.")
    else:
        status.append(f"{count(field.flags_left, 'flag')} left.")
        status.append(f"{count(field.safe_left, 'safe square')} left.")
    if play.question:
        answers = ("yes: go ahead.", "no: play on.")
        return kit.Narration(play.reply, status, f"{play.question} Yes or no", answers)
    solution = ("solution: give up, and hear where the traps are.",) * (play.mode == "practice")
    return kit.Narration(play.reply, status, "Square", (*_PLAYING, *solution))
