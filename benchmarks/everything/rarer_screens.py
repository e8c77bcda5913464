"""The screens that follow a game, and a check that the walkers have missed no other."""

import ast
import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmarks.everything.history import GAMES, HEAVY
from door import lobby, ui
from door.base.clock import MINUTE
from door.base.endings import Fate
from door.calls.call import Call
from door.descent.awards import title_for
from door.descent.house_rivals import HOUSE_RIVALS
from door.lobby import unfinished
from door.lobby.descent import finds, outcome
from door.lobby.descent.days_end import days_end
from door.lobby.menu import menu
from door.store.journals.waiting import Unfinished
from door.store.plays.game_requests import Choice

TOUR = "Tour"  # the title of the benchmark's own screen, which is not timed
_CUT_OFF = Unfinished(
    journal="gone",
    game=GAMES[0],
    choice=Choice(),
    node=0,
    held=False,
    offered=True,
    overdue=False,
    time_left=MINUTE,
    waits_all_day=False,
    put_down=False,
    fate=Fate.SCORED,
)


async def menu_and_tour(call: Call) -> None:
    """The walkers play no game, so the heavy player is offered these screens after the lobby."""
    await menu(call)
    if call.player.id != HEAVY:
        return
    game, titles = call.host.games[GAMES[0]], [title_for(HOUSE_RIVALS[0])]

    async def after_a_room() -> None:
        await outcome.show_earning(call, await call.read(outcome.outcome_of, HEAVY, game, 0))

    actions = [
        ui.Action("r", "A room's end", after_a_room),
        ui.Action("f", "Finds", partial(finds.show_new, call, titles)),
        ui.Action("d", "The day's end", partial(days_end, call)),
        ui.Action("u", "Unfinished", partial(unfinished.ask_about, call, game, _CUT_OFF)),
    ]
    await ui.run(call, ui.Screen(TOUR, [], actions))


@contextmanager
def screens_not_made() -> Iterator[set[tuple[Path, int]]]:
    """Every file and line of the lobby that makes a screen. Each is struck off as it is run."""
    places = {
        (path, node.lineno)
        for path in Path(lobby.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "ui.Screen"
    }
    made = set()

    class NotedScreen(ui.Screen, frozen=True):
        def __post_init__(self) -> None:
            maker = inspect.currentframe().f_back
            made.add((maker.f_code.co_filename, maker.f_lineno))

    with patch.object(ui, "Screen", NotedScreen):
        yield places
    places -= {(Path(file), line) for file, line in made}
