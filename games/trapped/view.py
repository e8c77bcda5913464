"""The screens: a level, the two menus, the password prompt and the list of levels."""

from collections.abc import Callable, Sequence

from door import kit
from door.kit import Page, Row, ink, on
from games.trapped import art, tiles
from games.trapped.attempt import VIEW_COLUMNS, VIEW_ROWS, Attempt
from games.trapped.content import Stage

PALETTE = kit.Palette(kit.BROWN, kit.YELLOW, kit.YELLOW)
LIST_ROWS = 12
LIST_PAGE = 2 * LIST_ROWS

_CHOSEN = kit.WHITE | on(kit.RED)
_PLAY_KEYS = "[↔] Walk [▲] Climb [▼] Lift [Space] Act [W/S] Ladder [A/D] Turn [M] Menu"
_LOOK_KEYS = "[↔] Look and turn  [↕] Look  [V] Back to walking  [M] Menu"
_DEAD_KEYS = "[U] Undo  [R] Restart  [M] Menu  [Q] Main menu"
_SOLVED_KEYS = "[Enter] Go on  [R] Play it again  [M] Menu  [Q] Main menu"
_MENU_KEYS = "[↕] Choose  [Enter] Select  [Q] Back"


def level_page(
    stage: Stage, attempt: Attempt, best: int | None, note: str, looking: bool, blast: int | None
) -> Page:
    position, level = attempt.position, stage.level
    across = range(attempt.left, attempt.left + VIEW_COLUMNS)
    down = range(attempt.top, attempt.top + VIEW_ROWS)
    board = tiles.draw_map(position, across, down, blast)
    west = ink("«" if across.start > 0 else " ", kit.YELLOW)
    east = ink("»" if across.stop < position.width else " ", kit.YELLOW)
    rows = [west + row + east for row in board]
    if down.start > 0:
        rows[0] += ink("▲", kit.YELLOW)
    if down.stop < position.height:
        rows[-1] += ink("▼", kit.YELLOW)

    keys = _LOOK_KEYS if looking else _PLAY_KEYS
    foot = ink(note, kit.YELLOW) if note else ink(level.hint, kit.LIGHT_CYAN)
    if position.dead:
        keys, foot = _DEAD_KEYS, ink(" Spikes! Undo the move, or restart. ", _CHOSEN)
    elif position.escaped:
        keys, foot = _SOLVED_KEYS, ink(f" {note} ", kit.WHITE | on(kit.GREEN))
    status = (
        ink(" Moves ")
        + ink(f"{len(attempt.moves):<5}", kit.WHITE)
        + ink(f"Par {level.par:<5}" + (f"Best {best}" if best else ""))
    )
    aids = kit.marked("[V] Look  [U] Undo  [R] Restart  ")
    if looking:
        aids = ink(" LOOKING ", kit.BLACK | on(kit.GREY)) + ink("  ")
    rows = [kit.spread(status, aids), *rows, kit.centre(foot)]
    return Page(rows, keys, f"{stage.heading}: {level.name}", spoiler=level.key)


def level_menu(behind: Page, stage: Stage, items: Sequence[str], chosen: int) -> Page:
    password = ink("Password: ") + ink(stage.level.password, kit.YELLOW)
    rows = [kit.centre(password, 36), b"", *_items(items, chosen, 36)]
    panel = kit.box(rows, 40, PALETTE.accent, stage.heading)
    return Page(kit.overlay(behind.rows, 19, 7, panel), _MENU_KEYS, behind.title, private=True)


def main_menu(items: Sequence[str], chosen: int, fewest: Sequence[int], levels: int) -> Page:
    score = f"Solved {len(fewest)} of {levels}" + (f" in {sum(fewest):,} moves" if fewest else "")
    rows = [*map(kit.centre, _items(items, chosen, 56)), b"", kit.centre(ink(score, kit.CYAN))]
    return Page([*art.title(), b"", *rows], _MENU_KEYS, "Main menu")


def password_page(field: kit.TextField) -> Page:
    prompt = kit.blank(31) + ink("Password: ", kit.WHITE) + field.draw(6)
    advice = "A wrong password starts at level 1. What you have solved stays solved."
    rows = [*art.title(), b"", b"", prompt, b"", kit.centre(ink(advice))]
    cursor = (41 + field.column(6), len(rows) - 3)
    return Page(rows, "[Enter] Open the level  [Esc] Back", "Password", cursor, private=True)


def level_list(
    stages: Sequence[Stage], chosen: int, fewest: dict[str, int], is_open: Callable[[Stage], bool]
) -> Page:
    first = chosen - chosen % LIST_PAGE
    entries = [
        _entry(stage, fewest.get(stage.level.key), is_open(stage), index == chosen)
        for index, stage in enumerate(stages[first : first + LIST_PAGE], first)
    ]
    entries += [b""] * LIST_PAGE
    heads = ink(f"{'':4}{'Level':25}{'Best':>4}{'Par':>5} ", kit.CYAN)
    columns = [kit.pad(entries[at], 39) + entries[at + LIST_ROWS] for at in range(LIST_ROWS)]
    stage = stages[chosen]
    about = stage.heading
    if not is_open(stage):
        about += " is locked. Solve the one before it, or enter its password."
    legend = "√ solved    ♦ solved in par or better"
    if len(stages) > LIST_PAGE:
        legend += f"    page {first // LIST_PAGE + 1} of {(len(stages) - 1) // LIST_PAGE + 1}"
    rows = [
        b"",
        heads + heads,
        *columns,
        b"",
        kit.centre(ink(about, kit.WHITE)),
        kit.centre(ink(legend, kit.CYAN)),
        b"",
        *art.frieze(),
    ]
    return Page(rows, "[↕↔] Choose  [Enter] Play  [Q] Back", "Levels")


def _entry(stage: Stage, best: int | None, is_open: bool, chosen: bool) -> Row:
    level = stage.level
    name = kit.showable(level.name)[:24] if is_open else "(locked)"
    mark = " " if best is None else "♦" if best <= level.par else "√"
    colour = kit.LIGHT_GREEN if best else kit.WHITE if is_open else kit.DARK_GREY
    text = f"{'►' if chosen else ' '}{stage.number:2} {name:25}{best or '':>4}{level.par:5}{mark}"
    return ink(text, _CHOSEN if chosen else colour)


def _items(items: Sequence[str], chosen: int, cells: int) -> list[Row]:
    return [
        kit.centre(ink(f"► {item}  ", _CHOSEN), cells, _CHOSEN)
        if index == chosen
        else kit.centre(ink(f"  {item}  "), cells)
        for index, item in enumerate(items)
    ]
