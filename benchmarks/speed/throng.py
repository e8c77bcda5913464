"""Ten thousand callers, most of them in the menus, turn about with the echo under the same load."""

from collections.abc import Iterator
from statistics import median

from benchmarks.speed import loads
from benchmarks.speed.crowd import PAIRS, latency_rows
from benchmarks.speed.rows import Row

PLAYING, BROWSING = 1500, 8500


def measure() -> Iterator[Row]:
    ours, echoes = [], []
    for _ in range(PAIRS):
        ours.append(loads.on_trapdoor(PLAYING, BROWSING))
        echoes.append(loads.on_the_echo(PLAYING, BROWSING))
    yield from latency_rows(f"{PLAYING + BROWSING:,} callers", ours, echoes, 20)
    busy, bare = (median(load.processor for load in each) for each in (ours, echoes))
    yield "Their processor time", f"{busy:.0%} of a core", f"{bare:.0%}", "", ""
    large, small = (median(load.memory for load in each) for each in (ours, echoes))
    yield "Memory for each of them", f"{large:.0f} KiB", f"{small:.0f} KiB", "", ""
