"""A board in a scratch folder, and the servers that are compared, each in its own process."""

import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from typing import NamedTuple

from argon2 import PasswordHasher

from door.base.clock import Clock
from door.catalog import installed_games
from door.settings import LiveSettings
from door.store.db.sessions import Store
from door.store.players import players

PASSWORD = "swordfish"
TRAPDOOR = str(Path(sys.executable).with_name("trapdoor"))
FIRST_RELEASE = os.environ.get("TRAPDOOR_FIRST_RELEASE")

# A hash carries its own cost. Logging in is not measured, and at the real cost would take minutes.
_HASHED = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(PASSWORD)
_SETTINGS = """
[board]
max_nodes = 12000
max_per_address = 0
bulletins = "bulletins"
[telnet]
port = 0
[web]
port = 0
[limits]
wrong_passwords_per_address = 100000
[games.boobytrap]
games_per_day = 50
[games.heartbreaker]
games_per_day = 50
"""


class Served(NamedTuple):
    port: int
    pid: int

    def memory(self) -> int:
        """Resident KiB."""
        return int(re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{self.pid}/status").read_text())[0])

    def processor(self) -> float:
        """Seconds used so far, by all its threads and in the kernel too."""
        ticks = Path(f"/proc/{self.pid}/stat").read_text().rpartition(") ")[2].split()[11:13]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def open_store(config: Path, clock: Clock | None = None) -> Store:
    return Store(LiveSettings(config, installed_games()), installed_games(), clock)


@contextmanager
def board(size: int, clock: Clock | None = None) -> Iterator[Path]:
    """The settings file of a board whose players are Caller0, Caller1 and so on."""
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "sysop.toml")
        config.write_text(_SETTINGS)
        with closing(open_store(config, clock)) as store, store.transaction(writing=True) as tx:
            for number in range(size):
                players.register(tx, f"Caller{number}", _HASHED)
        yield config


@contextmanager
def first_release_board(size: int, command: str) -> Iterator[Path]:
    """As `board`, in the database that the first release's `command` makes."""
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "sysop.toml")
        config.write_text(_SETTINGS)
        subprocess.run([command, "scores", "--config", config], check=True, capture_output=True)
        with closing(sqlite3.connect(next(Path(folder).rglob("*.db")))) as db, db:
            for number in range(size):
                player = db.execute(
                    "INSERT INTO players (name, board, first_day, banned, watchable)"
                    " VALUES (?, '', ?, 0, 1)",
                    (f"Caller{number}", date.today().toordinal()),
                ).lastrowid
                db.execute(
                    "INSERT INTO identities (player_id, board, handle, password, addresses)"
                    " VALUES (?, '', ?, ?, '[]')",
                    (player, f"caller{number}", _HASHED),
                )
        yield config


@contextmanager
def trapdoor_server(config: Path, command: str = TRAPDOOR) -> Iterator[Served]:
    log = config.with_name("serve.log")
    with (
        log.open("w") as file,
        _running([command, "serve", "--config", config], stderr=file) as server,
    ):
        while "web is listening" not in (text := log.read_text()):
            if server.poll() is not None:
                sys.exit(text)
            time.sleep(0.05)
        yield Served(int(re.findall(r"telnet is listening on .*:(\d+)", text)[0]), server.pid)


@contextmanager
def echo_server(*flags: str, name: str = "echo") -> Iterator[Served]:
    script = Path(__file__).with_name(f"{name}.py")
    with _running([sys.executable, "-P", script, *flags], stdout=subprocess.PIPE) as server:
        yield Served(int(server.stdout.readline()), server.pid)


@contextmanager
def _running(command: list, **streams) -> Iterator[subprocess.Popen]:
    with subprocess.Popen(command, **streams) as process:
        try:
            yield process
        finally:
            process.terminate()
