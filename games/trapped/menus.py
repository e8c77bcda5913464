"""The screens around the levels, at both widths: two menus, the password and the list of levels."""

from collections.abc import Sequence

from door import kit
from door.kit import Button, Page, Row, ink
from games.trapped import art
from games.trapped.art import ALARM, PALETTE
from games.trapped.campaign import Campaign
from games.trapped.content import Stage

LIST_ROWS = 12
LIST_PAGE = 2 * LIST_ROWS
LOCKED = "is locked. Solve an open level, or enter its password."

_MENU_KEYS = "[↕] Choose  [Enter] Select  [Q] Back"
_MENU_BUTTONS = (
    Button("▲", "up", repeats=True),
    Button("▼", "down", repeats=True),
    Button("Select", "enter"),
    Button("Back", "q"),
)
_SIDEWAYS = (Button("«", "left", repeats=True), Button("»", "right", repeats=True))
_LIST_TOP, _PANEL_TOP = 2, 7


def main_menu(items: Sequence[str], chosen: int, campaign: Campaign, narrow: bool) -> Page:
    cells = art.cells(narrow)
    lines = [*_items(items, chosen, min(56, cells - 2)), b"", ink(score(campaign), kit.CYAN)]
    rows = [*art.picture(narrow), b"", *(kit.centre(line, cells) for line in lines)]
    return Page(rows, _MENU_KEYS, "Main menu", mouse=True, buttons=_MENU_BUTTONS)


def score(campaign: Campaign) -> str:
    bests = campaign.bests()
    moves = f" in {sum(bests):,} moves" if bests else ""
    return f"Solved {len(bests)} of {len(campaign.stages)}{moves}"


def level_menu(behind: Page, stage: Stage, items: Sequence[str], chosen: int, narrow: bool) -> Page:
    cells = 31 if narrow else 40
    password = ink("Password: ") + ink(stage.level.password, kit.YELLOW)
    lines = [kit.centre(password, cells - 4), b"", *_items(items, chosen, cells - 4)]
    panel = kit.box(lines, cells, PALETTE.accent, stage.heading)
    rows = kit.overlay(behind.rows, (art.cells(narrow) - cells) // 2, _PANEL_TOP, panel)
    return Page(rows, _MENU_KEYS, behind.title, private=True, mouse=True, buttons=_MENU_BUTTONS)


def item_at(click: kit.Click, in_level: bool) -> int:
    """The index that an item on the clicked row would have."""
    return click.y - (_PANEL_TOP + 3 if in_level else len(art.picture(click.narrow)) + 1)


def password_page(field: kit.TextField, narrow: bool) -> Page:
    cells, label = art.cells(narrow), ink("Password: ", kit.WHITE)
    margin = (cells - 16) // 2
    rows = [*art.picture(narrow), b"", b"", kit.blank(margin) + label + field.draw(6)]
    cursor = (margin + kit.width(label) + field.column(6), len(rows) - 1)
    advice = "A wrong password starts at level 1. What you have solved stays solved."
    rows += [b"", *kit.centred_lines(advice, kit.GREY, cells)]
    return Page(rows, "[Enter] Open the level  [Esc] Back", "Password", cursor, private=True)


def level_list(campaign: Campaign, chosen: int, narrow: bool) -> Page:
    stages, opened, cells = campaign.stages, campaign.open_levels(), art.cells(narrow)
    size = LIST_ROWS if narrow else LIST_PAGE
    first = chosen - chosen % size
    entries = [
        _entry(campaign, index, index in opened, index == chosen) if index < len(stages) else b""
        for index in range(first, first + size)
    ]
    heads = ink(f"{'':4}{'Level':25}{'Best':>4}{'Par':>5} ", kit.CYAN)
    if not narrow:
        heads += heads
        entries = [kit.pad(entries[at], 39) + entries[at + LIST_ROWS] for at in range(LIST_ROWS)]
    about = stages[chosen].heading + ("" if chosen in opened else f" {LOCKED}")
    legend = "√ solved  ♦ in par  ? with a hint"
    pages = (len(stages) - 1) // size + 1
    turning = f"Page {first // size + 1} of {pages}" if pages > 1 else ""
    rows = [
        kit.spread(b"", ink(turning + " ", kit.CYAN), cells),
        heads,
        *entries,
        b"",
        *[*kit.centred_lines(about, kit.WHITE, cells), b""][: 2 if narrow else 1],
        kit.centre(ink(legend, kit.CYAN), cells),
    ]
    rows += [b""] * (kit.HEIGHT - 4 - len(rows)) + art.frieze(narrow)
    buttons = (*_SIDEWAYS, *_MENU_BUTTONS)
    return Page(rows, "[↕↔] Choose  [Enter] Play  [Q] Back", "Levels", mouse=True, buttons=buttons)


def level_at(click: kit.Click, chosen: int) -> int:
    """The index that a level at this place in the list would have, or -1."""
    if not 0 <= click.y - _LIST_TOP < LIST_ROWS:
        return -1
    first = chosen - chosen % (LIST_ROWS if click.narrow else LIST_PAGE)
    if click.x >= kit.NARROW:
        first += LIST_ROWS
    return first + click.y - _LIST_TOP


def _entry(campaign: Campaign, index: int, is_open: bool, chosen: bool) -> Row:
    stage, best = campaign.stages[index], campaign.best(index)
    level = stage.level
    name = kit.showable(level.name)[:24] if is_open else "(locked)"
    mark = " " if best is None else "♦" if best <= level.par else "√"
    if campaign.saved.only_with_hints(level.key):
        mark = "?"
    colour = kit.LIGHT_GREEN if best else kit.WHITE if is_open else kit.DARK_GREY
    text = f"{'►' if chosen else ' '}{stage.number:2} {name:25}{best or '':>4}{level.par:5}{mark}"
    return ink(text, ALARM if chosen else colour)


def _items(items: Sequence[str], chosen: int, cells: int) -> list[Row]:
    return [
        kit.centre(ink(f"► {item}  ", ALARM), cells, ALARM)
        if index == chosen
        else kit.centre(ink(f"  {item}  "), cells)
        for index, item in enumerate(items)
    ]
