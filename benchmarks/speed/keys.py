"""Key to repaint for one caller, in a charged and recorded game, turn about with the echo."""

import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.speed import scripts, stage
from benchmarks.speed.rows import Row, duration, ratio_row
from benchmarks.speed.scripts import Press
from benchmarks.speed.stage import FIRST_RELEASE

KEYS = 1000
GAP = 0.02


def measure() -> Iterator[Row]:
    with ExitStack() as stack:
        turns = [_in_a_game(stack, stage.board(1), stage.TRAPDOOR)]
        for flags in ((), ("--buffered",)):
            echo = stack.enter_context(stage.echo_server(*flags))
            turns.append((stack.enter_context(dial(echo.port)), scripts.echoing()))
        if FIRST_RELEASE:
            board = stage.first_release_board(1, FIRST_RELEASE)
            turns.append(_in_a_game(stack, board, FIRST_RELEASE))
        time.sleep(15)  # the day's first call starts a backup, and the dealing of rooms
        repaint, baseline, lean, *first = _medians(turns)
    added = f" ({(repaint - baseline) * 1e6:+.0f} µs)"
    yield ratio_row("Key to repaint, one caller, median", repaint, baseline, 1.2, added)
    times = duration(repaint), duration(lean)
    yield "The same, against a buffered echo", *times, "", f"{repaint / lean:.2f} times"
    for old in first:
        yield ratio_row("The same, against the first release", repaint, old, 1.0)


def _medians(turns: Sequence[tuple[socket.socket, Iterator[Press]]]) -> list[float]:
    """In shuffled order, as a server is slower or quicker for which one ran just before it."""
    times: list[list[float]] = [[] for _ in turns]
    random = Random(1)
    for _ in range(KEYS):
        for at in random.sample(range(len(turns)), len(turns)):
            line, script = turns[at]
            times[at].append(time_key(line, next(script)))
    return [*map(median, times)]


def _in_a_game(
    stack: ExitStack, board: AbstractContextManager[Path], command: str
) -> tuple[socket.socket, Iterator[Press]]:
    server = stack.enter_context(stage.trapdoor_server(stack.enter_context(board), command))
    line, game = stack.enter_context(dial(server.port)), scripts.booby_trap(iter([KEYS]))
    for press in [*scripts.logging_in(0), scripts.BOOBY_TRAPS_PAGE, next(game), next(game)]:
        answered(line, press)
    return line, game


def dial(port: int) -> socket.socket:
    line = socket.create_connection(("127.0.0.1", port))
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return line


def time_key(line: socket.socket, press: Press) -> float:
    time.sleep(GAP)
    with suppress(BlockingIOError):
        line.recv(65536, socket.MSG_DONTWAIT)
    return answered(line, press)


def answered(line: socket.socket, press: Press) -> float:
    seen, began = b"", time.perf_counter()
    line.send(press.keys)
    while True:
        data = line.recv(65536)
        ended = time.perf_counter()
        if not data:
            raise ConnectionError(seen[-200:])
        if press.answer.search(seen := seen + data):
            return ended - began
