"""Key to repaint for one caller, in a charged and recorded game, turn about with the echo."""

import socket
import time
from collections.abc import Iterator
from contextlib import suppress
from statistics import median

from benchmarks.speed import scripts, stage
from benchmarks.speed.rows import Row, duration, ratio_row
from benchmarks.speed.scripts import Press

KEYS = 1000
GAP = 0.02


def measure() -> Iterator[Row]:
    with (
        stage.board(1) as config,
        stage.trapdoor_server(config) as ours,
        stage.echo_server() as bare,
        stage.echo_server("--buffered") as buffered,
        dial(ours.port) as line,
        dial(bare.port) as bare_line,
        dial(buffered.port) as buffered_line,
    ):
        game, echoes = scripts.booby_trap(iter([KEYS])), scripts.echoing()
        for press in [*scripts.logging_in(0), scripts.BOOBY_TRAPS_PAGE, next(game), next(game)]:
            answered(line, press)
        time.sleep(5)  # the day's first call starts a backup
        turns = ((line, game), (bare_line, echoes), (buffered_line, echoes))
        rounds = [[time_key(each, next(script)) for each, script in turns] for _ in range(KEYS)]
    repaint, baseline, lean = map(median, zip(*rounds, strict=True))
    added = f" ({(repaint - baseline) * 1e6:+.0f} µs)"
    yield ratio_row("Key to repaint, one caller, median", repaint, baseline, 1.2, added)
    times = duration(repaint), duration(lean)
    yield "The same, against a buffered echo", *times, "", f"{repaint / lean:.2f} times"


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
