"""`trapdoor replay`."""

import asyncio
from pathlib import Path

import click

from door.base.errors import Refused
from door.calls.host import Host
from door.replays.casts import asciicast
from door.replays.showing import showing_of
from door.store.plays import replays
from door.sysop.installation import installation
from door.sysop.printing import ROW_NUMBER

_START_OF_A_CAST = b'{"version": 2,'


@click.command()
@click.argument("play", type=ROW_NUMBER)
@click.option(
    "--cast",
    "file",
    required=True,
    type=click.Path(path_type=Path, dir_okay=False, readable=False),
    help="Where to write it, for `asciinema play`.",
)
def replay(play: int, file: Path) -> None:
    """Save a replay as asciicast v2. `trapdoor scores` gives each play's number."""
    try:
        recorded = installation().store.read(replays.load, play, None)
        showing = asyncio.run(showing_of(Host(installation().store), recorded, "wide"))
        for _frame in showing.recorded():
            pass  # reading it through finds any damage before a file is touched
    except Refused as refusal:
        raise Refused(f"play {play}: {refusal} `trapdoor scores` lists others.") from None
    if file.is_file() and not _may_replace(file):
        raise Refused(f"{file} is already there, and is not a cast; name a new file")
    with file.open("wb") as cast:
        cast.writelines(asciicast(showing))
    click.echo(f"Wrote {file}.")


def _may_replace(file: Path) -> bool:
    """Whether it is empty, or begins as a cast does."""
    with file.open("rb") as old:
        return _START_OF_A_CAST.startswith(old.read(len(_START_OF_A_CAST)))
