"""From a board starting the door to its first screens, turn about with a bare Python."""

import compileall
import os
import pty
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.speed import stage
from benchmarks.speed.rows import Row, ratio_row
from tests.dropfiles.writers import door_sys

ROUNDS = 21


def measure() -> Iterator[Row]:
    for package in ("door", "games"):  # as pip does on installing
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    with stage.board(0) as config:
        config.with_name("DOOR.SYS").write_bytes(door_sys())
        door = [stage.TRAPDOOR, "run", config.with_name("DOOR.SYS"), "--config", config]
        rounds = [
            (
                _bare_python(),
                *_screens(door, b"Opening"),
                *_screens([*door, "--game", "boobytrap"], b"Opening", b"Make-up"),
            )
            for _ in range(ROUNDS)
        ]
    baseline, title, game_title, page = map(median, zip(*rounds, strict=True))
    yield ratio_row("Door launch to the title", title, baseline, 2.5)
    yield ratio_row("The same with `--game`", game_title, baseline, 2.5)
    yield ratio_row("Door launch to the game's page", page, baseline, 5)


def _bare_python() -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import asyncio"], check=True)
    return time.perf_counter() - began


def _screens(command: list, *marks: bytes) -> list[float]:
    ours, theirs = pty.openpty()
    seen, times, began = b"", [], time.perf_counter()
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs):
        os.close(theirs)
        for mark in marks:
            while mark not in seen:
                seen += os.read(ours, 65536)
            times.append(time.perf_counter() - began)
        os.close(ours)
    return times
