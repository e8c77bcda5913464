"""Blocks that arrange other blocks."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from door import kit
from door.ui.drawing import Area, Block, Drawing, combined, padded, stacked


class Stack(Block, frozen=True):
    """One under another."""

    blocks: Sequence[Block]

    def draw(self, area: Area) -> Drawing:
        area = replace(area, fill=False)
        drawings, spare = {}, area.height
        for place, block in enumerate(self.blocks):
            if not block.stretches:
                drawings[place] = block.draw(area)
                spare -= len(drawings[place].rows)
        for place, block in enumerate(self.blocks):
            if place not in drawings:
                drawings[place] = block.draw(replace(area, height=max(0, spare)))
                spare -= len(drawings[place].rows)
        return stacked(drawings[place] for place in sorted(drawings))

    def pieces(self, area: Area) -> list[Drawing]:
        return [piece for block in self.blocks for piece in block.pieces(area)]

    def inner(self) -> Sequence[Block]:
        return self.blocks


class Box(Block, frozen=True):
    """A border around some blocks."""

    title: str
    blocks: Sequence[Block]
    colour: int | None = None  # that of the frame, unless this says otherwise
    fills: bool = False  # it takes all the rows that are spare

    def draw(self, area: Area) -> Drawing:
        inside = replace(area, cells=area.cells - 4, height=area.height - 2, margin=0)
        drawing = Stack(self.blocks).draw(inside)
        rows = padded(drawing.rows, inside.height) if self.fills or area.fill else drawing.rows
        colour = (area.palette.bar or kit.GREY) if self.colour is None else self.colour
        return replace(drawing.moved(2, 1), rows=kit.box(rows, area.cells, colour, self.title))

    def inner(self) -> Sequence[Block]:
        return self.blocks

    @property
    def stretches(self) -> bool:
        return self.fills or super().stretches


class Columns(Block, frozen=True, dict=True):
    """Two blocks of one height, side by side. At 40 columns the left stands over the right."""

    left: Block
    right: Block
    left_cells: int
    indent: int = 0  # the cells to leave at each side

    @cached_property
    def _drawings(self) -> dict[Area, Drawing]:
        return {}

    def draw(self, area: Area) -> Drawing:
        """The drawing is kept for the caller's next move, unless it shows a choice or a field."""
        space = replace(area, chosen=0)
        if space in self._drawings:
            return self._drawings[space]
        drawing = self._side_by_side(area) if area.wide else Stack(self.inner()).draw(area)
        if drawing.entries is None and drawing.cursor is None:
            self._drawings[space] = drawing
        return drawing

    def _side_by_side(self, area: Area) -> Drawing:
        right_cells = area.cells - self.left_cells - 2 * self.indent
        sides = ((self.left, self.left_cells), (self.right, right_cells))
        height = area.height
        if not any(isinstance(side, Box) and side.fills for side in self.inner()):
            height = max(len(side.draw(replace(area, cells=cells)).rows) for side, cells in sides)
        left, right = (
            side.draw(replace(area, cells=cells, height=height, fill=True)) for side, cells in sides
        )
        rows = [
            kit.blank(self.indent) + kit.pad(one, self.left_cells) + other
            for one, other in zip(
                padded(left.rows, height), padded(right.rows, height), strict=True
            )
        ]
        parts = [left.moved(self.indent, 0), right.moved(self.indent + self.left_cells, 0)]
        return combined(rows, parts)

    def inner(self) -> Sequence[Block]:
        return (self.left, self.right)


class ByWidth(Block, frozen=True):
    """Other blocks for each width. Plain text says the wide ones."""

    wide: Sequence[Block] = ()
    narrow: Sequence[Block] = ()

    def draw(self, area: Area) -> Drawing:
        return Stack(self.wide if area.wide else self.narrow).draw(area)

    def pieces(self, area: Area) -> list[Drawing]:
        return Stack(self.wide if area.wide else self.narrow).pieces(area)

    def inner(self) -> Sequence[Block]:
        return self.wide

    @property
    def stretches(self) -> bool:
        return any(block.stretches for block in (*self.wide, *self.narrow))
