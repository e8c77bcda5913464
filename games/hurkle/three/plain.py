"""Three Hurkles in plain text, for a caller who hears it."""

import re
from functools import partial

from door import kit
from games.hurkle import speech
from games.hurkle.rules import Place
from games.hurkle.seeking import Requests
from games.hurkle.squares import bit
from games.hurkle.three import view
from games.hurkle.three.hunt import ThreeHurkles
from games.hurkle.three.rules import BEASTS, GUESSES

_COMMANDS = (
    speech.GUESSING,
    "ring: read the grass at your last guess's distance. ring 2: the same for guess 2.",
    *speech.READING,
    *speech.NOTING,
    "quit: end the game.",
)


def _content(play: ThreeHurkles, place: Place) -> str:
    for clue in play.search.clues:
        if clue.place == place:
            return f"distance {clue.distance}" if clue.distance else "found"
    if play.over and not play.secret and place in play.beasts:
        return "a Hurkle"
    return speech.grass(bit(place), play.notes) if bit(place) & play.search.standing else "cut"


def _guesses(play: ThreeHurkles) -> list[str]:
    lines, still_open = [], play.search.open_clues()
    for index, clue in enumerate(play.search.clues):
        told = _content(play, clue.place)
        if clue.distance and index not in still_open:
            told += ", explained by a find"
        lines.append(f"Guess {index + 1}, {speech.say(clue.place)}: {told}.")
    return lines or ["You have not guessed yet."]


def _reading(play: ThreeHurkles, text: str) -> list[str]:
    search = play.search
    if text == "guesses":
        return _guesses(play)
    if text in ("meadow", "all"):
        return speech.area("Grass stands in:", search.standing) or ["No grass stands."]
    if text == "notes":
        return speech.notes(play.notes, search.standing)
    if asked := re.fullmatch("ring(?: ([0-9]{1,2}))?", text):
        lit_guess = 0 if play.lit is None else play.lit + 1
        number = int(asked[1]) if asked[1] else lit_guess
        mask = search.ring_of(number - 1) if 0 < number <= len(search.clues) else 0
        return speech.area(f"The ring of guess {number}:", mask) or ["There is no such ring."]
    return speech.reading(text, partial(_content, play))


def obey(play: ThreeHurkles, command: kit.Command) -> Requests:
    text, at = speech.tidy(command), command.at
    play.reply = _reading(play, text)
    if play.reply:
        return ()
    if not (play.over or play.quitting):
        if (named := speech.named_place(text)) and named[0] == "note":
            return speech.note(play, named[1], partial(_content, play), at)
        if text == "solution" and play.mode == "practice":
            return play.press("s", at)
    return speech.obey_the_rest(play, text, at)


def narration(play: ThreeHurkles) -> kit.Narration:
    search = play.search
    used, points = len(search.clues), [f"{search.points} points."] if play.allotted else []
    if search.won:
        return speech.ending(play, [f"You found all three in {used} guesses.", *points])
    if play.over:
        lines = [f"You found {len(search.found)} of {BEASTS}."]
        if not play.secret:
            unfound = [beast for beast in play.beasts if beast not in search.found]
            lines += [f"One hid at {speech.say(beast)}." for beast in unfound]
        return speech.ending(play, lines + points)
    status = [speech.GRID, "A step may be diagonal, like a king's in chess."]
    if play.limits:
        status.append(f"You can still earn {view.goal(play)} guesses.")
    # The guess's number makes the line new, so that it is said even if the distance is the same.
    status.append(f"Guess {used}: {view.advice(play)}" if used else view.advice(play))
    if play.quitting:
        return speech.asking(play, status, view.quit_question(play))
    solution = ("solution: give up, and hear where they hide.",) if play.mode == "practice" else ()
    prompt = f"Guess {used + 1} of {GUESSES}, column and row"
    return kit.Narration(play.reply, status, prompt, (*_COMMANDS, *solution))
