"""The room in plain text, for a caller who hears it."""

import re
from functools import partial

from door import kit
from games.hurkle import speech
from games.hurkle.deduction import wording
from games.hurkle.deduction.hunt import Deduction
from games.hurkle.deduction.solver import Step
from games.hurkle.rules import Place
from games.hurkle.seeking import Requests
from games.hurkle.squares import bit, places

_READING = (
    "clues: read the clues whose beasts are not yet found, with how many squares each ring has.",
    "ring 2: read the grass at clue 2's distance.",
    "cross 2 5: read the grass that the rings of those clues share.",
    *speech.READING[:3],
)
_MOST_NAMED = 6  # more squares than this are read by rows, not one by one


def _content(hunt: Deduction, place: Place) -> str:
    square = bit(place)
    if (clue := hunt.clue_under(place)) is not None:
        return f"clue {clue + 1}"
    if square & hunt.found:
        return "found"
    if square & hunt.wrong:
        return "a wrong guess"
    return speech.grass(square, hunt.notes) if square & hunt.standing else "cut"


def _squares(heading: str, mask: int) -> list[str]:
    if mask.bit_count() > _MOST_NAMED:
        return speech.area(f"{heading}:", mask)
    return [f"{heading}: {'; '.join(map(speech.say, places(mask))) or 'nothing'}."]


def _clues(hunt: Deduction) -> list[str]:
    lines = []
    for index in hunt.puzzle.open_clues(hunt.found):
        place, steps = hunt.puzzle.clues[index]
        squares = kit.counted((hunt.puzzle.rings[index] & hunt.standing).bit_count(), "square")
        told = f"{speech.say(place)}: {kit.counted(steps, 'step')}"
        lines.append(f"Clue {index + 1}, {told}, with {squares} to try.")
    return lines or ["Every clue's beast is found."]


def _reading(hunt: Deduction, text: str) -> list[str]:
    if text == "clues":
        return _clues(hunt)
    if text in ("meadow", "all"):
        return _squares("Grass stands in", hunt.standing)
    if text == "notes":
        return speech.notes(hunt.notes, hunt.standing)
    if re.fullmatch("(ring|cross)( [0-9]{1,2})+", text):
        numbers, shared = [int(word) for word in text.split()[1:]], hunt.standing
        if not all(1 <= number <= len(hunt.puzzle.clues) for number in numbers):
            return [f"The clues are numbered from 1 to {len(hunt.puzzle.clues)}."]
        for number in numbers:
            shared &= hunt.puzzle.rings[number - 1]
        return _squares("They share" if numbers[1:] else f"The ring of clue {numbers[0]}", shared)
    return speech.reading(text, partial(_content, hunt))


def obey(hunt: Deduction, command: kit.Command) -> Requests:
    text, at = speech.tidy(command), command.at
    hunt.reply = _reading(hunt, text)
    if hunt.reply:
        return ()
    if hunt.walkthrough:
        return hunt.press(text, at)
    if key := {"solution": "s", "give up": "g", "put down": "q"}.get(text):
        return hunt.press(key, at)
    if (named := speech.named_place(text)) and not (hunt.over or hunt.quitting):
        verb, place = named
        if verb == "note":
            return speech.note(hunt, place, partial(_content, hunt), at)
        if verb == "guess" and not bit(place) & hunt.standing & ~hunt.found:
            hunt.reply = [f"That square is {_content(hunt, place)}, so no beast hides there."]
            return ()
    before = hunt.found, hunt.wrong
    requests = speech.obey_the_rest(hunt, text, at)
    if (hunt.found, hunt.wrong) != before and not hunt.over:
        hunt.reply = [wording.last_result(hunt)]
    return requests


def _step_lines(hunt: Deduction, step: Step) -> list[str]:
    lines = []
    for index in step.clues:
        squares = hunt.puzzle.rings[index] & step.before.possible
        lines += _squares(f"The ring of clue {index + 1} has", squares)
    lines.append(wording.reason(step, hunt.puzzle))
    if step.found:
        lines += _squares("Found", step.found)
    elif step.reason != "apart":
        lines += _squares("Cut", step.cut)
    assert hunt.walkthrough
    return [f"{hunt.walkthrough.label}. {' '.join(lines)}"]


def narration(hunt: Deduction) -> kit.Narration:
    puzzle = hunt.puzzle
    commands: tuple[str, ...]
    if hunt.step:
        commands = (*kit.Walkthrough.COMMANDS, *_READING)
        return kit.Narration(hunt.reply, _step_lines(hunt, hunt.step), "Next", commands)
    leaving = ["put down, or quit: leave it until later today.", "give up: end your try."]
    if hunt.mode == "practice":
        leaving = ["solution: hear how it is solved, step by step.", "quit: leave the meadow."]
    if hunt.over:
        status = [wording.ending(hunt)[1]]
        if not (hunt.won or hunt.secret):
            status += _squares("They hid at", hunt.beasts & ~hunt.found)
        commands = (*_READING, *leaving) if hunt.mode == "practice" else _READING
        return kit.Narration(hunt.reply, status, "Press Enter", commands)
    status = [
        speech.GRID,
        f"Each clue tells how many steps it is to the nearest of {puzzle.beasts} beasts.",
        wording.reminder(puzzle),
        *_clues(hunt),
        f"{wording.prize(hunt)}.",
    ]
    if hunt.quitting:
        return speech.asking(hunt, status, wording.GIVE_UP)
    commands = (speech.GUESSING, *_READING, *speech.NOTING, *leaving)
    return kit.Narration(hunt.reply, status, "Column and row, or ring and a number", commands)
