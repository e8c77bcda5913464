"""Fits a screen's blocks into pages of one width."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from door import art, kit
from door.kit import Row
from door.terminal.frame import dimmed
from door.ui.blocks import Cellar, Gap
from door.ui.containers import Stack
from door.ui.drawing import Area, Block, Drawing, stacked
from door.ui.place import Place
from door.ui.screen import Screen

_DIALOG_CELLS = 60


def pages_of(place: Place, area: Area) -> list[Drawing]:
    """Lay a screen out on one page if any version of it fits, or else on as many as it takes."""
    screen = place.screen
    banner = Drawing([*art.banner(screen.banner, area.cells), b""] if screen.banner else ())
    under_banner = replace(area, height=area.height - len(banner.rows))
    can_turn = not (place.table or place.field)  # these need the keys that would turn pages
    is_too_long = sum(block.least_rows for block in screen.blocks) > under_banner.height
    if not (can_turn and is_too_long):
        for blocks in _ever_shorter(screen):
            body = Stack(blocks).draw(under_banner)
            if len(body.rows) <= under_banner.height:
                return [stacked([banner, body])]
        if not can_turn:
            return [Stack(blocks).draw(area)]
    return [stacked([banner, page]) for page in _paged(screen.blocks, under_banner)]


def _ever_shorter(screen: Screen) -> Iterator[list[Block]]:
    """The whole screen, then without one gap after another, and then without its ornaments."""
    blocks = list(screen.blocks)
    yield [*blocks, Cellar()] if screen.banner else blocks
    for place in reversed(range(len(blocks))):
        if blocks[place] == Gap():
            del blocks[place]
            yield blocks
    yield [block for block in blocks if not block.is_ornament]


def _paged(blocks: Sequence[Block], area: Area) -> list[Drawing]:
    pages: list[list[Drawing]] = [[]]
    used = 0
    for whole in Stack(blocks).pieces(area):
        for piece in _split(whole, area.height):
            if used + len(piece.rows) > area.height:
                pages.append([Drawing(piece.headings)])
                used = len(piece.headings)
            pages[-1].append(piece)
            used += len(piece.rows)
    return [page for page in map(stacked, pages) if any(page.rows)]


def _split(piece: Drawing, height: int) -> list[Drawing]:
    """Divide a piece that no page could hold into single rows."""
    if len(piece.rows) <= height:
        return [piece]
    return [
        Drawing([row], [replace(link, y=0) for link in piece.links if link.y == y])
        for y, row in enumerate(piece.rows)
    ]


def dialog_area(area: Area) -> Area:
    """The inside of a dialog's box."""
    cells = min(_DIALOG_CELLS, area.cells) - 4
    return replace(area, cells=cells, height=kit.HEIGHT - 2, margin=1 if area.wide else 0)


def in_a_dialog(drawing: Drawing, behind: Sequence[Row], area: Area) -> Drawing:
    """Put the drawing in a box, in the middle of the dimmed page."""
    cells = dialog_area(area).cells + 4
    gap = [b""] if len(drawing.rows) + 4 <= kit.HEIGHT else []
    box = kit.box([*gap, *drawing.rows, *gap], cells, area.palette.accent)
    x, y = (area.cells - cells) // 2, max(0, (kit.HEIGHT - len(box)) // 2)
    moved = drawing.moved(x + 2, y + 1 + len(gap))
    return replace(moved, rows=kit.overlay(dimmed(behind), x, y, box))
