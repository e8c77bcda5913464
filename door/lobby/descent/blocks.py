"""Blocks that several of the Descent's screens use."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from door import kit, ui
from door.descent import art
from door.descent.game import DESCENT
from door.descent.rules import FEET_PER_LANTERN
from door.kit import Row
from door.store.descent.tries import Day


class UnderPicture(ui.Block, frozen=True):
    """Blocks under a picture, which has the rows that they leave."""

    picture: Callable[[int, int], Sequence[Row]]  # from its cells and its most rows
    blocks: Sequence[ui.Block]

    def draw(self, area: ui.Area) -> ui.Drawing:
        under = ui.Stack(self.blocks).draw(area)
        spare = max(0, area.height - len(under.rows))
        top = self.picture(area.cells, spare)[:spare]
        return replace(under.moved(0, len(top)), rows=[*top, *under.rows])

    def pieces(self, area: ui.Area) -> list[ui.Drawing]:
        return ui.Stack(self.blocks).pieces(area)

    def inner(self) -> Sequence[ui.Block]:
        return self.blocks


def lanterns_of(day: Day) -> ui.Art:
    lit, most = day.feet // FEET_PER_LANTERN, day.most_feet // FEET_PER_LANTERN
    return ui.Art(lambda cells: art.lantern_string(lit, most, cells), optional=True)


def one_moment(words: str, refresh: float | None = None) -> ui.Screen:
    """The screen that stands while a room is dealt."""
    unlit = ui.Art(lambda cells: art.lanterns(0, cells))
    blocks = [unlit, ui.Gap(), ui.Gap(), ui.Text(words, kit.WHITE, centred=True)]
    back = "Back" if refresh else ""
    return ui.Screen("One moment", blocks, game=DESCENT, back=back, refresh=refresh, hub=True)
