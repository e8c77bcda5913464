"""Times every action of every lobby screen, which the tests' walker finds by trying them all."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from contextvars import ContextVar
from pathlib import Path
from statistics import median
from unittest.mock import AsyncMock, patch

from benchmarks.everything import boards, history
from benchmarks.everything.history import FROM_A_BOARD, GAMES, RUN
from benchmarks.everything.rarer_screens import TOUR, menu_and_tour
from door.base.visit import Visit
from door.descent.game import DESCENT
from door.serve.server import Server
from door.ui import Action, Screen
from door.ui.showing import Showing
from tests.ui.walker import Walker, name_of

ROUNDS = 16
# In steps, for each board in alternate rounds. Of two walkers at the same screen at the same time,
# the second would find the caches warm.
_HEAD_START = 200
VISITS = {
    "a regular": Visit(handle="Caller1"),
    "a board's caller": Visit(vouched=FROM_A_BOARD, game=GAMES[0]),
    "the heavy player": Visit(handle="Caller0"),  # who is the sysop, and may rename the others
    "a stranger": Visit(),
}

Step = tuple[str, str]  # a kind of screen, and the caller and action that led to one
Times = dict[Step, list[float]]

_walker: ContextVar[Walker] = ContextVar("walker")  # each call's task inherits its own


class _Stopwatch(Walker):
    """It says no to every question, and leaves its line as fast as it is.

    It holds `turn` from each action until the next screen has been painted. So the boards' walkers
    take one step each in turn, and whatever else the machine is doing slows both alike.
    """

    def __init__(self, caller: str, times: Times, turn: asyncio.Lock) -> None:
        super().__init__("wide")
        self._caller, self._times, self._turn = caller, times, turn
        self._way_in, self._began = "Arriving", time.process_time()

    async def next_action(self, showing: Showing) -> Action | None:
        showing.show()
        seconds = time.process_time() - self._began
        screen = " ".join(name_of(showing.screen).split())
        way = f"{self._caller}, from {self._way_in}, to {screen}"
        if showing.screen.title != TOUR:
            self._times[_kind_of(showing.screen), way].append(seconds)
        await _pass(self._turn)
        self._way_in, self._began = "Arriving", time.process_time()  # if the walker hangs up
        if action := await super().next_action(showing):
            self._way_in = f"{screen}, {action.label or re.sub('[0-9]+', '', action.key)}"
        self._began = time.process_time()
        return action

    def choices(self, showing: Showing) -> list[str]:
        keys = [] if showing.screen.title == "Line speed" else super().choices(showing)
        keys = [key for key in keys if not (showing.screen.dialog and key == "y")]
        name = name_of(showing.screen)
        # Untried ones first, or a key that turns a screen into another would hide those after it.
        return sorted(keys, key=lambda key: (name, key) in self.taken)

    async def check(self, showing: Showing) -> None:
        """That is the tests' work."""


def _kind_of(screen: Screen) -> str:
    """The same for every game's."""
    if screen.dialog:
        return "Dialogs"
    title = screen.title.split(":")[0]
    if title.startswith("Watching"):
        return "Watching"
    if screen.game is DESCENT:
        return f"The Descent: {title or 'its page'}"
    return title or ("A game's page" if screen.game else "Arriving and leaving")


async def time_screens(both: Sequence[Path]) -> list[dict[Step, float]]:
    """For each board, the median time from an action until the next screen has been painted."""
    times: list[Times] = [defaultdict(list) for _ in both]
    turn = asyncio.Lock()
    with (
        patch("door.serve.server.after_commit"),
        patch("door.calls.runner.run_game", AsyncMock(return_value=False)),
        patch("door.replays.runs.from_journal", AsyncMock(return_value=RUN)),
        patch("door.node.menu", menu_and_tour),
        patch("door.node._GOODBYE_SECONDS", 0),
        patch.object(Showing, "next_action", _hand_to_the_walker),
    ):
        for number in range(ROUNDS):
            delays = (0, _HEAD_START) if number % 2 else (_HEAD_START, 0)
            walks = zip(both, times, delays, strict=True)
            await asyncio.gather(*(_walk(*each, turn) for each in walks))
    return [
        {step: median(taken) for step, taken in of_board.items() if len(taken) >= ROUNDS}
        for of_board in times
    ]


async def _walk(board: Path, times: Times, delay: int, turn: asyncio.Lock) -> None:
    async with turn:
        with boards.copy_of(board) as folder, closing(boards.open_store(folder)) as store:
            store.write(history.put_callers_on)
            server = Server(store, for_doors=False)
            await server.start()
            for _ in range(delay):
                await _pass(turn)
            for caller, visit in VISITS.items():
                _walker.set(walker := _Stopwatch(caller, times, turn))
                await walker.call(server, visit)
            await server.stop()


async def _pass(turn: asyncio.Lock) -> None:
    turn.release()
    await turn.acquire()  # the other walker has been waiting, and so goes first


async def _hand_to_the_walker(showing: Showing) -> Action | None:
    return await _walker.get().next_action(showing)
