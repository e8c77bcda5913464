"""`python -m benchmarks.everything` prints the tables of benchmarks/everything.md."""

import asyncio
import gc
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click

from benchmarks.everything import boards
from benchmarks.everything.commands import time_commands
from benchmarks.everything.long_work import time_long_work
from benchmarks.everything.packets import time_packets
from benchmarks.everything.rarer_screens import screens_not_made
from benchmarks.everything.routes import time_routes
from benchmarks.everything.screens import time_screens
from benchmarks.everything.starts import time_calls, time_whole_processes
from benchmarks.everything.timing import Times
from benchmarks.speed.rows import duration

PARTS = ("screens", "routes", "commands", "packets", "starts", "long-work")
AT_MOST = 2


def _print_heading(what: str) -> None:
    print(f"| {what} | New | Old | Ratio |\n|---|---|---|---|")


def _print_row(name: str, new: float, old: float) -> None:
    ratio = f"**{old / new:.1f}**" if old > AT_MOST * new else f"{old / new:.1f}"
    print(f"| {name} | {duration(new)} | {duration(old)} | {ratio} |")


def _print_screens(both: Sequence[Path], verbose: bool) -> None:
    """Each screen once, by the action that has aged worst."""
    with screens_not_made() as missed:
        new, old = asyncio.run(time_screens(both))
    steps = sorted(new.keys() & old.keys(), key=lambda step: old[step] / new[step])
    worst = {screen: (screen, way) for screen, way in steps}
    _print_heading(f"{len(worst)} screens, by {len(steps)} ways in")
    for screen, way in sorted(worst.values(), key=steps.index, reverse=True):
        _print_row(f"{screen} ({way})" if verbose else screen, new[screen, way], old[screen, way])
    if unmatched := {screen for screen, _ in (*new, *old)} - worst.keys():
        print(f"\nReached on one board only: {', '.join(sorted(unmatched))}.")
    if missed:
        print(f"\nNever made: {', '.join(f'{path.name}:{line}' for path, line in sorted(missed))}.")


def _print_all(what: str, new: Times, old: Times) -> None:
    _print_heading(what)
    for name in new:
        _print_row(name, new[name], old[name])


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--keep", type=click.Path(path_type=Path), help="Keep the boards here, for reuse.")
@click.option("--seed", default=1, help="Another gives the boards another past.")
@click.option("--verbose", is_flag=True, help="Name the way into each screen that aged worst.")
def main(parts: tuple[str, ...], keep: Path | None, seed: int, verbose: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        workshop = (keep or Path(scratch)).absolute()
        workshop.mkdir(exist_ok=True)
        new, old = both = [boards.made_in(workshop, age, seed) for age in boards.AGES]
        gc.freeze()  # as a server does
        for part in parts or PARTS:
            if part == "screens":
                _print_screens(both, verbose)
            elif part == "routes":
                _print_all("Route", *asyncio.run(time_routes(both)))
            elif part == "commands":
                _print_all("Command", *time_commands(both))
                print()
                _print_all("As a whole process", *time_calls(both))
            elif part == "packets":
                _print_all("InterBBS", *time_packets(both, seed))
            elif part == "starts":
                time_whole_processes(new, seed)
            else:
                with boards.copy_of(old) as folder, closing(boards.open_store(folder)) as store:
                    time_long_work(store)
            print(flush=True)


if __name__ == "__main__":
    main()
