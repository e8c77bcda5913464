"""Two servers behind HAProxy with one killed under load, and the ceiling on writes.

python benchmarks/cluster.py

It starts a PostgreSQL of its own, and needs Debian's postgresql and haproxy.
"""

import asyncio
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.faults import show
from door.catalog import installed_games
from door.kit import Result
from door.settings import LiveSettings
from door.store.db.sessions import Store
from door.store.players import players
from door.store.plays import plays
from tests.faults.balancing import kill_one_of_two
from tests.faults.killing import MANY_GAMES
from tests.faults.outages import own_postgresql
from tests.faults.site import SQLITE, Site

SECONDS = 4
PLAYERS = 50  # for each writer, so that nobody runs out of games


def write_flat_out(config, began, handle):
    """Begin and record plays, a transaction each, as the runner does. Gives writes a second."""
    games = installed_games()
    store = Store(LiveSettings(config, games), games)
    with store.transaction(writing=True) as tx:
        turns = cycle([players.at_the_keyboard(tx, f"{handle}x{n}").id for n in range(PLAYERS)])
    time.sleep(max(0, began - time.monotonic()))
    writes = 0
    while time.monotonic() < began + SECONDS:
        play = store.write(plays.begin, next(turns), games["boobytrap"], process=1)
        store.write(plays.record, play, Result({"score": 100}, "tripped"))
        writes += 2
    return writes / (time.monotonic() - began)


def measure_writes(folder, database):
    config = Site(folder, database, **MANY_GAMES).config
    for writers in (1, 4):
        handles = [f"Writer{writers}x{number}" for number in range(writers)]
        with ProcessPoolExecutor(writers) as pool:
            rate = sum(pool.map(partial(write_flat_out, config, time.monotonic() + 5), handles))
        print(f"{database.split(':')[0]}, {writers} writing: {rate:.0f} writes a second")


def main():
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        own_postgresql() as url,
    ):
        folders = [Path(tempfile.mkdtemp(dir=scratch)) for _ in range(3)]
        show("20 callers", asyncio.run(kill_one_of_two(folders[0], url, callers=20, results=3)))
        measure_writes(folders[1], url)
        measure_writes(folders[2], SQLITE)


if __name__ == "__main__":
    main()
