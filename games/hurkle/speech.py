"""What both hunts share in plain text: naming squares, and the commands around a game."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby

from door import kit
from games.hurkle.rules import LINES, SIDE, Place, on_grid
from games.hurkle.seeking import Requests, Seeking

GRID = f"Columns run 1 to {SIDE} from west to east, and rows 1 to {SIDE} from north to south."
GUESSING = "8 3, or any column and row: guess that square."
READING = (
    "meadow: read where the grass still stands.",
    "row 3: read a row.",
    "near 8 3: read a square's neighbours.",
    "guesses: read your guesses.",
)
_PLACE = re.compile(r"(?:([a-z]+) )?([0-9]{1,2}) ([0-9]{1,2})")
_KEYS = {"y": "y", "yes": "y", "n": "n", "no": "n", "q": "q", "quit": "q", "scores": "s"}


def tidy(command: kit.Command) -> str:
    return " ".join(command.text.lower().replace(",", " ").split())


def named_place(text: str) -> tuple[str, Place] | None:
    """The verb, which is "guess" if there is none, and the square."""
    found = _PLACE.fullmatch(text)
    if found and on_grid(place := (int(found[2]), int(found[3]))):
        return found[1] or "guess", place
    return None


def say(place: Place) -> str:
    return f"column {place[0]}, row {place[1]}"


def spans(noun: str, lines: Sequence[int]) -> str:
    """As in "columns 1 to 4 and 9"."""
    runs = [
        [line for _, line in run] for _, run in groupby(enumerate(lines), lambda n: n[1] - n[0])
    ]
    parts = [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs]
    return f"{noun}{'s' * (len(lines) > 1)} {' and '.join(parts)}"


def area(holds: Callable[[Place], bool]) -> list[str]:
    """A line for each run of rows that are alike."""
    rows = groupby(LINES, lambda y: [x for x in LINES if holds((x, y))])
    return [
        f"{spans('Row', list(ys))}: {spans('column', columns)}." for columns, ys in rows if columns
    ]


def reading(text: str, content: Callable[[Place], str]) -> list[str]:
    """The answer to `row` or `near`, or nothing."""
    if (row := re.fullmatch("row ([0-9]{1,2})", text)) and (y := int(row[1])) in LINES:
        runs = groupby(LINES, lambda x: content((x, y)))
        return [
            f"Row {y}: " + "; ".join(f"{spans('column', list(xs))}, {it}" for it, xs in runs) + "."
        ]
    if (named := named_place(text)) and named[0] == "near":
        x, y = named[1]
        around = [(x + across, y + down) for down in (-1, 0, 1) for across in (-1, 0, 1)]
        return [
            f"{say(place).capitalize()}: {content(place)}." for place in around if on_grid(place)
        ]
    return []


def obey_the_rest(play: Seeking, text: str, at: int) -> Requests:
    """A guess, an answer, or a line that means nothing here."""
    busy = play.over or play.quitting
    if (named := named_place(text)) and named[0] == "guess" and not busy:
        play.cursor = named[1]
        requests = play.guess(at)
        if requests == [kit.Sound()]:
            play.reply = ["You have guessed that square already."]
        return requests
    key = _KEYS.get(text, "")
    if key == "q" or (key and busy):
        return play.press(key, at)
    if play.quitting:
        play.reply = ["Answer yes or no."]
    elif text:
        hint = "The hunt is over." if play.over else f"Type a column and a row, from 1 to {SIDE}."
        play.reply = [f"{hint} Type help for the commands."]
    return ()


def ending(play: Seeking, status: list[str]) -> kit.Narration:
    commands = [
        *["yes: play again."] * bool(play.again_offer),
        *READING[1:],
        *["scores: read the halls."] * play.allotted,
        "quit: leave the meadow.",
    ]
    if play.again_offer:
        return kit.Narration(play.reply, status, play.next_step(" Yes or no"), commands)
    return kit.Narration(
        play.reply, [*status, *filter(None, [play.next_step()])], "Type quit", commands
    )


def asking(play: Seeking, status: list[str], question: str) -> kit.Narration:
    return kit.Narration(
        play.reply, status, f"{question} Yes or no", ("yes: quit.", "no: play on.")
    )
