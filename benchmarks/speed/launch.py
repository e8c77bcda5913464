"""From a board starting the door to its first screens, turn about with a bare Python."""

import compileall
import os
import pty
import re
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.speed import stage
from benchmarks.speed.rows import Row, ratio_row, verdict
from benchmarks.speed.stage import FIRST_RELEASE
from tests.dropfiles.writers import door_sys

ROUNDS = 21

_TITLE, _PAGE = b"Opening", b"Make-up"


class Launch(NamedTuple):
    title: float  # seconds
    page: float
    processor: float  # up to the page, in all of the door's threads
    memory: float  # resident MiB


def measure() -> Iterator[Row]:
    for package in ("door", "games"):  # as pip does on installing
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    with ExitStack() as stack:
        served, alone = (stack.enter_context(stage.board(0)) for _ in range(2))
        stack.enter_context(stage.trapdoor_server(served))
        doors = [_door(stage.TRAPDOOR, served), _door(stage.TRAPDOOR, alone)]
        if FIRST_RELEASE:
            (old := alone.parent / "first release").mkdir()
            (old / alone.name).write_text('[board]\nbulletins = "bulletins"')
            doors.append(_door(FIRST_RELEASE, old / alone.name))
        for door in doors:  # a board's first call of the day starts its daily job
            _launch(door)
        time.sleep(10)
        rounds = [(_bare_python(), *map(_launch, doors)) for _ in range(ROUNDS)]
    bare, thin, whole, *first = (
        Launch(*map(median, zip(*launches, strict=True))) for launches in zip(*rounds, strict=True)
    )
    yield ratio_row("Door launch to a game's page, with a server", thin.page, bare.page, 1.0)
    yield ratio_row("That door's processor time", thin.processor, bare.processor, 1.0)
    sizes = (f"{each.memory:.1f} MiB" for each in (thin, whole))
    yield (
        "That door's resident memory",
        next(sizes),
        f"{next(sizes)} with no server",
        "15 MiB",
        verdict(thin.memory <= 15),
    )
    yield ratio_row("Door launch to the title, with no server", whole.title, bare.page, 2.5)
    yield ratio_row("The same to a game's page", whole.page, bare.page, 4.5)
    for old in first:
        yield ratio_row("The same, against the first release", whole.page, old.page, 1.0)
        yield ratio_row("Their processor time", whole.processor, old.processor, 1.0)


def _door(program: str, config: Path) -> list:
    (dropfile := config.with_name("DOOR.SYS")).write_bytes(door_sys())
    return [program, "run", dropfile, "--config", config, "--game", "boobytrap"]


def _bare_python() -> Launch:
    began, before = time.perf_counter(), _childrens_time()
    subprocess.run([sys.executable, "-c", "import asyncio"], check=True)
    return Launch(0, time.perf_counter() - began, _childrens_time() - before, 0)


def _childrens_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _launch(command: list) -> Launch:
    """A thin door shows no title, so both its times are the page's."""
    ours, theirs = pty.openpty()
    seen, title, began = b"", 0.0, time.perf_counter()
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as door:
        os.close(theirs)
        while _PAGE not in seen:
            seen += os.read(ours, 65536)
            if not title and _TITLE in seen:
                title = time.perf_counter() - began
        page, process = time.perf_counter() - began, Path(f"/proc/{door.pid}")
        ran = sum(int(each.read_text().split()[0]) for each in process.glob("task/*/schedstat"))
        resident = int(re.findall(r"VmRSS:\s+(\d+)", (process / "status").read_text())[0])
        os.close(ours)
    return Launch(title or page, page, ran / 1e9, resident / 1024)
