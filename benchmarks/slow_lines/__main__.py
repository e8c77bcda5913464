"""Calls through a relay that is held to 2,400 and 9,600 bit/s, and prints what the caller waits."""

import argparse
import asyncio
import itertools
import os
import pty
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks.slow_lines.relay import Relay
from benchmarks.slow_lines.watching import SlowCaller
from benchmarks.speed import stage
from tests.calls.callers import Caller
from tests.dropfiles.writers import door_sys
from tests.terminal.emulators import BbsTerminal, Xterm

WAYS = ("telnet", "thin", "whole")
TERMINALS = {"CP437": BbsTerminal, "UTF-8": Xterm}
HEADINGS = (
    "Bit/s", "Way in", "Terminal", "First screen's words", "Lobby words, median", "Slowest",
    "With the picture, median", "Typed ahead", "Cursor move", "Cursor move behind a picture",
    "Heartbreaker's step",
)  # fmt: skip
# Each key opens a screen, which shows these words.
_WALK = (
    ("s", "Scores"), ("q", "Lobby"), ("w", "Who"), ("q", "Lobby"), ("o", "Options"), ("q", "Lobby"),
    ("2", "Games left"), ("i", "Instructions"), ("q", "Games left"), ("q", "Lobby"),
    ("0", "Descent"), ("q", "Lobby"), ("5", "Games left"), ("q", "Lobby"), ("1", "Games left"),
)  # fmt: skip
_BRIDGE_ROW = 3
_SECONDS_APART = 4  # so that the calls do not all start their programs together


async def lobby(caller: SlowCaller) -> list[float]:
    """Each screen counts once, however often the walk passes it."""
    by_title = {}
    for key, sign in _WALK:
        arrival = await caller.opens(key, sign)
        by_title[title := caller.row(0)[:45]] = arrival
        found = re.search(r"Line speed +(.*), automatic", caller.text)
        note = f", at {found[1]}" if found else ""
        print(f"{title} {arrival.words:.2f} s, whole {arrival.whole:.2f} s{note}", file=sys.stderr)
    arrivals = by_title.values()
    words = [arrival.words for arrival in arrivals]
    return [median(words), max(words), median(arrival.whole for arrival in arrivals)]


async def typed_ahead(caller: SlowCaller) -> float:
    """The longest of five waits for the lobby's name, after a key in the middle of a picture."""
    waits = []
    for pause in (0, 0.13, 0.3, 0.55, 1):
        await caller.sees("► Lobby", after="q")
        await caller.sees("Games left", after="1")
        await asyncio.sleep(pause)
        waits.append(await caller.time_until("q", lambda: "► Lobby" in caller.row(0)))
        await caller.sees("Games left", after="1")
    return max(waits)


async def cursor_moves(caller: SlowCaller) -> list[float]:
    """In Booby Trap: on the finished field, and while the field is being drawn again."""
    await caller.opens("p", "Flags left")
    moves = [await caller.opens(key) for key in ("<right>", "<down>", "<left>", "<up>") * 2]
    left = caller.text
    await caller.opens("<right>")
    right = caller.text
    await caller.opens("<left>")
    behind = await moves_behind_picture(caller, left, right)
    await caller.sees("Games left", after="q")
    return [median(move.whole for move in moves), median(behind)]


async def moves_behind_picture(caller: SlowCaller, left: str, right: str) -> list[float]:
    """Ctrl-L redraws the screen. The cursor is moved as soon as its own square has come back."""
    below_top_bar = range(left.index("\n"), len(left))
    places = [at for at in below_top_bar if left[at] != right[at]]

    def shows(screen: str) -> bool:
        text = caller.text
        return all(text[at] == screen[at] for at in places)

    waits = []
    for key, before, after in (("<right>", left, right), ("<left>", right, left)) * 2:
        await caller.time_until("<ctrl-l>", lambda was=before: not shows(was))
        await caller.until(lambda was=before: shows(was))
        waits.append(await caller.time_until(key, lambda wanted=after: shows(wanted)))
        await caller.settled()
    return waits


async def heartbreaker(caller: SlowCaller) -> float:
    """On level 3, until the player's head has moved."""
    await caller.sees("► Lobby", after="q")
    await caller.sees("Level 3", after="3p<enter> n3n")
    await caller.sees("IN 1", after="<enter>")
    await asyncio.sleep(1.2)
    steps = []
    for key in "lj" * 8:
        column = caller.row(_BRIDGE_ROW).find("☻")
        has_moved = lambda was=column: caller.row(_BRIDGE_ROW).find("☻") not in (-1, was)  # noqa: E731
        steps.append(await caller.time_until(key, has_moved))
        await asyncio.sleep(0.15)
    return median(steps)


async def call(far: int, way: str, rate: int, terminal: type, round_trip: float) -> list[float]:
    caller = SlowCaller(Relay(far, rate, round_trip), terminal)
    try:
        first = await caller.opens("", "Handle" if way == "telnet" else "Welcome")
        login = f"Caller0<enter>{stage.PASSWORD}<enter>"
        await caller.opens(login if way == "telnet" else "<enter>")
        if "► Lobby" not in caller.text:
            await caller.opens("<enter>", "► Lobby")
        figures = [first.words, *await lobby(caller)]
        figures += [await typed_ahead(caller), *await cursor_moves(caller)]
        return [*figures, await heartbreaker(caller)] if rate >= 9600 else figures
    finally:
        caller.hang_up()
        caller.relay.close()


@contextmanager
def ready_board(program: str) -> Iterator[Path]:
    """A new board that has had the day's first call, which deals the rooms and makes a backup."""

    async def first_call(port: int) -> None:
        caller = await Caller.dial(port).log_in("Caller1", stage.PASSWORD)
        await caller.sees("► Lobby")
        await caller.sees("► The Descent", after="0")
        caller.hang_up()

    with stage.board(2, program) as config:
        config.write_text(config.read_text() + "[descent]\ndays_ahead = 0\n")
        with stage.server(config, program) as server:
            asyncio.run(first_call(server.port))
            stage.wait_for_background_jobs(config)
        yield config


@contextmanager
def line(way: str, board: Path, program: str) -> Iterator[int]:
    """To a copy of the board. A door's dropfile says 38,400, as a telnet board's does."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        config = shutil.copytree(board.parent, Path(folder, "board")) / board.name
        if way == "whole":
            with door(config, program) as far:
                yield far
            return
        with stage.server(config, program) as server:
            if way == "thin":
                with door(config, program) as far:
                    yield far
            else:
                yield socket.create_connection(("127.0.0.1", server.port)).detach()


@contextmanager
def door(config: Path, program: str) -> Iterator[int]:
    (dropfile := config.with_name("DOOR.SYS")).write_bytes(door_sys())
    ours, theirs = pty.openpty()
    command = [program, "run", dropfile, "--config", config]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        try:
            yield ours
        finally:
            process.terminate()


def row(board: Path, rate: int, way: str, terminal: str, options: argparse.Namespace) -> str:
    with line(way, board, options.program) as far:
        figures = asyncio.run(call(far, way, rate, TERMINALS[terminal], options.round_trip))
    cells = [f"{rate:,}", way, terminal, *(f"{seconds:.2f} s" for seconds in figures), ""]
    return "| " + " | ".join(cells[: len(HEADINGS)]) + " |"


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.slow_lines", description=__doc__)
    parser.add_argument("--rates", nargs="+", type=int, default=(2400, 9600))
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS)
    parser.add_argument("--terminals", nargs="+", choices=TERMINALS, default=TERMINALS)
    parser.add_argument("--round-trip", type=float, default=0, help="seconds to add")
    parser.add_argument("--program", default=stage.TRAPDOOR, help="another `trapdoor` command")
    options = parser.parse_args()
    print("| " + " | ".join(HEADINGS) + " |\n" + "|---" * len(HEADINGS) + "|")
    stage.compile_bytecode()
    calls = list(itertools.product(options.rates, options.ways, options.terminals))
    with ready_board(options.program) as board, ProcessPoolExecutor(len(calls)) as processes:
        rows = []
        for each in calls:
            rows.append(processes.submit(row, board, *each, options))
            time.sleep(_SECONDS_APART)
        for future in rows:
            print(future.result(), flush=True)


if __name__ == "__main__":
    main()
