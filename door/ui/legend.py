"""The keys that work now, in the key bar and, if it cannot hold them all, in rows above it."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from door import kit
from door.kit import Button, ink
from door.terminal.controls import ARROWS, Link
from door.ui.actions import Action
from door.ui.drawing import Area, Drawing, flowed

_GAP = "  "
_SHORT_MARKS = {("left", "right"): "[↔]", ("up", "down"): "[↕]"}
_MOVES = ("up", "down")


class Legend(Struct, frozen=True):
    foot: Drawing  # the rows above the bar
    bar: str
    bar_links: Sequence[Link]


class _Item(Struct, frozen=True):
    """One action, or a group of them under one label."""

    marks: str
    text: str  # the marks and the label
    keys: tuple[str, ...]

    def links(self, y: int, line: str) -> list[Link]:
        """A group's keys share its marks between them."""
        x, count = line.index(self.text), len(self.keys)
        if count == 1:
            return [Link(y, self.keys[0], x, len(self.text))]
        if self.keys[0].isdecimal():  # a range has only its ends to click on
            return [Link(y, self.keys[0], x, 2), Link(y, self.keys[-1], x + 3, 2)]
        edges = [x + len(self.marks) * place // count for place in range(count + 1)]
        return [Link(y, key, edges[n], edges[n + 1] - edges[n]) for n, key in enumerate(self.keys)]


def legend(actions: Sequence[Action], area: Area) -> Legend:
    """Fill the bar with as many of the first actions as fit, and the last, which goes back."""
    items, room = _items(actions, area, short_marks=not area.wide), area.cells - 2
    if len(_line(items)) > room and any(item.keys[:1] == ("enter",) for item in items):
        items = [item for item in items if item.keys != _MOVES]  # a list's arrow says as much
    if len(_line(items)) > room and area.wide:
        items = [item for item in _items(actions, area, short_marks=True) if item.keys != _MOVES]
    spilt: list[_Item] = []
    while len(_line(items)) > room and len(items) > 1:
        spilt.insert(0, items.pop(-2))
    marked = (kit.marked(item.text, kit.GREY, area.palette.highlight) for item in spilt)
    rows = flowed(marked, ink(_GAP), area.cells)
    links = [
        link
        for y, line in enumerate(map(kit.plain, rows))
        for item in spilt
        if item.text in line
        for link in item.links(y, line)
    ]
    bar = _line(items)
    bar_links = [link for item in items for link in item.links(kit.HEIGHT, f" {bar}")]
    return Legend(Drawing(rows, links), bar, bar_links)


def buttons(actions: Sequence[Action]) -> list[Button]:
    """Make a touch screen's buttons. Control keys get none, as a browser keeps those."""
    return [
        Button(ARROWS.get(action.key, action.label), action.key, repeats=action.key in ARROWS)
        for action in actions
        if not action.key.startswith("ctrl-")
    ]


def _items(actions: Sequence[Action], area: Area, short_marks: bool) -> list[_Item]:
    items = []
    for _, members in groupby(actions, lambda action: action.group or action.key):
        first, *others = group = list(members)
        keys = tuple(action.key for action in group)
        label = first.group or (first.label if area.wide else first.short or first.label)
        if others and first.key.isdecimal():
            marks = f"[{first.key}-{others[-1].key}]"
        elif keys in _SHORT_MARKS and short_marks:
            marks, label = _SHORT_MARKS[keys], "" if keys == _MOVES else label
        else:
            marks = " ".join(action.mark for action in group)
        items.append(_Item(marks, f"{marks} {label}".strip(), keys))
    return items


def _line(items: Sequence[_Item]) -> str:
    return _GAP.join(item.text for item in items)
