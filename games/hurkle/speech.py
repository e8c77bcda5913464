"""What the three games share in plain text: naming squares, and the commands around a game."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby

from door import kit
from games.hurkle.rules import LINES, SIDE, Place, on_grid
from games.hurkle.seeking import BEEP, Notes, Requests, Seeking
from games.hurkle.squares import bit

GRID = f"Columns run 1 to {SIDE} from west to east, and rows 1 to {SIDE} from north to south."
GUESSING = "8 3, or any column and row: guess that square."
READING = (
    "meadow: read where the grass still stands.",
    "row 3: read a row.",
    "near 8 3: read a square's neighbours.",
    "guesses: read your guesses.",
)
NOTING = ("note 8 3: mark a square maybe, then no, then not at all.", "notes: read your notes.")
_PLACE = re.compile(r"(?:([a-z]+) )?([0-9]{1,2}) ([0-9]{1,2})")
_KEYS = {"y": "y", "yes": "y", "n": "n", "no": "n", "q": "q", "quit": "q", "scores": "s"}


def tidy(command: kit.Command) -> str:
    return " ".join(command.text.lower().replace(",", " ").split())


def named_place(text: str) -> tuple[str, Place] | None:
    """Read a line such as "note 8 3" as a verb and a square. With no verb, it is "guess"."""
    found = _PLACE.fullmatch(text)
    if found and on_grid(place := (int(found[2]), int(found[3]))):
        return found[1] or "guess", place
    return None


def say(place: Place) -> str:
    return f"column {place[0]}, row {place[1]}"


def spans(noun: str, lines: Sequence[int]) -> str:
    """Name some columns or rows, as in "columns 1 to 4 and 9"."""
    runs: list[list[int]] = []
    for line in lines:
        if runs and runs[-1][-1] == line - 1:
            runs[-1].append(line)
        else:
            runs.append([line])
    parts = [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs]
    return f"{kit.noun_for(len(lines), noun)} {' and '.join(parts)}"


def area(heading: str, mask: int) -> list[str]:
    """The heading, and a line for each run of rows that are alike. It is empty for no squares."""
    rows = groupby(LINES, lambda y: [x for x in LINES if bit((x, y)) & mask])
    lines = [f"{spans('Row', list(ys))}: {spans('column', xs)}." for xs, ys in rows if xs]
    return [heading, *lines] if lines else []


def grass(square: int, marked: Notes) -> str:
    if square & marked.maybe:
        return "maybe"
    return "noted no" if square & marked.ruled_out else "grass"


def notes(marked: Notes, standing: int) -> list[str]:
    lines = area("Maybe:", marked.maybe & standing) + area("No:", marked.ruled_out & standing)
    return lines or ["You have no notes."]


def note(play: Seeking, place: Place, content: Callable[[Place], str], at: int) -> Requests:
    play.cursor = place
    requests = play.press("m", at)
    play.reply = [f"{say(place).capitalize()}: {content(place)}."]
    return requests


def reading(text: str, content: Callable[[Place], str]) -> list[str]:
    """The answer to a `row` or `near` command. It is empty for any other line."""
    if (row := re.fullmatch("row ([0-9]{1,2})", text)) and (y := int(row[1])) in LINES:
        runs = groupby(LINES, lambda x: content((x, y)))
        parts = [f"{spans('column', list(columns))}, {what}" for what, columns in runs]
        return [f"Row {y}: {'; '.join(parts)}."]
    if (named := named_place(text)) and named[0] == "near":
        x, y = named[1]
        around = [(x + across, y + down) for down in (-1, 0, 1) for across in (-1, 0, 1)]
        return [
            f"{say(place).capitalize()}: {content(place)}." for place in around if on_grid(place)
        ]
    return []


def obey_the_rest(play: Seeking, text: str, at: int) -> Requests:
    """Carry out a guess or an answer, or reply to a line that means nothing here."""
    busy = play.over or play.quitting
    if (named := named_place(text)) and named[0] == "guess" and not busy:
        play.cursor = named[1]
        requests = play.guess(at)
        if requests == [BEEP]:
            play.reply = ["You have guessed that square already."]
        return requests
    key = _KEYS.get(text, "")
    if key == "q" or (key and busy):
        return play.press(key, at)
    if play.over and not text:
        return play.press("enter", at)
    if play.quitting:
        play.reply = ["Answer yes or no."]
    elif text:
        hint = "The hunt is over." if play.over else f"Type a column and a row, from 1 to {SIDE}."
        play.reply = [f"{hint} Type help for the commands."]
    return ()


def ending(play: Seeking, status: list[str]) -> kit.Narration:
    commands = [*READING[1:], "quit, or an empty line: leave the meadow."]
    if play.allotted:
        commands.insert(-1, "scores: read the halls.")
    if play.again_offer:
        commands.insert(0, "yes: play again.")
        return kit.Narration(play.reply, status, play.next_step(" Yes or no"), commands)
    if next_step := play.next_step():
        status = [*status, next_step]
    return kit.Narration(play.reply, status, "Press Enter", commands)


def asking(play: Seeking, status: list[str], question: str) -> kit.Narration:
    return kit.Narration(
        play.reply, status, f"{question} Yes or no", ("yes: quit.", "no: play on.")
    )
