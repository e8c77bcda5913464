"""The two boards. Each is made once, and every timing works on a copy."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.everything import history, league
from benchmarks.interbbs import Plays
from door.catalog import installed_games
from door.settings import FILE_NAME, LiveSettings
from door.store import retention
from door.store.db.schema import REVISION
from door.store.db.sessions import Store
from door.store.plays import pruning
from door.upkeep.dealer import deal_rooms

SETTINGS = """
[board]
bulletins = "bulletins"
[sysop]
players = ["Caller0"]
[telnet]
port = 0
[web]
enabled = true
port = 0
[ssh]
enabled = true
port = 0
[descent]
days_ahead = 0
make_up_days = 1
[interbbs]
wall = true
"""


class Age(NamedTuple):
    name: str
    days: int
    other_boards: int


AGES = (Age("new", 7, 1), Age("old", 3652, 100))


def open_store(folder: Path) -> Store:
    return Store(LiveSettings(folder / FILE_NAME, installed_games()), installed_games())


def made_in(workshop: Path, age: Age, seed: int) -> Path:
    """Its past ends today, so it is made again on another day."""
    folder = workshop / f"{age.name}-{seed}-{REVISION}-{date.today()}"
    if folder.exists():
        return folder
    with tempfile.TemporaryDirectory(dir=workshop) as scratch:
        draft, random = Path(scratch, "board"), Random(seed)
        draft.mkdir()
        (draft / FILE_NAME).write_text(SETTINGS)
        with closing(open_store(draft)) as store:
            store.write(league.found, random)
            plays = Plays(store, random)
            store.write(history.live, age.days, random)
            store.write(league.fill, age.other_boards, age.days, plays, random)
            deal_rooms(store)
            store.write(history.finish_todays_rooms)
            retention.enforce(store)
            pruning.prune(store)
        return draft.rename(folder)


@contextmanager
def copy_of(board: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        yield shutil.copytree(board, Path(scratch, "board"))
