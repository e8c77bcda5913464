"""Shows a page that has no narrow view on a narrow display, a part at a time."""

from collections.abc import Sequence

from door import kit
from door.calls.call import Call

_LEFT_EDGES = (0, (kit.WIDTH - kit.NARROW) // 2, kit.WIDTH - kit.NARROW)


class Porthole:
    def __init__(self, call: Call) -> None:
        self._console, self._turns = call.console, 0

    def press(self, key: str) -> None:
        self._turns += key in ("tab", "p")

    def keys(self, cells: int) -> str:
        """`cells` is the width that the page was drawn for."""
        return "[P] Pan" * (cells > self._console.cells)

    def rows(self, rows: Sequence[kit.Row], cells: int) -> Sequence[kit.Row]:
        across = self._console.cells
        left = _LEFT_EDGES[self._turns % len(_LEFT_EDGES)] * (cells > across)
        return [row[2 * left : 2 * (left + across)] for row in rows]
