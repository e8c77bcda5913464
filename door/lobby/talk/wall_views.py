"""Callers' lines as they are drawn: chalked on bricks, or in a list."""

from collections.abc import Sequence

from door import kit, ui
from door.kit import Row, ink, on
from door.lobby.wording import ago
from door.store.talk.hearing import Remark
from door.store.talk.last_callers import LastCall

_CHALKS = (kit.LIGHT_CYAN, kit.YELLOW, kit.LIGHT_GREEN, kit.PINK, kit.WHITE)
_READ_OUT = 5
_BRICK_CELLS = 8


def chalked(remark: Remark) -> Row:
    """Each writer keeps one chalk."""
    return ink(f"{remark.name}: ") + ink(remark.text, _CHALKS[remark.player % len(_CHALKS)])


def remark_table(now: int, remarks: Sequence[Remark]) -> ui.Table:
    entries = [
        ui.Entry([ago(now, remark.at), chalked(remark)], f"{remark.name}: {remark.text}")
        for remark in remarks
    ]
    return ui.Table((ui.Column(colour=kit.CYAN, cells=3), ui.Column(wraps=True)), entries)


def newest(remarks: Sequence[Remark], cells: int, height: int) -> list[tuple[Remark, list[Row]]]:
    """The newest remarks that fit whole, each with its rows, in the order that they were said."""
    found: list[tuple[Remark, list[Row]]] = []
    for remark in remarks:
        rows = ui.wrapped(chalked(remark), cells)
        if (height := height - len(rows)) < 0:
            break
        found.insert(0, (remark, rows))
    return found


class Bricks(ui.Block, frozen=True):
    lines: Sequence[Remark]  # the newest first
    empty: str

    def draw(self, area: ui.Area) -> ui.Drawing:
        rows = [_course(y, area.cells) for y in range(area.height)]
        scrawls = self._scrawls(area)
        used = sum(len(block) for _, block in scrawls)
        gap = 1 if used + len(scrawls) - 1 <= area.height - 2 else 0
        y = (area.height - used - gap * (len(scrawls) - 1)) // 2
        for x, block in scrawls:
            rows = kit.overlay(rows, x, y, block)
            y += len(block) + gap
        return ui.Drawing(rows)

    def _scrawls(self, area: ui.Area) -> list[tuple[int, list[Row]]]:
        """Each line's column and rows. The columns never quite align."""
        if not self.lines:
            row = ink(f" {self.empty} ", kit.WHITE)
            return [((area.cells - kit.width(row)) // 2, [row])]
        margin = 2 if area.wide else 1
        room, scrawls = area.cells - 2 * margin - 2, []
        for remark, rows in newest(self.lines, room, area.height - 2):
            longest = max(map(kit.width, rows))
            slack = min(room - longest, area.cells // 4)
            block = [ink(" ") + kit.pad(row, longest + 1) for row in rows]
            scrawls.append((margin + remark.id * 7 % (slack + 1), block))
        return scrawls

    def say(self) -> list[str]:
        latest = reversed(self.lines[:_READ_OUT])
        return [f"{each.name} wrote: {each.text}" for each in latest] or [self.empty]

    @property
    def stretches(self) -> bool:
        return True


def _course(y: int, cells: int) -> Row:
    """One row of bricks, a few of them worn. Every other row is set off by half a brick."""
    row = b""
    for number in range(cells // _BRICK_CELLS + 2):
        is_worn = (3 * y + 5 * number) % 7 == 0
        row += ink("_______▐", kit.BLACK | on(kit.BROWN if is_worn else kit.RED))
    return row[_BRICK_CELLS * (y % 2) :][: 2 * cells]


class LastCallers(ui.Block, frozen=True):
    """As many of their names as fit on one row."""

    now: int
    callers: Sequence[LastCall]

    def draw(self, area: ui.Area) -> ui.Drawing:
        names = [
            ink(caller.name, kit.WHITE) + ink(f" {ago(self.now, caller.at)}", kit.CYAN)
            for caller in self.callers
        ]
        while len(names) > 1 and kit.width(ink("   ").join(names)) > area.cells - 4:
            names.pop()
        return ui.Box("Last callers", [ui.Text(ink("   ").join(names))]).draw(area)

    def say(self) -> list[str]:
        return [f"Last callers: {', '.join(caller.name for caller in self.callers[:_READ_OUT])}."]
