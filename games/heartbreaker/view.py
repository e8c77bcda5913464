"""The pages around the field, at either width: the name, the title, the questions and the end."""

from collections.abc import Sequence
from types import ModuleType

from msgspec import Struct

from door import kit
from door.kit import Button, Page, Row, centre, ink, marked
from games.heartbreaker import art, field_view, narrow_art
from games.heartbreaker.rules import LAST_LEVEL, Ending, Field

NAME_LENGTH = 24

_FIELD_KEYS = {
    kit.WIDTH: "[F1/Up] Jump [F2/Space] Shoot [F3/Left] [F4/Right] Step [Q] Give up [?] Keys",
    kit.NARROW: "[J][L] Step [K] Fire [I] Jump [Q] End",
}
_FIELD_BUTTONS = {
    repeats: (
        Button("Left", "left", repeats=True),
        Button("Right", "right", repeats=True),
        Button("Jump", "up"),
        Button("Fire", " ", repeats=repeats),
        Button("Quit", "q"),
    )
    for repeats in (False, True)
}
_YES_NO = (Button("Yes", "y"), Button("No", "n"))
_LEVEL_BUTTONS = tuple(Button(str(number), str(number)) for number in range(1, LAST_LEVEL + 1))
_QUESTIONS = (
    ("Do you want sound?", "[Y] Yes  [N] No", _YES_NO),
    ("Start on which level?", f"[1] to [{LAST_LEVEL}]", _LEVEL_BUTTONS),
    ("See the three halls first?", "[Y] Yes  [N] No", _YES_NO),
)


class Closing(Struct, frozen=True):
    """What the last page says."""

    ending: Ending  # this chooses the picture and the tune
    hall: str
    title: str
    sentence: str
    points: int | None  # None if the game enters no hall


def _art(cells: int) -> ModuleType:
    return art if cells == kit.WIDTH else narrow_art


def sentence(text: str, colour: int, cells: int) -> list[Row]:
    return kit.centred_lines(text, colour, cells, margin=0)


def first_name(name: str) -> str:
    """`First` from `Last, First`. A name in any other form is used whole."""
    return kit.showable(name.partition(",")[2].strip() or name)[:NAME_LENGTH]


def name_page(name: kit.TextField, untouched: bool, cells: int) -> Page:
    colour = kit.BLACK | kit.on(kit.GREY) if untouched else kit.WHITE | kit.on(kit.MAGENTA)
    prompt = ink("Your name (Last, First): ", kit.WHITE)
    rows = [*_art(cells).title_scene(0), b"", *sentence("Cupid is taking names.", kit.PINK, cells)]
    if cells == kit.WIDTH:
        rows.append(b"")
        margin, keys = kit.blank(14) + prompt, "[Enter] Take this name, or type another  [Esc] Back"
    else:
        rows.append(centre(prompt, cells))
        margin, keys = kit.blank(7), "[Enter] Take this name  [Esc] Back"
    cursor = kit.width(margin) + name.column(NAME_LENGTH + 1), len(rows)
    rows += [margin + name.draw(NAME_LENGTH + 1, colour), b""]
    rows += sentence("The halls show it beside your handle. Any name will do.", kit.GREY, cells)
    return Page(rows, keys, cursor=cursor)


def title_page(frame: int, cells: int) -> Page:
    rows = [*_art(cells).title_scene(frame), b"", *art.motto(frame, cells)]
    if cells == kit.WIDTH:
        rows += [b"", centre(ink("After Jesse Johnson and Paul Mallery, 1986", kit.MAGENTA))]
    else:
        rows.append(centre(ink("After J. Johnson and P. Mallery, 1986", kit.MAGENTA), cells))
    return Page(rows, "[Any key] Skip", buttons=[Button("Skip", " ")])


def question_page(name: str, answers: list[str], default: str, cells: int) -> Page:
    """Show the questions that have been answered, and ask the next."""
    wide = cells == kit.WIDTH
    rows = [*_art(cells).title_scene(art.TITLE_FRAMES), b""]
    rows += sentence(f"Hello, {first_name(name)}.", kit.PINK, cells)
    gap, indent = ([b""], 42) if wide else ([], 27)
    for (question, _, _), answer in zip(_QUESTIONS, answers, strict=False):
        rows += [*gap, ink(f"{question:>{indent}}  ") + ink(answer, kit.LIGHT_CYAN)]
    question, choices, buttons = _QUESTIONS[len(answers)]
    if wide:
        rows += [b"", ink(f"{question:>{indent}}  ", kit.WHITE) + marked(choices)]
    else:
        rows += [b"", *sentence(question, kit.WHITE, cells), centre(marked(choices), cells)]
    keys = f"{choices}  [Enter] {default}  [Q] Back" if wide else f"[Enter] {default}  [Q] Back"
    return Page(rows, keys, buttons=[*buttons, Button("Back", "q")])


def playing_page(rows: Sequence[Row], fire_repeats: bool, cells: int) -> Page:
    return Page(rows, _FIELD_KEYS[cells], buttons=_FIELD_BUTTONS[fire_repeats])


def giving_up_page(rows: Sequence[Row]) -> Page:
    return Page(rows, "Give up?  [Y] Yes  [N] No, play on", buttons=_YES_NO)


def closing_page(
    closing: Closing, field: Field, status: list[Row], offer: str, has_hall: bool, cells: int
) -> Page:
    points = ink(f"{closing.title} score: ", kit.PINK) + ink(str(closing.points), kit.YELLOW)
    if closing.points is None:
        points = ink("No heart broken, so no score.", kit.PINK)
    question = marked(f"{offer} [Y/N]", kit.WHITE) if offer else b""
    words = [*sentence(closing.sentence, kit.WHITE, cells), centre(points, cells)]
    below = [centre(question, cells), *status, *field_view.miniature(field, cells)]
    picture = _art(cells).ending_picture(closing.ending)
    rows = [*picture, *words, *below][-kit.HEIGHT :]  # the picture loses its top if room is short
    again, hall = ("Play again", "See the hall") if cells == kit.WIDTH else ("Again", "Hall")
    keys = [f"[Enter] {hall}", "[Q] Back"]
    if offer:
        keys.insert(0, f"[Y] {again}")
    return Page(rows, "  ".join(keys) if has_hall else "[Enter] Go on", closing.title)
