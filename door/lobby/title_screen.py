"""Screens that stand under the title's picture."""

from collections.abc import Sequence

from door import kit, ui
from door.base.clock import SECOND
from door.calls.call import Call
from door.lobby.title import own_title, title_rows
from door.settings import Settings

_LONGEST_LOOK = 8 * SECOND


class _Picture(ui.Block, frozen=True):
    """As much of the title's picture as the blocks under it leave room for."""

    settings: Settings

    def draw(self, area: ui.Area) -> ui.Drawing:
        return ui.Drawing(
            ui.padded(title_rows(self.settings, area.cells)[: area.height], area.height)
        )

    @property
    def stretches(self) -> bool:
        return True


def title_screen(call: Call, foot: Sequence[ui.Block], actions: Sequence[ui.Action]) -> ui.Screen:
    settings = call.host.settings
    ice = call.console.display == "wide" and own_title(settings).ice
    return ui.Screen("", [_Picture(settings), *foot], actions, back="", private=True, ice=ice)


async def show_whole_title(call: Call, foot_rows: int) -> None:
    """Show a sysop's own picture alone for a while, if a foot of this height would cover its end.

    A letter or digit ends it and is kept, so a caller who knows the way need not wait.
    """
    console = call.console
    until = console.now() + _LONGEST_LOOK
    is_tall = len(own_title(call.host.settings).rows) > kit.HEIGHT - foot_rows
    while is_tall and console.display == "wide":
        ui.backdrop(call, title_screen(call, [], [ui.Action("enter", "Go on", ui.answer())]))
        if not (console.events or console.ending):
            await console.wait((until - console.now()) / SECOND)
        if console.events:
            event = console.events[0]
            if not isinstance(event, kit.Key) or event.name in ("enter", "esc", " "):
                console.events.popleft()
            return
        if console.ending or console.now() >= until:
            return
