"""From a board starting the door to its first page, turn about on each release."""

import os
import pty
import re
import subprocess
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.speed import scripts, stage
from benchmarks.speed.rows import Row, compared
from tests.dropfiles.writers import door_sys

ROUNDS = 21

_PAGE = b"Games left"


class Launch(NamedTuple):
    seconds: float
    processor: float  # up to the page, in all of the door's threads
    memory: float  # resident MiB


def measure(options: Namespace) -> Iterator[Row]:
    stage.compile_bytecode()
    stage.compile_bytecode(options.baseline)
    doors, configs = [], []
    with ExitStack() as stack:
        for with_a_server in (True, False):
            for program in (stage.TRAPDOOR, options.baseline):
                configs.append(config := stack.enter_context(stage.board(0, program)))
                if with_a_server:
                    stack.enter_context(stage.server(config, program))
                doors.append(_door(program, config))
        for door in doors:
            _launch(door)
        stage.wait_for_background_jobs(*configs)
        rounds = [[_launch(door) for door in doors] for _ in range(ROUNDS)]
        turns = [(_notices(configs[0]), _launch(doors[0])) for _ in range(ROUNDS)]
    thin, old_thin, whole, old_whole = _medians(rounds)
    notices, beside = _medians(turns)
    in_mib = "{:.1f} MiB".format
    yield compared("A thin door's launch, to a game's page", thin.seconds, old_thin.seconds, 1.1)
    yield compared("Its memory", thin.memory, old_thin.memory, 1.1, in_mib)
    yield compared("Its processor time", thin.processor, old_thin.processor)
    yield compared("Notices at logon, beside a thin door", notices.seconds, beside.seconds, 1.0)
    yield compared("Their processor time", notices.processor, beside.processor)
    yield compared("A door's launch with no server", whole.seconds, old_whole.seconds, 1.25)
    yield compared("Its memory", whole.memory, old_whole.memory, shown=in_mib)
    yield compared("Its processor time", whole.processor, old_whole.processor)


def _medians(rounds: list) -> list[Launch]:
    return [Launch(*map(median, zip(*each, strict=True))) for each in zip(*rounds, strict=True)]


def _door(program: str, config: Path) -> list:
    (dropfile := config.with_name("DOOR.SYS")).write_bytes(door_sys())
    return [program, "run", dropfile, "--config", config, "--game", "boobytrap"]


def _notices(config: Path) -> Launch:
    """To its exit, for the caller whom the doors have made a player."""
    command = [stage.TRAPDOOR, "notices", config.with_name("DOOR.SYS"), "--config", config]
    began = time.perf_counter()
    _, status, used = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
    assert status == 0
    return Launch(time.perf_counter() - began, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)


def _launch(command: list) -> Launch:
    ours, theirs = pty.openpty()
    seen, began = b"", time.perf_counter()
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as door:
        os.close(theirs)
        while _PAGE not in seen:
            seen += (data := os.read(ours, 65536))
            if b"[6n" in data:
                os.write(ours, scripts.PROBE_REPLIES)
        page, process = time.perf_counter() - began, Path(f"/proc/{door.pid}")
        ran = sum(int(each.read_text().split()[0]) for each in process.glob("task/*/schedstat"))
        resident = int(re.findall(r"VmRSS:\s+(\d+)", (process / "status").read_text())[0])
        os.close(ours)
    return Launch(page, ran / 1e9, resident / 1024)
