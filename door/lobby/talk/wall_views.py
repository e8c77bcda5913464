"""The wall in each display, and its corner of the lobby."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from door import kit
from door.calls.screens import Screen, fitted, spoken
from door.kit import Narration, Page, Row, ink, on
from door.lobby.art import banner
from door.lobby.layout import key_rows, narrow_page
from door.lobby.prompts import ago, news_rows
from door.settings import Settings
from door.store.talk.hearing import Remark
from door.store.talk.last_callers import LastCall
from door.terminal.frame import PALETTE

KEY = "l"
LABEL, CALLERS_LABEL = "[L] Wall", "[L] Last callers"

_CHALKS = (kit.LIGHT_CYAN, kit.YELLOW, kit.LIGHT_GREEN, kit.PINK, kit.WHITE)
_BARE = "The wall is bare. Be the first!"
_DOWN = "The sysop has taken the wall down."
_READ_OUT = 5


class Wall(Struct, frozen=True):
    now: int
    lines: list[Remark]  # the newest first
    callers: list[LastCall]
    is_up: bool
    has_talk: bool


def label_for(settings: Settings) -> str:
    return LABEL if settings.talk.has_wall else CALLERS_LABEL


def keys_of(wall: Wall) -> list[str]:
    keys = ["[W] Write"] * wall.is_up + ["[A] All lines"] * bool(wall.lines) + ["[C] Callers"]
    return keys + ["[P] Pages", "[M] Mute"] * wall.has_talk


def screen(wall: Wall) -> Screen:
    return fitted(lambda cells: _page(wall, cells), lambda: _plain(wall))


def rows_of(remark: Remark, cells: int) -> list[Row]:
    """Each writer keeps one chalk."""
    chalk = _CHALKS[remark.player % len(_CHALKS)]
    rows = news_rows(f"{remark.name}:", remark.text, cells)
    return [kit.recolour(row, {kit.GREY: chalk, kit.WHITE: kit.GREY}) for row in rows]


def newest_rows(lines: Sequence[Remark], cells: int, height: int) -> list[Row]:
    """As many whole lines as fit, the newest last."""
    rows: list[Row] = []
    for remark in lines:
        if len(more := rows_of(remark, cells)) + len(rows) > height and rows:
            break
        rows = [*more, *rows]
    return rows[:height]


def _page(wall: Wall, cells: int) -> Page:
    wide, keys = cells == kit.WIDTH, keys_of(wall)
    foot = _callers(wall, cells)
    top = banner("The wall", cells)
    height = kit.HEIGHT - len(top) - len(foot) - (0 if wide else len(key_rows(keys, PALETTE)))
    bricks = list(_bricks(cells, height))
    for y, x, row in _scrawls(wall, cells, height):
        bricks = kit.overlay(bricks, x, y, [row])
    if wide:
        return Page([*top, *bricks, *foot], "  ".join([*keys, "[Q] Back"]), "Wall")
    return narrow_page([*top, *bricks, *foot], keys, "[Q] Back", PALETTE, "Wall")


def _scrawls(wall: Wall, cells: int, height: int) -> list[tuple[int, int, Row]]:
    """Row, column and writing. The lines stand apart while there is room, and never quite align."""
    if not wall.lines:
        row = ink(f" {_BARE if wall.is_up else _DOWN} ", kit.WHITE)
        return [(height // 2, (cells - kit.width(row)) // 2, row)]
    margin = 2 if cells == kit.WIDTH else 1
    pieces: list[tuple[int, list[Row]]] = []
    for remark in wall.lines:
        rows = rows_of(remark, cells - 2 * margin - 2)
        if sum(len(each) for _, each in pieces) + len(rows) > height - 2:
            break
        longest = max(map(kit.width, rows))
        slack = min(cells - 2 * margin - 2 - longest, cells // 4)
        block = [ink(" ") + kit.pad(row, longest + 1) for row in rows]
        pieces.insert(0, (margin + remark.id * 7 % (slack + 1), block))
    used = sum(len(block) for _, block in pieces)
    gap = int(used + len(pieces) - 1 <= height - 2)
    y, placed = (height - used - gap * (len(pieces) - 1)) // 2, []
    for x, block in pieces:
        placed += [(y + down, x, row) for down, row in enumerate(block)]
        y += len(block) + gap
    return placed


@cache
def _bricks(cells: int, height: int) -> tuple[Row, ...]:
    def brick(y: int, number: int) -> Row:
        worn = (3 * y + 5 * number) % 7 == 0
        face = ink("_" * 7, kit.BLACK | on(kit.BROWN if worn else kit.RED))
        return face + ink("▐", kit.BLACK | on(kit.BROWN if worn else kit.RED))

    courses = (b"".join(brick(y, n) for n in range(cells // 8 + 2)) for y in range(height))
    return tuple(row[8 * (y % 2) :][: 2 * cells] for y, row in enumerate(courses))


def _callers(wall: Wall, cells: int) -> list[Row]:
    rows = [b""]
    for call in wall.callers:
        piece = ink(call.name, kit.WHITE) + ink(f" {ago(wall.now, call.at)}", kit.CYAN)
        longer = rows[-1] + ink("   " * bool(rows[-1])) + piece
        if kit.width(longer) <= cells - 4 or not rows[-1]:
            rows[-1] = longer
        else:
            break
    return kit.box(rows, cells, kit.BLUE, "Last callers")


def _plain(wall: Wall) -> Narration:
    lines = [f"{each.name} wrote: {each.text}" for each in reversed(wall.lines[:_READ_OUT])]
    names = ", ".join(call.name for call in wall.callers[:_READ_OUT])
    said = [*(lines or [_BARE if wall.is_up else _DOWN]), f"Last callers: {names}."]
    return spoken("Wall", said, "  ".join([*keys_of(wall), "[Q] Back"]))
