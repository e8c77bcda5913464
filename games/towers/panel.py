"""What stands under the picture, at either width: status, question, answer and keys."""

import textwrap
from collections.abc import Sequence
from math import ceil

from msgspec import Struct

from door import kit
from door.kit import GREY, LIGHT_GREEN, LIGHT_RED, NARROW, WHITE, WIDTH, YELLOW, Page, Row, ink, pad
from games.towers.cards import Card

SPOILER = "answer"
VERDICTS = {
    "": "The answer:",
    "right": "Right!",
    "wrong": "Wrong. It is:",
    "passed": "Passed. It is:",
    "late": "Too late. It is:",
    "left": "Hung up. It is:",
}
BLANK_QUESTION = "(This question has been left blank.)"

_NEWS_X, _NEWS_Y, _NEWS_CELLS = 19, 5, 52  # a strip of sky that each wide picture leaves clear

_Area = tuple[int, int, int, int]  # its left, top, width and height


class Action(Struct, frozen=True):
    """A key that works now. The key bar, the buttons and the plain commands all come from these."""

    key: str
    label: str
    word: str  # its command in the plain display
    in_bar: bool = True  # False if the page itself lists it


BACK = Action("q", "Back", "quit")
QUIT = Action("q", "Quit", "quit")
ANSWERING = (Action("enter", "Answer", ""), Action("esc", "Pass", "pass"))


class Panel(Struct, kw_only=True):
    title: str
    actions: Sequence[Action]
    status: Row = b""
    aside: Row = b""  # at the status's right, or at the foot of a narrow page
    clock: tuple[int, int] | None = None  # seconds left, and the limit
    notice: str = ""  # takes the status's place
    news: str = ""
    card: Card | None = None
    revealed: bool = False
    field: kit.TextField | None = None
    lines: Sequence[Row] = ()  # where there is no card
    footnote: str = ""  # under those lines; watchers see neither
    hint: str = ""  # for the card, in place of what was typed


def keyed_page(rows: Sequence[Row], actions: Sequence[Action], title: str, cells: int) -> Page:
    """Keys that do not fit in the bar stand above it, if there is room."""
    keys = [f"[{action.key.title()}] {action.label}" for action in actions if action.in_bar]
    spare: list[str] = []
    while len("  ".join(keys)) > cells - 2:
        spare.insert(0, keys.pop())
    # Abandoning is rare and costly, so it is tapped on the screen and gets no large button.
    buttons = [kit.Button(each.label, each.key) for each in actions if each.word != "abandon"]
    # While they are wrapped, underscores hold each key and its label together.
    lines = textwrap.wrap("  ".join(key.replace(" ", "_") for key in spare), cells - 2)
    if 0 < len(lines) <= kit.HEIGHT - len(rows):
        gap = [b""] * (kit.HEIGHT - len(rows) - len(lines))
        rows = [*rows, *gap, *(kit.marked(" " + line.replace("_", " ")) for line in lines)]
    return Page(rows, "  ".join(keys), title, buttons=buttons)


def page(picture: Sequence[Row], panel: Panel, cells: int) -> Page:
    """The picture with the panel under it. A wide picture has 18 rows, and a narrow one 13."""
    wide, card, field = cells == WIDTH, panel.card, panel.field
    clock = _clock_row(*panel.clock) if panel.clock else b""
    aside = (clock or panel.aside) if wide else b""
    status = wrapped(panel.notice, YELLOW, cells) or [kit.spread(panel.status, aside, cells)]
    rows = [*picture[: len(picture) + 1 - len(status)], *status]
    top, cursor = len(rows), None
    if card:
        rows += question_rows(card.text, panel.revealed, cells)
    else:
        rows += [*panel.lines, *wrapped(panel.footnote, GREY, cells)]
    if card and panel.revealed:
        rows += _answer_rows(card, cells)
    elif card and field:
        prompt = _prompt(card, wide)
        room = cells - kit.width(prompt) - 1
        cursor = kit.width(prompt) + field.column(room), len(rows)
        rows.append(prompt + field.draw(room))
    if wide:
        rows, spoilers = _with_news_in_the_sky(rows, top, panel)
    else:
        rows, spoilers = _with_news_below(rows, top, panel, clock)
    drawn = keyed_page(rows[: kit.HEIGHT], panel.actions, panel.title, cells)
    drawn.cursor = cursor
    if card or panel.footnote:
        drawn.spoiler, drawn.spoiler_areas = SPOILER, spoilers
    return drawn


def _with_news_in_the_sky(rows: list[Row], top: int, panel: Panel) -> tuple[list[Row], list[_Area]]:
    """A wide page's rows, and the areas to hide from watchers. The question is at row `top`."""
    remark, spoilers = _remark_on_card(panel), [_area_below(top, rows, WIDTH)]
    if panel.hint and not kit.plain(rows[top + 1]).strip():  # the question has left a line spare
        rows[top + 1], remark = ink(f" {panel.hint}"[:WIDTH], YELLOW), ""
    if words := panel.news or remark:
        news = ink(words, YELLOW | kit.on(kit.BLUE))[: 2 * _NEWS_CELLS]
        rows = kit.overlay(rows, _NEWS_X, _NEWS_Y, [news])
    if remark:
        spoilers.append((_NEWS_X, _NEWS_Y, _NEWS_CELLS, 1))
    return rows, spoilers


def _with_news_below(
    rows: list[Row], top: int, panel: Panel, clock: Row
) -> tuple[list[Row], list[_Area]]:
    """The same for a narrow page, whose clock and aside need rows of their own."""
    remark, spoiler = _remark_on_card(panel), _area_below(top, rows, NARROW)
    if clock:
        rows.append(kit.centre(clock, NARROW))
    rows += wrapped(panel.news or remark, YELLOW, NARROW)
    if remark:
        spoiler = _area_below(top, rows, NARROW)
    if panel.aside:
        rows.append(kit.spread(b"", panel.aside, NARROW))
    return rows, [spoiler]


def _remark_on_card(panel: Panel) -> str:
    """The hint, or what was typed. It gives way to news."""
    return (panel.hint or said(panel.card)) if panel.card and not panel.news else ""


def _area_below(top: int, rows: Sequence[Row], cells: int) -> _Area:
    return 0, top, cells, min(len(rows), kit.HEIGHT) - top


def said(card: Card) -> str:
    return f"{card.player}: {card.typed}" if card.typed else ""


def wrapped(text: str, colour: int, cells: int) -> list[Row]:
    return [ink(f" {line}", colour) for line in textwrap.wrap(kit.showable(text), cells - 2)]


def _prompt(card: Card, wide: bool) -> Row:
    if card.typed:
        return ink(" Close! A bit more? " if wide else " More? ", LIGHT_GREEN)
    return ink(" Your answer " if wide else " ► ", YELLOW)


def _clock_row(seconds: int, limit: int) -> Row:
    colour = LIGHT_RED if seconds <= 5 else LIGHT_GREEN
    cells = min(10, ceil(10 * seconds / limit))
    return ink("■" * cells, colour) + ink("·" * (10 - cells)) + ink(f"{seconds:4}s ", colour)


def question_rows(text: str, answered: bool, cells: int) -> tuple[Row, ...]:
    text, line = kit.showable(text) or BLANK_QUESTION, cells - 2
    fewest, most = (2, 2) if cells == WIDTH else (3, 5)
    lines = textwrap.wrap(text, line)
    if len(lines) > most:
        lines = [text[at : at + line] for at in range(0, len(text), line)][:most]
    lines += [""] * (fewest - len(lines))
    return tuple(ink(f" {each}", GREY if answered else WHITE) for each in lines)


def _answer_rows(card: Card, cells: int) -> list[Row]:
    marks = {"": ("", YELLOW), "right": (" √", LIGHT_GREEN)}
    mark, colour = marks.get(card.verdict, (" x", LIGHT_RED))
    verdict, answer = f"{mark} {VERDICTS[card.verdict]} ", "".join(card.answers[:1])
    row = ink(verdict, colour) + ink(answer, WHITE)
    if kit.width(row) <= cells or cells == WIDTH:
        return [pad(row, cells)]
    return [ink(verdict, colour), *wrapped(answer, WHITE, cells)]
