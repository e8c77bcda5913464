"""Real `trapdoor` processes, forked from one that has done the imports, so that each is cheap."""

import multiprocessing
import os
import sys

from door.store.db import engines
from door.sysop.cli import main
from tests.calls.callers import open_pty

_GAMES = ("boobytrap", "hurkle", "heartbreaker", "trapped", "towers")
_PRELOADED = [
    "tests.faults.cuts",
    "door.serve.process",
    "door.launch.whole_door",
    "door.lobby.login",
    "door.lobby.menu",
    "door.lines.ssh",
    "door.lines.web",
    "door.web.site",
    "sqlalchemy.dialects.postgresql.psycopg",
    "sqlalchemy.dialects.sqlite",
    "psycopg",
    "argon2",
    *(f"games.{name}.play" for name in _GAMES),
]


class Forked:
    """As much of `Popen` as the harness uses. `device` is its input and output."""

    def __init__(self, arguments, device):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_PRELOADED)
        self._process = context.Process(target=_run, args=([*map(str, arguments)], str(device)))
        self._process.start()
        self.kill, self.wait = self._process.kill, self._process.join

    def poll(self):
        return self._process.exitcode


async def door_on_a_pty(arguments, kind):
    """Start a door, and give a caller of the class `kind` at its far end."""
    ours, theirs = open_pty()
    caller = kind(ours)
    caller.process = Forked(arguments, os.ttyname(theirs))
    await caller.until(lambda: caller.received)  # so the door has opened it
    os.close(theirs)
    return caller


def server_for(site):
    log = site.folder / f"server{len(site.processes)}.log"
    log.touch()
    server = Forked(["serve", "--config", site.config], log)
    server.log = log
    site.processes.append(server)
    return server


def _run(arguments, device):
    opened = os.open(device, os.O_RDWR | os.O_NOCTTY)
    for standard in range(3):
        os.dup2(opened, standard)
    os.close(opened)
    sys.stdin, sys.stdout = os.fdopen(0, closefd=False), os.fdopen(1, "w", closefd=False)
    engines.WAIT_SECONDS = 30  # on a busy machine, the holder of the lock may be kept waiting
    main(arguments)
