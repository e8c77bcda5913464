"""One crowd on one fresh server, and what was measured."""

import sqlite3
from contextlib import closing
from typing import NamedTuple

from benchmarks.speed import stage
from benchmarks.speed.callers import Crowd, event_loop

SECONDS = 60


class Load(NamedTuple):
    crowd: Crowd
    processor: float  # the server's share of a core
    memory: float  # KiB more for each caller than when it was empty
    results: int = 0  # stored


def on_trapdoor(playing: int, browsing: int = 0, first_release: str | None = None) -> Load:
    size = playing + browsing
    board = stage.first_release_board(size, first_release) if first_release else stage.board(size)
    with board as config, stage.trapdoor_server(config, first_release or stage.TRAPDOOR) as server:
        load = _apply(server, Crowd.log_in, playing, browsing)
        with closing(sqlite3.connect(next(config.parent.rglob("trapdoor.db")))) as db:
            return load._replace(results=db.execute("SELECT count(*) FROM results").fetchone()[0])


def on_the_echo(playing: int, browsing: int = 0, name: str = "echo") -> Load:
    with stage.echo_server(name=name) as server:
        return _apply(server, Crowd.join_echo, playing, browsing)


def _apply(server: stage.Served, join, playing: int, browsing: int) -> Load:
    crowd, empty, used = Crowd(), server.memory(), []
    with event_loop() as runner:
        runner.run(join(crowd, server.port, playing, browsing))
        runner.run(crowd.type_while(lambda: used.append(server.processor()), SECONDS))
        grown = server.memory() - empty
        runner.run(crowd.hang_up())
    return Load(crowd, (used[1] - used[0]) / SECONDS, grown / (playing + browsing))
