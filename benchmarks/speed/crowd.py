"""A thousand callers at two keys a second, turn about with the echo under the same load."""

from collections.abc import Iterator, Sequence
from statistics import median

from benchmarks.speed import loads
from benchmarks.speed.loads import Load
from benchmarks.speed.rows import Row, duration, ratio_row, verdict
from benchmarks.speed.stage import FIRST_RELEASE

CALLERS = 1000
PAIRS = 5
_MEMORY = 55  # KiB


def measure() -> Iterator[Row]:
    ours, echoes, first, floors = [], [], [], []
    for _ in range(PAIRS):
        ours.append(loads.on_trapdoor(CALLERS))
        echoes.append(loads.on_the_echo(CALLERS))
        if FIRST_RELEASE:
            first.append(loads.on_trapdoor(CALLERS, first_release=FIRST_RELEASE))
            floors.append(loads.on_the_echo(CALLERS, name="floor"))
    yield from latency_rows(f"{CALLERS:,} callers", ours, echoes, 10)
    busy, bare = (median(load.processor for load in each) for each in (ours, echoes))
    yield "Processor time", f"{busy:.0%} of a core", f"{bare:.0%}", "", ""
    if first:
        slow = (duration(_percentile(each, 0.99)) for each in (ours, first))
        yield "The 99th percentile, against the first release", *slow, "", ""
        now, then = (median(load.processor for load in each) for each in (ours, first))
        result = f"{now / then:.2f} times: {verdict(now <= then / 2)}"
        shares = f"{now:.0%} of a core", f"{then:.0%}"
        yield "Processor time, against the first release", *shares, "0.5 times", result
        least = median(load.processor for load in floors)
        shares = f"{least:.0%} of a core", f"{then:.0%}"
        yield "The same for a server with no games at all", *shares, "", f"{least / then:.2f} times"
    each = median(load.memory for load in ours)
    before = f"{median(load.memory for load in first):.0f} KiB" if first else ""
    figure = "Memory for each caller in a game"
    yield figure, f"{each:.0f} KiB", before, f"{_MEMORY} KiB", verdict(each <= _MEMORY)


def latency_rows(
    who: str, ours: Sequence[Load], echoes: Sequence[Load], limit: int
) -> Iterator[Row]:
    pairs = [
        (load.crowd.percentile(0.99), echo.crowd.percentile(0.99))
        for load, echo in zip(ours, echoes, strict=True)
    ]
    pairs.sort(key=lambda pair: pair[0] / pair[1])
    least, most = (slow / bare for slow, bare in (pairs[0], pairs[-1]))
    spread = f" (pairs from {least:.0f} to {most:.0f})"
    yield ratio_row(f"{who}, 99th percentile", *pairs[len(pairs) // 2], limit, spread)
    local = median(load.crowd.percentile(0.99, stored_too=False) for load in ours)
    yield "The same, less keys that wait for the database", duration(local), "", "", ""
    for figure, share in (("median", 0.5), ("maximum", 1)):
        times = (duration(_percentile(each, share)) for each in (ours, echoes))
        yield f"{who}, {figure}", *times, "", ""
    dropped = sum(load.crowd.dropped for load in ours)
    yield "Calls dropped", str(dropped), "", "0", verdict(not dropped)
    stored, seen = sum(load.results for load in ours), sum(load.crowd.results_seen for load in ours)
    kept = verdict(all(load.results >= load.crowd.results_seen for load in ours))
    yield "Results stored", f"{stored:,}", f"{seen:,} seen", "none lost", kept


def _percentile(measured: Sequence[Load], share: float) -> float:
    return median(load.crowd.percentile(share) for load in measured)
