"""Ways to take a board's database away. Each gives a door's `Popen` options for meanwhile."""

import os
import resource
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

_POSTGRES = Path(__file__).parents[2] / ".ci" / "postgres"
_NO_ROOM = (1, resource.RLIM_INFINITY)
_ROOM = (resource.RLIM_INFINITY, resource.RLIM_INFINITY)


@contextmanager
def locked(site):
    with closing(sqlite3.connect(site.folder / "data" / "trapdoor.db", timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield {}


@contextmanager
def full(site):
    """No file can grow, or be written past its first byte."""
    processes = [*site.processes, *(caller.process for caller in site.callers if caller.process)]
    for process in processes:
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, _NO_ROOM)
    yield {
        "preexec_fn": partial(resource.setrlimit, resource.RLIMIT_FSIZE, _NO_ROOM),
        "env": os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    }
    for process in processes:
        if process.poll() is None:
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, _ROOM)


@contextmanager
def gone(site):
    path = site.folder / "data" / "trapdoor.db"
    moved = path.rename(site.folder / "moved.db")
    yield {}
    assert not path.exists(), "an empty database has taken its place"
    moved.rename(path)


@contextmanager
def own_postgresql():
    """The URL of a new cluster, which nothing else uses."""
    url = subprocess.check_output([_POSTGRES, "start"], text=True).strip()
    try:
        yield url
    finally:
        subprocess.run([_POSTGRES, "stop", url], check=True)


@contextmanager
def stopped(url, _site):
    """As by a crash."""
    folder = Path("/tmp", url.rpartition("=")[2])
    program = Path((folder / "data" / "postmaster.opts").read_text().split()[0]).with_name("pg_ctl")
    control = [program, "--silent", "--pgdata", folder / "data", "--log", folder / "log"]
    run = partial(subprocess.run, check=True, cwd="/", user=folder.stat().st_uid)
    run([*control, "stop", "--mode", "immediate"])
    try:
        yield {}
    finally:
        run([*control, "restart"], capture_output=True)
