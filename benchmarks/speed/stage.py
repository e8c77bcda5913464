"""A board in a scratch folder, and the servers that are compared, each in its own process."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

PASSWORD = "swordfish"
TRAPDOOR = str(Path(sys.executable).with_name("trapdoor"))

SETTINGS = """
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

_COMPILE = """
import compileall, door, games
for folder in (*door.__path__, *games.__path__):
    compileall.compile_dir(folder, quiet=1)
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


def compile_bytecode(program: str = TRAPDOOR) -> None:
    """As pip does on installing. Where Python may not write it, each door would compile it all."""
    subprocess.run([*_python_of(program), "-c", _COMPILE], check=True)


def _python_of(program: str) -> list[str]:
    """With `-P`, it imports its own release, and not the one in the working folder."""
    return [str(Path(program).with_name("python")), "-P"]


@contextmanager
def board(players: int, program: str = TRAPDOOR) -> Iterator[Path]:
    """The settings file of a board whose players are Caller0, Caller1 and so on."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        config = Path(folder, "sysop.toml")
        config.write_text(SETTINGS)
        enrol = [*_python_of(program), Path(__file__).with_name("enrol.py")]
        subprocess.run([*enrol, config, str(players), PASSWORD], check=True)
        yield config


@contextmanager
def server(config: Path, program: str = TRAPDOOR) -> Iterator[Served]:
    log = config.with_name("serve.log")
    with (
        log.open("w") as file,
        subprocess.Popen([program, "serve", "--config", config], stderr=file) as process,
    ):
        try:
            while "doors hand their callers over" not in (text := log.read_text()):
                if process.poll() is not None:
                    sys.exit(text)
                time.sleep(0.05)
            yield Served(int(re.findall(r"telnet is listening on .*:(\d+)", text)[0]), process.pid)
        finally:
            process.terminate()


def wait_for_background_jobs(*configs: Path) -> None:
    """A day's first call starts a backup and the dealing of rooms, which would slow a timing."""
    time.sleep(2)  # for them to start
    while any(_is_a_job_of(process, configs) for process in Path("/proc").glob("[0-9]*")):
        time.sleep(0.2)


def _is_a_job_of(process: Path, configs: tuple[Path, ...]) -> bool:
    try:
        command = (process / "cmdline").read_text(errors="replace")
    except OSError:  # it has ended
        return False
    return "door.upkeep" in command and any(str(config) in command for config in configs)
