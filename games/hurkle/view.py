"""The meadow, the compass and the list of guesses beside it, and the lines at the foot."""

from functools import cache

from door import kit
from door.kit import Row, ink, marked, on
from games.hurkle import art
from games.hurkle.rules import COMPASS, GUESSES, SIDE, Bearing, Hunt, Place, points

_LEFT, _TOP = 5, 2  # where the northwest square is drawn
_SIDEBAR = 26
_FRAME = kit.MAGENTA


def _square(glyph: str, colour: int, ground: int) -> Row:
    side = ink(" ", kit.WHITE | on(ground))
    return side + ink(glyph, colour | on(ground)) + side


_RULED_OUT = _square("·", kit.DARK_GREY, kit.BLACK)
_GRASS = [
    _square('"', kit.LIGHT_GREEN, kit.GREEN),
    _square('"', kit.BLACK, kit.GREEN),
]
_FOUND = _square("*", kit.YELLOW | kit.BLINK, kit.MAGENTA)
_MISSED = _square("☻", kit.WHITE, kit.MAGENTA)


def _meadow(hunt: Hunt) -> list[Row]:
    """Grass stands wherever the hints so far leave room for the Hurkle, and all over on a find."""
    lines = range(1, SIDE + 1)
    columns, rows = (lines if hunt.found else hunt.still_possible(axis) for axis in (0, 1))
    marks = {
        guess: _square(str(number), kit.YELLOW, kit.BLUE)
        for number, guess in enumerate(hunt.guesses, 1)
    }
    if hunt.over:
        marks[hunt.hiding_place] = _FOUND if hunt.found else _MISSED
    half = "═" * (3 * SIDE // 2 - 1)
    drawn = [
        kit.blank(_LEFT - 1) + ink("".join(f"{x:3}" for x in lines), kit.CYAN),
        ink(f"    ╔{half}", _FRAME) + ink(" N ", kit.WHITE) + ink(f"{half}╗", _FRAME),
    ]
    for y in lines:
        west, east = (ink(letter, kit.WHITE) if y == 8 else ink("║", _FRAME) for letter in "WE")
        squares = b"".join(
            marks.get((x, y), _GRASS[(x + y) % 2] if x in columns and y in rows else _RULED_OUT)
            for x in lines
        )
        drawn.append(ink(f"{y:3} ", kit.CYAN) + west + squares + east)
    drawn.append(ink(f"    ╚{half}", _FRAME) + ink(" S ", kit.WHITE) + ink(f"{half}╝", _FRAME))
    return drawn


@cache
def _window(title: str, hint: Bearing | None, drawing: str = "") -> list[Row]:
    picture = art.compass(hint) if hint else kit.picture(drawing)
    return kit.box([kit.centre(row, _SIDEBAR - 4) for row in picture], _SIDEBAR, _FRAME, title)


def _guess_line(hunt: Hunt, number: int) -> Row:
    label = ink(f" {number} ", kit.YELLOW | on(kit.BLUE))
    if number > len(hunt.guesses):
        worth = ink("" if hunt.over else f" worth {points(number)}")
        return ink(f" {number} ", kit.DARK_GREY) + worth
    guess = hunt.guesses[number - 1]
    outcome = COMPASS.get(hunt.hint(guess), "found!")
    return label + ink(f" {guess[0]:2},{guess[1]:<2}  ") + ink(outcome, kit.LIGHT_GREEN)


def scene(hunt: Hunt, streak: int) -> list[Row]:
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
    sidebar = [
        ink("  Finds in a row: ") + ink(str(streak), kit.WHITE),
        *window,
        *kit.box(guesses, _SIDEBAR, _FRAME, "Guesses"),
    ]
    return kit.overlay(_meadow(hunt), kit.WIDTH - _SIDEBAR - 1, 0, sidebar)


def with_cursor(rows: list[Row], place: Place) -> list[Row]:
    shown, y, at = rows.copy(), _TOP + place[1] - 1, 2 * (_LEFT + 3 * (place[0] - 1))
    line = bytearray(rows[y])
    line[at], line[at + 4] = b"[]"
    shown[y] = bytes(line)
    return shown


def place_at(x: int, y: int) -> Place:
    return (x - _LEFT) // 3 + 1, y - _TOP + 1


def prompt(cursor: Place, message: str) -> list[Row]:
    where = ink(f"Column {cursor[0]:<2}  Row {cursor[1]:<2}", kit.CYAN)
    return [kit.blank(_LEFT + 14) + where, b"", kit.centre(marked(message, kit.WHITE))]


def ending(hunt: Hunt, milliseconds: int, offer: str) -> list[Row]:
    column, row = hunt.hiding_place
    if hunt.found:
        detail = f"Found on guess {len(hunt.guesses)} in {kit.stopwatch(milliseconds)}"
        detail += f", for {hunt.score} points."
        banner = kit.centre(ink("YOU WIN!!!", kit.WHITE | on(kit.GREEN)), colour=on(kit.GREEN))
    else:
        detail = f"The Hurkle hid at column {column}, row {row}, marked ☻."
        banner = kit.centre(ink("IT GOT AWAY", kit.WHITE | on(kit.BLUE)), colour=on(kit.BLUE))
    return [b"", kit.centre(ink(detail)), kit.centre(marked(offer, kit.WHITE)), banner]
