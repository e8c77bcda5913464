"""Cut lines, kills, crowded starts, stops and floods, against real processes on loopback.

python benchmarks/faults.py cuts [--cuts N] [--players N] [--seed N] [--database URL]
python benchmarks/faults.py kills [--kills N] [--seed N] [--database URL]
python benchmarks/faults.py starts | stops | floods

A URL names an empty PostgreSQL database. Whatever is lost or stuck fails the run.
"""

import argparse
import asyncio
import signal
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.faults.cuts import cut_during_play
from tests.faults.floods import key_waits
from tests.faults.killing import kill_during_play, start_together
from tests.faults.site import SQLITE
from tests.faults.stopping import stop_during_play


def show(title, counts):
    print(f"{title}:", ", ".join(f"{count} {what}" for what, count in sorted(counts.items())))


async def cuts(new_folder, options):
    arguments = (options.database, options.cuts, options.seed, options.players)
    show("Nothing lost", await cut_during_play(new_folder(), *arguments))


async def kills(new_folder, options):
    counts = await kill_during_play(new_folder(), options.database, options.kills, options.seed)
    show("Nothing lost", counts)


async def starts(new_folder, options):
    for killed in (0, 10):
        show("20 doors", await start_together(new_folder(), 20, killed, options.seed))


async def stops(new_folder, _):
    for callers, locked in ((1, False), (200, False), (200, True)):
        seconds = await stop_during_play(new_folder(), signal.SIGTERM, callers, locked)
        print(f"{callers:3} callers, database {'locked' if locked else 'free'}: {seconds:.1f} s")


async def floods(new_folder, _):
    print(f"{'Milliseconds':34}{'Key in a game':>24}{'Key that reads':>24}")
    print(f"{'':34}{'  median     99%     max' * 2}")
    async for name, seconds, *probes in key_waits(new_folder()):
        figures = [
            figure
            for waits in probes
            for figure in (statistics.median(waits), waits[len(waits) * 99 // 100], waits[-1])
        ]
        print(f"{name:28}{seconds:4.0f} s", *(f"{figure:7.1f}" for figure in figures), flush=True)


def main():
    runs = {run.__name__: run for run in (cuts, kills, starts, stops, floods)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("run", choices=runs)
    parser.add_argument("--cuts", type=int, default=1000)
    parser.add_argument("--players", type=int, default=3)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--database", default=SQLITE)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        asyncio.run(runs[options.run](lambda: Path(tempfile.mkdtemp(dir=scratch)), options))


if __name__ == "__main__":
    main()
