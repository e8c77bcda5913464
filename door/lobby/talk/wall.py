"""The wall of one-liners, with the last callers under it."""

from functools import partial

from door import kit, ui
from door.base.errors import Refused
from door.calls.call import Call
from door.kit import TextField
from door.lobby.long_lists import Part, run_in_parts
from door.lobby.talk.muting import muting
from door.lobby.talk.pages import pages
from door.lobby.talk.wall_views import Bricks, LastCallers, remark_table
from door.lobby.wording import ago
from door.store.talk import hearing, last_callers, saying

_REFRESH_SECONDS = 5
_LINES = 16  # on one screen
_CALLERS_IN_A_ROW, _CALLERS_LISTED = 10, 30
_CALLER_COLUMNS = (
    ui.Column(colour=kit.CYAN, cells=5),
    ui.Column(colour=kit.WHITE, cells=43),
    ui.Column(if_tight="drop"),
)


def wall_action(call: Call) -> ui.Action:
    label = "Wall" if call.host.settings.talk.has_wall else "Last callers"
    return ui.Action("l", label, partial(wall, call))


async def wall(call: Call) -> None:
    async def look() -> ui.Screen:
        call.do("At the wall")
        talk, now = call.host.settings.talk, call.host.clock.now()
        lines = await call.read(hearing.wall, call.player.id, _LINES)
        callers = await call.read(last_callers.latest, _CALLERS_IN_A_ROW)
        actions = []
        if talk.has_wall:
            actions.append(ui.Action("w", "Write", partial(_write, call)))
        if lines:
            actions.append(ui.Action("a", "All lines", partial(_all_lines, call)))
        actions.append(ui.Action("c", "Callers", partial(_all_callers, call)))
        if talk.enabled:
            actions.append(ui.Action("p", "Pages", partial(pages, call)))
            actions.append(ui.Action("m", "Mute", partial(muting, call)))
        empty = "The wall is bare. Be the first!"
        blocks = [
            ui.Banner("The wall"),
            Bricks(lines, empty if talk.has_wall else "The sysop has taken the wall down."),
            LastCallers(now, callers),
        ]
        return ui.Screen("Wall", blocks, actions, refresh=_REFRESH_SECONDS)

    await ui.run(call, look)


async def _write(call: Call) -> None:
    if reason := await call.read(saying.why_not_now, call.player.id, hearing.WALL):
        raise Refused(reason)
    hint = "One line, which every caller will see."
    if line := await ui.ask(call, hint, "Line", TextField(saying.LINE_LIMIT)):
        await call.write(saying.on_the_wall, call.player.id, line)


async def _all_lines(call: Call) -> None:
    async def look(part: Part) -> ui.Screen:
        lines = await call.read(hearing.wall, call.player.id, part.to_read, part.skipped)
        table = remark_table(call.host.clock.now(), part.shown(lines))
        return ui.Screen("The wall", [table], part.actions(lines), banner="The wall")

    await run_in_parts(call, _LINES, look)


async def _all_callers(call: Call) -> None:
    entries = []
    for caller in await call.read(last_callers.latest, _CALLERS_LISTED):
        when = ago(call.host.clock.now(), caller.at)
        said = f"{caller.name}, just now." if when == "now" else f"{caller.name}, {when} ago."
        entries.append(ui.Entry([when, caller.name, caller.way], said))
    await ui.run(call, ui.Screen("Callers", [ui.Table(_CALLER_COLUMNS, entries)], banner="Callers"))
