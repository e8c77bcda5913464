"""A level's screen at both widths: the score, the map, and a line or three of words."""

import textwrap
from collections.abc import Sequence

from msgspec import Struct

from door import kit
from door.kit import Button, Page, Row, ink, on
from games.trapped import art, tiles
from games.trapped.content import Stage
from games.trapped.controls import Controls

_SUCCESS = kit.WHITE | on(kit.GREEN)
_NARROW_FOOT_ROWS = 3


class KeyBar(Struct, frozen=True):
    """The keys that work now, as each display offers them."""

    wide: str
    narrow: str = ""  # if the wide ones do not fit
    buttons: Sequence[Button] = ()


_ARROWS = (Button("«", "left", repeats=True), Button("»", "right", repeats=True))
MOVE_BUTTONS = (
    *_ARROWS,
    Button("Climb", "up"),
    Button("Lift", "down"),
    Button("Act", " "),
    Button("Turn", "home"),
    Button("Ladder ▲", "w"),
    Button("Ladder ▼", "s"),
    Button("Undo", "u", repeats=True),
    Button("Look", "v"),
)
MOVE_KEYS = "[↔] Walk [▲] Climb [▼] Lift [Space] Act [W/S] Ladder [A/D] Turn"
LOOKING = KeyBar(
    "[↔] Look and turn  [↕] Look  [V] Back to walking",
    "[↔↕] Look  [V] Back to walking",
    (*_ARROWS, Button("▲", "up"), Button("▼", "down"), Button("Walk", "v")),
)
_WALKING = KeyBar(
    f"{MOVE_KEYS} [M] Menu",
    "[U] Undo [H] Hint [V] Look [M] Menu",
    (*MOVE_BUTTONS, Button("Hint", "h"), Button("Menu", "m")),
)
_DEAD = KeyBar("[U] Undo  [R] Restart  [M] Menu  [Q] Main menu", "[U] Undo  [R] Restart  [M] Menu")
_SOLVED = KeyBar(
    "[Enter] Go on  [R] Play it again  [M] Menu  [Q] Main menu",
    "[Enter] Go on  [R] Again  [M] Menu",
)


def classic_page(
    controls: Controls, stage: Stage, best: int | None, hinted: bool, narrow: bool
) -> Page:
    position = controls.attempt.position
    bar = _DEAD if position.dead else LOOKING if controls.looking else _WALKING
    score = "Hinted" if hinted else f"Best {best}" if best else ""
    aids = "[H] Hint [V] Look [U] Undo [R] Restart [?] Keys"
    page = level_page(controls, _SOLVED if position.escaped else bar, score, aids, narrow)
    page.title, page.spoiler = f"{stage.heading}: {stage.level.name}", stage.level.key
    # A hint or a refusal tells of the map, so the words go with it until the level is over.
    height = kit.HEIGHT - 1
    if position.escaped or not controls.note:
        height -= _NARROW_FOOT_ROWS if narrow else 1
    page.spoiler_areas = ((0, 1, art.cells(narrow), height),)
    return page


def level_page(
    controls: Controls, bar: KeyBar, score: str, aids: str, narrow: bool, legend: Sequence[Row] = ()
) -> Page:
    """The page of any level. A `legend` is two rows, which are taken from the map's height."""
    attempt, level = controls.attempt, controls.level
    position = attempt.position
    status = (
        ink(" Moves ")
        + ink(f"{len(attempt.moves):<5}", kit.WHITE)
        + ink(f"Par {level.par:<5}{score}")
    )
    corner = b"" if narrow else kit.marked(f"{aids}  ")
    if controls.looking:
        corner = ink(" LOOKING ", kit.BLACK | on(kit.GREY)) + kit.blank(1 if narrow else 2)
    words, colour = (controls.note, kit.YELLOW) if controls.note else (level.hint, kit.LIGHT_CYAN)
    if position.dead:
        words, colour = controls.note or "Spikes! Undo the move, or restart.", art.ALARM
    elif position.escaped:
        colour = _SUCCESS
    top = kit.spread(status, corner, art.cells(narrow))
    rows = [
        top,
        *_map(controls, narrow, trimmed=bool(legend)),
        *legend,
        *_foot(words, colour, narrow),
    ]
    return Page(rows, bar.narrow if narrow and bar.narrow else bar.wide, buttons=bar.buttons)


def _map(controls: Controls, narrow: bool, trimmed: bool) -> list[Row]:
    """The part of the map that is in sight, with a mark on each side that has more beyond it."""
    position = controls.attempt.position
    view = controls.attempt.narrow if narrow else controls.attempt.wide
    across, down = view.across, view.down
    west = ink("«" if across.start > 0 else " ", kit.YELLOW)
    east = ink("»" if across.stop < position.width else " ", kit.YELLOW)
    rows = tiles.draw_map(position, across, down, controls.blast, narrow)
    rows = [west + row + east for row in (rows[1:-1] if trimmed else rows)]
    if down.start > 0:
        rows[0] += ink("▲", kit.YELLOW)
    if down.stop < position.height:
        rows[-1] += ink("▼", kit.YELLOW)
    return rows


def _foot(words: str, colour: int, narrow: bool) -> tuple[Row, ...]:
    cells = art.cells(narrow)
    lines = textwrap.wrap(words, cells - 2)[: _NARROW_FOOT_ROWS if narrow else 1]
    return tuple(kit.centre(ink(f" {line} ", colour), cells) for line in lines or [""])
