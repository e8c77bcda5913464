"""A play's page. What was last drawn is kept here, apart from the game, to make a move cheap."""

from functools import cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from door import kit
from games.boobytrap import panel, tiles, wording
from games.boobytrap.grid import COLUMNS, FIRST_ROW, ROWS
from games.boobytrap.marks import marks_of

if TYPE_CHECKING:
    from games.boobytrap.play import BoobyTrap

_KEYS = "[1-9] Move  [Space] Clear  [M] Flag  [T] [N] Colours  [F] Feedback  [Q] Quit"
_PRACTICE_KEYS = "[1-9] Move  [Space] Clear  [M] Flag  [T] [N] Colours  [S] Solution  [Q] Quit"
_FIELD_HEIGHT = 2 * ROWS + 1


@cache
def buttons(flag_mode: bool, practice: bool) -> tuple[kit.Button, ...]:
    return (
        kit.Button("Flag mode: on" if flag_mode else "Flag mode: off", "tab"),
        *[kit.Button("Solution", "s")] * practice,
        kit.Button("Quit", "q"),
    )


class View:
    __slots__ = ("_changes", "_field", "_page", "_panel", "_rows")

    def __init__(self) -> None:
        self._rows = [tiles.TOP_RULE, *[b""] * (kit.HEIGHT - 1)]
        self._field: tuple[int, int, object] = (0, 0, None)
        self._panel: object = None
        self._changes = -1

    def page(self, play: "BoobyTrap") -> kit.Page:
        if play.changes != self._changes:
            self._changes, self._page = play.changes, self._without_cursor(play)
        rows = self._rows.copy() if play.outcome else tiles.with_cursor(self._rows, play.cursor)
        return replace(self._page, rows=rows)

    def _without_cursor(self, play: "BoobyTrap") -> kit.Page:
        field, remembered = play.field, play.remembered
        style = remembered.squares, remembered.numbers, play.outcome, play.known, play.celebration
        drawn = field.cleared, field.flags, style
        if drawn != self._field:
            cleared, flags, old_style = self._field
            changed = cleared ^ field.cleared | flags ^ field.flags
            self._draw_field(play, changed if style == old_style else -1)
            self._field, self._panel = drawn, None
        gauges = play.elapsed // 1000, play.notice, play.question, play.flag_mode
        if gauges != self._panel:
            self._panel = gauges
            self._rows[_FIELD_HEIGHT:] = panel.result(play) if play.outcome else panel.gauges(play)
        title = wording.title(play)
        if play.outcome:
            keys = [f"[{key}] {name}" for key, name, _ in wording.choices_after(play)]
            keys.insert(-1, "[F] Feedback")
            return kit.Page(self._rows, "  ".join(keys), title)
        if play.question:
            return kit.Page(self._rows, wording.ANSWERS, title, mouse=True)
        practice = play.mode == "practice"
        touch = buttons(play.flag_mode, practice)
        return kit.Page(
            self._rows, _PRACTICE_KEYS if practice else _KEYS, title, mouse=True, buttons=touch
        )

    def _draw_field(self, play: "BoobyTrap", changed: int) -> None:
        look, marks = tiles.tiles(play.remembered.squares, play.remembered.numbers), marks_of(play)
        for row in range(ROWS):
            if changed >> row * COLUMNS & FIRST_ROW:
                drawn = tiles.row_of(play.field, look, marks, row)
                self._rows[2 * row + 1 : 2 * row + 3] = tiles.framed(row == ROWS - 1, *drawn)
