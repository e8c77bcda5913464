"""Real processes that all do one thing to a database at the same moment."""

import multiprocessing

from door.base.errors import Refused
from door.settings import LiveSettings
from door.store.db.sessions import Store
from door.store.nodes import nodes
from door.store.players import players
from door.store.plays import plays
from tests.clocks import FakeClock
from tests.store.board import DARTS, GAMES

# Each is forked from one server that has the slow imports done, and holds no connection.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload([__name__, "alembic.command", "psycopg", "pytest"])


def call_at_once(settings_path, size):
    """Each opens the store, takes a node and begins a game as Zed. Gives (node, outcome) pairs."""
    gate, answers = _PROCESSES.Barrier(size, timeout=60), _PROCESSES.SimpleQueue()
    crowd = [
        _PROCESSES.Process(target=_call, args=(settings_path, gate, answers)) for _ in range(size)
    ]
    for process in crowd:
        process.start()
    for process in crowd:
        process.join()
    assert [process.exitcode for process in crowd] == [0] * size
    return sorted(answers.get() for _ in crowd)


def _call(settings_path, gate, answers):
    settings = LiveSettings(settings_path, GAMES)
    gate.wait()
    try:
        store = Store(settings, GAMES, FakeClock())
        process = store.write(nodes.enrol, server=False)
        _, node = store.write(nodes.take, process, "door", "")
        zed = store.write(players.at_the_keyboard, "Zed").id
    except BaseException:
        gate.abort()
        raise
    gate.wait()
    try:
        store.write(plays.begin, zed, DARTS, process=process)
        answers.put((node, "played"))
    except Refused:
        answers.put((node, "refused"))
    store.close()
