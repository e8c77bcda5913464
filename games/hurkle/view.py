"""The classic hunt's pages: the meadow, with the compass and the guesses beside it."""

from functools import cache

from door import kit
from door.kit import Row, ink, on
from games.hurkle import art, meadow
from games.hurkle.classic import Hurkle
from games.hurkle.meadow import ANSWERS, FRAME, SIDEBAR
from games.hurkle.rules import COMPASS, GUESSES, LINES, Bearing, Hunt, Place, points
from games.hurkle.seeking import YES_OR_NO

STAYS_HIDDEN = "Its place stays hidden, since others may yet hunt it."
_KEYS = "[Arrows] Move  [Enter] Guess  [Q] Quit"
_BUTTONS = (kit.Button("Guess", "enter"), kit.Button("Quit", "q"))


def _meadow(play: Hurkle, narrow: bool) -> list[Row]:
    """Grass stands wherever the hints so far leave room for the Hurkle, and all over on a find."""
    hunt = play.hunt
    columns, rows = (LINES if hunt.found else hunt.still_possible(axis) for axis in (0, 1))
    marks = {
        guess: (str(number), kit.YELLOW, kit.BLUE) for number, guess in enumerate(hunt.guesses, 1)
    }
    if hunt.found or (hunt.over and not play.secret):
        marks[hunt.hiding_place] = meadow.FOUND if hunt.found else meadow.MISSED

    def square(place: Place) -> meadow.Square:
        standing = place[0] in columns and place[1] in rows
        return marks.get(place) or (meadow.grass(place) if standing else meadow.CUT)

    return meadow.draw(square, narrow)


@cache
def _window(title: str, hint: Bearing | None, drawing: str = "") -> list[Row]:
    """A box with the compass in it if there is a hint, and otherwise the drawing."""
    picture = art.compass(hint) if hint else kit.picture(drawing)
    return kit.box([kit.centre(row, SIDEBAR - 4) for row in picture], SIDEBAR, FRAME, title)


def _guess_line(hunt: Hunt, number: int) -> Row:
    label = ink(f" {number} ", kit.YELLOW | on(kit.BLUE))
    if number > len(hunt.guesses):
        worth = ink("" if hunt.over else f" worth {points(number)}")
        return ink(f" {number} ", kit.DARK_GREY) + worth
    guess = hunt.guesses[number - 1]
    outcome = COMPASS.get(hunt.hint(guess), "found!")
    return label + ink(f" {guess[0]:2},{guess[1]:<2}  ") + ink(outcome, kit.LIGHT_GREEN)


def _scene(play: Hurkle) -> list[Row]:
    hunt = play.hunt
    if hunt.found:
        window = _window("Found!", None, art.CAUGHT)
    elif hunt.over:
        window = _window("Tee hee!", None, art.GLOATING)
    elif hunt.guesses:
        hint = hunt.hint(hunt.guesses[-1])
        window = _window(f"Go {COMPASS[hint]}", hint)
    else:
        window = _window("Where is it?", None, art.HIDING)
    guesses = [_guess_line(hunt, number) for number in range(1, GUESSES + 1)]
    streak = b"" if play.mode else ink("  Finds in a row: ") + ink(str(play.streak), kit.WHITE)
    sidebar = [streak, *window, *kit.box(guesses, SIDEBAR, FRAME, "Guesses")]
    return meadow.beside(_meadow(play, narrow=False), sidebar)


def quit_question(play: Hurkle) -> str:
    if play.mode:
        return "Quit? This is your one try."
    return "Quit? This game is spent, and it ends a streak."


def advice(hunt: Hunt) -> str:
    if not hunt.guesses:
        return f"The Hurkle is hiding in the grass. You have {GUESSES} guesses."
    left = GUESSES - len(hunt.guesses)
    way = COMPASS[hunt.hint(hunt.guesses[-1])].upper()
    return f"Go {way}. " + (f"{left} guesses left." if left > 1 else "Last guess!")


def _message(play: Hurkle) -> str:
    return quit_question(play) + YES_OR_NO if play.quitting else advice(play.hunt)


def _ending(play: Hurkle) -> meadow.Ending:
    hunt = play.hunt
    if hunt.found:
        detail = f"Found on guess {len(hunt.guesses)} in {kit.stopwatch(play.elapsed)}"
        detail += f", for {hunt.score} points."
        return meadow.Ending(True, "YOU WIN!!!", detail, play.next_step())
    column, row = hunt.hiding_place
    detail = f"The Hurkle hid at column {column}, row {row}, marked ☻."
    if play.secret:
        detail = STAYS_HIDDEN
    return meadow.Ending(False, "IT GOT AWAY", detail, play.next_step())


def _page(play: Hurkle, rows: list[Row], keys: str) -> kit.Page:
    title = play.mode.capitalize()
    if play.over:
        return kit.Page(rows, play.keys_after(), title)
    if play.quitting:
        return kit.Page(rows, ANSWERS, title, mouse=True)
    return kit.Page(rows, keys, title, mouse=True, buttons=_BUTTONS)


def page(play: Hurkle) -> kit.Page:
    if play.over:
        return _page(play, _scene(play) + meadow.ending(_ending(play)), _KEYS)
    rows = meadow.with_cursor(_scene(play), play.cursor)
    return _page(play, rows + meadow.prompt(play.cursor, _message(play)), _KEYS)


def _narrow_sidebar(play: Hurkle) -> list[Row]:
    rows = [b""]
    for number in range(1, GUESSES + 1):
        if number > len(play.hunt.guesses):
            worth = "" if play.over else str(points(number))
            rows += [ink(f"  {number}", kit.DARK_GREY), ink(f" {worth}"), b""]
            continue
        across, down = play.hunt.hint(play.hunt.guesses[number - 1])
        way = ("N", "", "S")[down + 1] + ("W", "", "E")[across + 1] or "*"
        label = ink(" ") + ink(f" {number} ", kit.YELLOW | on(kit.BLUE))
        rows += [label, ink(f"  {way}", kit.LIGHT_GREEN), b""]
    return rows if play.mode else [*rows, ink(" Run"), ink(f" {play.streak:^4}"[:5], kit.WHITE)]


def narrow_page(play: Hurkle) -> kit.Page:
    hunt = play.hunt
    rows = meadow.beside_narrow(_meadow(play, narrow=True), _narrow_sidebar(play))
    if play.over:
        return _page(play, rows + meadow.narrow_ending(_ending(play)), "")
    drawing = art.small_arrow(hunt.hint(hunt.guesses[-1])) if hunt.guesses else art.SMALL_HIDING
    rows = meadow.with_narrow_cursor(rows, play.cursor)
    rows += meadow.narrow_prompt(drawing, play.cursor, _message(play))
    return _page(play, rows, "[Enter] Guess  [Q] Quit")
