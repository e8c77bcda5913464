"""A board in a scratch folder, and the two servers, each in a process of its own."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from door.base.clock import Clock
from door.base.passwords import hash_password
from door.catalog import installed_games
from door.settings import LiveSettings
from door.store.db.sessions import Store
from door.store.players import players

PASSWORD = "swordfish"
TRAPDOOR = str(Path(sys.executable).with_name("trapdoor"))

_SETTINGS = """
[board]
max_nodes = 2000
max_per_address = 0
bulletins = "bulletins"
[telnet]
port = 0
[web]
port = 0
[limits]
wrong_passwords_per_address = 1000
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


def open_store(config: Path, clock: Clock | None = None) -> Store:
    return Store(LiveSettings(config, installed_games()), installed_games(), clock)


@contextmanager
def board(size: int, clock: Clock | None = None) -> Iterator[Path]:
    """The settings file of a board whose players are Caller0, Caller1 and so on."""
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "sysop.toml")
        config.write_text(_SETTINGS)
        hashed = hash_password(PASSWORD)
        with closing(open_store(config, clock)) as store, store.transaction(writing=True) as tx:
            for number in range(size):
                players.register(tx, f"Caller{number}", hashed)
        yield config


@contextmanager
def trapdoor_server(config: Path) -> Iterator[Served]:
    log = config.with_name("serve.log")
    with (
        log.open("w") as file,
        _running([TRAPDOOR, "serve", "--config", config], stderr=file) as server,
    ):
        while "web is listening" not in (text := log.read_text()):
            if server.poll() is not None:
                sys.exit(text)
            time.sleep(0.05)
        yield Served(int(re.findall(r"telnet is listening on .*:(\d+)", text)[0]), server.pid)


@contextmanager
def echo_server(*flags: str) -> Iterator[Served]:
    script = Path(__file__).with_name("echo.py")
    with _running([sys.executable, "-P", script, *flags], stdout=subprocess.PIPE) as server:
        yield Served(int(server.stdout.readline()), server.pid)


@contextmanager
def _running(command: list, **streams) -> Iterator[subprocess.Popen]:
    with subprocess.Popen(command, **streams) as process:
        try:
            yield process
        finally:
            process.terminate()
