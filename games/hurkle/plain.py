"""The classic hunt in plain text, for a caller who hears it."""

from functools import partial

from door import kit
from games.hurkle import speech, view
from games.hurkle.classic import Hurkle
from games.hurkle.rules import COMPASS, GUESSES, Hunt, Place
from games.hurkle.seeking import Requests


def _content(play: Hurkle, place: Place) -> str:
    hunt = play.hunt
    if place == hunt.hiding_place and (hunt.found or (hunt.over and not play.secret)):
        return "the Hurkle"
    if place in hunt.guesses:
        return f"guess {hunt.guesses.index(place) + 1}"
    return "grass" if all(place[axis] in hunt.still_possible(axis) for axis in (0, 1)) else "cut"


def _standing(hunt: Hunt) -> str:
    columns, rows = hunt.still_possible(0), hunt.still_possible(1)
    return f"Grass stands in {speech.spans('column', columns)}, {speech.spans('row', rows)}."


def _guesses(hunt: Hunt) -> list[str]:
    return [
        f"Guess {number}, {speech.say(place)}: {COMPASS.get(hunt.hint(place), 'found')}."
        for number, place in enumerate(hunt.guesses, 1)
    ] or ["You have not guessed yet."]


def obey(play: Hurkle, command: kit.Command) -> Requests:
    text = speech.tidy(command)
    if text == "guesses":
        play.reply = _guesses(play.hunt)
    elif text in ("meadow", "all"):
        play.reply = [_standing(play.hunt)]
    else:
        play.reply = speech.reading(text, partial(_content, play))
    return () if play.reply else speech.obey_the_rest(play, text, command.at)


def narration(play: Hurkle) -> kit.Narration:
    hunt = play.hunt
    if hunt.found:
        status = [
            f"You win! Found on guess {len(hunt.guesses)} in {play.elapsed / 1000:.3f} seconds,"
            f" for {hunt.score} points."
        ]
        if not play.mode:
            status.append(f"Finds in a row: {play.streak}.")
        return speech.ending(play, status)
    if hunt.over:
        where = view.STAYS_HIDDEN if play.secret else f"It hid at {speech.say(hunt.hiding_place)}."
        return speech.ending(play, [f"It got away. {where}"])
    status = [speech.GRID, view.advice(hunt)]
    if hunt.guesses:
        status.append(_standing(hunt))
    if play.quitting:
        return speech.asking(play, status, view.quit_question(play))
    commands = (speech.GUESSING, *speech.READING, "quit: end the game.")
    prompt = f"Guess {len(hunt.guesses) + 1} of {GUESSES}, column and row"
    return kit.Narration(play.reply, status, prompt, commands)
