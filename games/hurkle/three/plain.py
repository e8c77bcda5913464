"""The hunt for three by ear."""

import re
from functools import partial
from typing import TYPE_CHECKING

from door import kit
from games.hurkle import speech
from games.hurkle.rules import Place
from games.hurkle.seeking import Requests
from games.hurkle.three import view
from games.hurkle.three.rules import BEASTS, GUESSES, bit

if TYPE_CHECKING:
    from games.hurkle.three.play import ThreeHurkles

_COMMANDS = (
    speech.GUESSING,
    "ring: read the grass at your last guess's distance. ring 2: the same for guess 2.",
    *speech.READING,
    "note 8 3: mark a square maybe, then no, then not at all.",
    "notes: read your notes.",
    "quit: end the game.",
)


def _content(play: "ThreeHurkles", place: Place) -> str:
    for clue in play.search.clues:
        if clue.place == place:
            return f"distance {clue.distance}" if clue.distance else "found"
    if play.over and place in play.beasts:
        return "a Hurkle"
    square = bit(place)
    if not square & play.search.standing:
        return "cut"
    return "maybe" if square & play.maybe else "noted no" if square & play.ruled_out else "grass"


def _area(heading: str, mask: int) -> list[str]:
    return [heading, *speech.area(lambda place: bool(bit(place) & mask))] if mask else []


def _guesses(play: "ThreeHurkles") -> list[str]:
    lines, still_open = [], play.search.open_clues()
    for index, clue in enumerate(play.search.clues):
        explained = ", explained by a find" * bool(clue.distance and index not in still_open)
        told = _content(play, clue.place)
        lines.append(f"Guess {index + 1}, {speech.say(clue.place)}: {told}{explained}.")
    return lines or ["You have not guessed yet."]


def _reading(play: "ThreeHurkles", text: str) -> list[str]:
    search = play.search
    if text == "guesses":
        return _guesses(play)
    if text in ("meadow", "all"):
        return _area("Grass stands in:", search.standing) or ["No grass stands."]
    if text == "notes":
        maybe, no = play.maybe & search.standing, play.ruled_out & search.standing
        return _area("Maybe:", maybe) + _area("No:", no) or ["You have no notes."]
    if asked := re.fullmatch("ring(?: ([0-9]{1,2}))?", text):
        number = int(asked[1]) if asked[1] else 0 if play.lit is None else play.lit + 1
        mask = search.ring_of(number - 1) if 0 < number <= len(search.clues) else 0
        return _area(f"The ring of guess {number}:", mask) or ["There is no such ring."]
    return speech.reading(text, partial(_content, play))


def obey(play: "ThreeHurkles", command: kit.Command) -> Requests:
    text, at = speech.tidy(command), command.at
    play.reply = _reading(play, text)
    if play.reply:
        return ()
    if not (play.over or play.quitting):
        if (named := speech.named_place(text)) and named[0] == "note":
            play.cursor = named[1]
            play.press("m", at)
            play.reply = [f"{speech.say(play.cursor).capitalize()}: {_content(play, play.cursor)}."]
            return ()
        if text == "solution" and play.mode == "practice":
            return play.press("s", at)
    return speech.obey_the_rest(play, text, at)


def narration(play: "ThreeHurkles") -> kit.Narration:
    search = play.search
    used, points = len(search.clues), [f"{search.points} points."] * play.allotted
    if search.won:
        return speech.ending(play, [f"You found all three in {used} guesses.", *points])
    if play.over:
        hiding = [f"One hid at {speech.say(at)}." for at in play.beasts if at not in search.found]
        return speech.ending(
            play, [f"You found {len(search.found)} of {BEASTS}.", *hiding, *points]
        )
    status = [speech.GRID, "A step may be diagonal, like a king's in chess."]
    if play.limits:
        status.append(f"You can still earn {view.goal(play)} guesses.")
    # The guess's number makes the line new, so that it is said even if the distance is the same.
    status.append(f"Guess {used}: " * bool(used) + view.advice(play))
    if play.quitting:
        return speech.asking(play, status, view.quit_question(play))
    solution = ("solution: give up, and hear where they hide.",) * (play.mode == "practice")
    prompt = f"Guess {used + 1} of {GUESSES}, column and row"
    return kit.Narration(play.reply, status, prompt, (*_COMMANDS, *solution))
