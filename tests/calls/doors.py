"""What the tests of whole door processes share."""

import sys
from pathlib import Path

from door.store.db import schema
from tests.calls.callers import Caller
from tests.calls.conftest import SEED
from tests.dropfiles.writers import WRITERS
from tests.games.boobytrap.bot import traps_for, visit

FIXED_DOOR = (sys.executable, "-P", str(Path(__file__).with_name("fixed_door.py")), str(SEED))
THREE_FLAGS = visit([(square, "m") for square in traps_for(SEED)[:3]])  # worth 300
LOBBY = r"Lobby[\s\S]*\[Q\] Quit"
GAME_PAGE = r"Games left: \d"


def fixed_door(rig, *arguments, lines=None, **options):
    command = [*FIXED_DOOR, "run", drop(rig, changes=lines), *arguments, "--config", rig.config]
    rig.callers.append(Caller.launch([*map(str, command)], **options))
    return rig.callers[-1]


def drop(rig, name="DOOR.SYS", changes=None, **form):
    """Write a dropfile in a node folder of its own."""
    folder = rig.folder / f"node{len(list(rig.folder.glob('node*')))}"
    folder.mkdir()
    (folder / name).write_bytes(WRITERS[name.upper()](changes, **form))
    return folder / name


async def flag_three_traps(caller):
    """Start from Booby Trap's page, and score 300."""
    await caller.sees(GAME_PAGE)
    await caller.sees(r"Flags left.*\n.* 22 ", after="p" + THREE_FLAGS)


def scores(rig):
    return [row.document["figures"].get("score") for row in rig.rows(schema.results)]


def players(rig):
    return sorted((row.name, row.board) for row in rig.rows(schema.players))
