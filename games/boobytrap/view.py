"""The page at 79 columns."""

from msgspec.structs import replace

from door import kit
from games.boobytrap import panel, tiles, wording
from games.boobytrap.grid import COLUMNS, EVERY_SQUARE, FIRST_ROW, ROWS, squares
from games.boobytrap.marks import counted_by_cursor, marks_of
from games.boobytrap.sweep import Sweep

_FLAG_MODE_ON = kit.Button("Flag mode: on", "tab")
_FLAG_MODE_OFF = kit.Button("Flag mode: off", "tab")
_SOLUTION = kit.Button("Solution", "s")
_QUIT = kit.Button("Quit", "q")


def buttons(sweep: Sweep) -> list[kit.Button]:
    offered = []
    if sweep.has_flags:
        offered.append(_FLAG_MODE_ON if sweep.flag_mode else _FLAG_MODE_OFF)
    if sweep.offers_solution:
        offered.append(_SOLUTION)
    return [*offered, _QUIT]


class View:
    """Keeps the page that it last drew, because most events move only the cursor or the clock."""

    def __init__(self) -> None:
        self._page: kit.Page | None = None  # without its cursor
        self._field = [tiles.TOP_RULE, *[b""] * (2 * ROWS)]
        self._marks: tiles.Marks = ()
        self._look: tiles.Tiles | None = None

    def forget(self) -> None:
        """Call this when anything but the cursor or the clock has changed."""
        self._page = None

    def move_clock(self, sweep: Sweep) -> None:
        if self._page and not sweep.walkthrough:
            self._page.rows = panel.with_clock(self._page.rows, sweep)

    def page(self, sweep: Sweep) -> kit.Page:
        if self._page is None:
            self._update_field(sweep)
            self._page = _page(sweep, self._field)
        rows = list(self._page.rows)
        if not (sweep.outcome or sweep.walkthrough):
            tiles.bracket(rows, sweep.cursor, tiles.CURSOR)
            if counted := counted_by_cursor(sweep):
                for square in squares(counted):
                    tiles.bracket(rows, square, tiles.POINTERS)
        return replace(self._page, rows=rows)

    def _update_field(self, sweep: Sweep) -> None:
        """Draw again each row of squares in which something has changed."""
        marks = marks_of(sweep)
        look = tiles.tiles(sweep.remembered.squares, sweep.remembered.numbers)
        changed = _changed_squares(self._marks, marks) if look is self._look else EVERY_SQUARE
        self._marks, self._look = marks, look
        for row in range(ROWS):
            if changed >> row * COLUMNS & FIRST_ROW:
                drawn = tiles.row_of(sweep.field, look, marks, row)
                self._field[2 * row + 1 : 2 * row + 3] = tiles.framed(row == ROWS - 1, *drawn)


def _changed_squares(before: tiles.Marks, after: tiles.Marks) -> int:
    """The squares that have gained or lost a mark."""
    if [name for _, name in before] != [name for _, name in after]:
        return EVERY_SQUARE
    changed = 0
    for (old, _), (new, _) in zip(before, after, strict=True):
        changed |= old ^ new
    return changed


def _page(sweep: Sweep, field: list[kit.Row]) -> kit.Page:
    title = wording.title(sweep)
    if sweep.walkthrough:
        return kit.Page([*field, *panel.explanation(sweep)], kit.Walkthrough.KEYS, title)
    if sweep.outcome:
        keys = [f"[{key}] {name}" for key, name, _ in wording.choices_after(sweep)]
        keys.insert(-1, "[F] Feedback")
        return kit.Page([*field, *panel.result(sweep)], "  ".join(keys), title)
    rows = panel.with_clock([*field, *panel.gauges(sweep)], sweep)
    if sweep.question:
        return kit.Page(rows, wording.ANSWERS, title, mouse=True)
    keys = ["[Arrows] Move", "[Space] Clear"]
    if sweep.has_flags:
        keys.append("[M] Flag")
    keys += ["[S] Solution" if sweep.offers_solution else "[F] Feedback", "[Q] Quit"]
    touch, listed = buttons(sweep), wording.key_help(sweep)
    return kit.Page(rows, "  ".join(keys), title, mouse=True, buttons=touch, key_help=listed)
