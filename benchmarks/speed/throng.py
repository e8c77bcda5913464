"""Ten thousand callers, most of them in the menus, and then the echo under the same load."""

from collections.abc import Iterator

from benchmarks.speed import loads
from benchmarks.speed.crowd import latency_rows
from benchmarks.speed.rows import Row

PLAYING, BROWSING = 1500, 8500


def measure() -> Iterator[Row]:
    ours, echo = loads.on_trapdoor(PLAYING, BROWSING), loads.on_the_echo(PLAYING, BROWSING)
    yield from latency_rows(f"{PLAYING + BROWSING:,} callers", [ours], [echo], 20)
    yield "Their processor time", f"{ours.processor:.0%} of a core", f"{echo.processor:.0%}", "", ""
    yield "Memory for each of them", f"{ours.memory:.0f} KiB", f"{echo.memory:.0f} KiB", "", ""
