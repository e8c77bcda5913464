"""A sysop upgrades each release's board, by the manual's steps or by any command at all."""

import json
import re
import shlex
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy

from door.store.db.schema import REVISION
from door.store.nodes import liveness
from door.sysop.command_line import trapdoor
from tests.calls.callers import Caller
from tests.releases import RELEASES
from tests.releases.old_board import OldBoard
from tests.releases.shifted import shift_time

MANUAL = Path(__file__).parents[2] / "CHANGELOG.md"
# Every other command is typed bare.
ARGUMENTS = {
    "init": "other-folder",
    "install": "synchronet",
    "instructions": "hurkle",
    "replay": "2 --cast 2.cast",
    "bulletins": "text",
    "notices": "DOOR.SYS",
    "backup": "board.zip",
    "interbbs": "create Cellars --tag HOME",
    "levels": "list",
    "questions": "list",
}
FIRST_WITH_A_LEAGUE = "0019"  # the boards from this schema on are in one, so cannot found one
TAKE_CALLS = ("serve", "run", "play")
WOULD_REPLACE_THE_BOARD = ("restore", "new-board")
OTHERS = [
    name
    for name in trapdoor.list_commands(None)
    if name not in (*TAKE_CALLS, *WOULD_REPLACE_THE_BOARD)
]

OF_OLDER_SCHEMAS = [
    release
    for release in RELEASES
    if json.loads(zipfile.Path(release / "backup.zip", "manifest.json").read_bytes())["schema"]
    != REVISION
]

on_sqlite = pytest.mark.parametrize("database_kind", ["sqlite"])


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
async def board(request, tmp_path, database_kind, blank_database_url, monkeypatch):
    """As the release left it."""
    board = OldBoard(request.param, tmp_path)
    shift_time(board.soon_after_the_backup, monkeypatch.setattr)
    monkeypatch.chdir(tmp_path)
    board.lay_in_place(blank_database_url if database_kind == "postgresql" else None)
    board.url = blank_database_url
    board.stored = _stored(board)
    yield board
    board.close()


def _execute(board, *statements, **values):
    engine = sqlalchemy.create_engine(board.url, poolclass=sqlalchemy.NullPool)
    with engine.begin() as db:
        results = [db.execute(sqlalchemy.text(each), values) for each in statements]
        return [each.all() for each in results if each.returns_rows]


def _stored(board):
    return _execute(board, "SELECT id, name FROM players", "SELECT id, player_id FROM plays")


def _schema(board):
    return _execute(board, "SELECT version_num FROM alembic_version")[0][0][0]


def _is_whole(board):
    assert "No problems found." in board.run("check")
    assert list(map(set, _stored(board))) == list(map(set, board.stored))


def _refusal(board, capsys, *words):
    with pytest.raises(AssertionError, match="failed"):
        board.run(*words)
    return capsys.readouterr().err


async def test_the_manuals_steps_lose_nothing(board, capsys):
    steps = re.search(r"(?s)## Upgrade\n\n(1\..*?)\n\n", MANUAL.read_text())[1]
    commands = re.findall(r"`trapdoor ([^`]+)`", steps)
    assert commands == ["backup before-upgrade.zip", "check"]
    for command in commands:
        board.run(*shlex.split(command))
    assert capsys.readouterr().err == ""
    assert _schema(board) == board.manifest["schema"]  # so the old release could still go on

    await board.serve()
    assert _schema(board) == REVISION
    _is_whole(board)


def test_a_backup_of_an_older_database_is_restored_whole(board):
    board.run("backup", "before-upgrade.zip")
    board.run("restore", "before-upgrade.zip", "--force")
    _is_whole(board)


@on_sqlite
@pytest.mark.parametrize("command", OTHERS)
def test_any_command_may_come_first(board, capsys, command):
    arguments = ARGUMENTS.get(command, "")
    if command == "interbbs" and board.manifest["schema"] >= FIRST_WITH_A_LEAGUE:
        arguments = "sync"
    board.run(command, *arguments.split())
    assert "damaged" not in capsys.readouterr().err
    _is_whole(board)


def test_a_command_that_would_replace_the_board_says_what_is_there(board, capsys):
    assert "already holds a board" in _refusal(board, capsys, "new-board")
    told = _refusal(board, capsys, "restore", RELEASES[0] / "backup.zip")
    players, plays = board.stored
    own = [player for player in players if not player.name.startswith("Ivy")]  # she calls ATTIC
    assert f"with {len(own)} players and {len(plays)} plays; restoring would lose" in told
    _is_whole(board)


@on_sqlite
async def test_a_door_may_come_first(board):
    await board.door().sees("Night Owl")
    _is_whole(board)


@on_sqlite
async def test_play_may_come_first(board):
    command = board.command("play", "--as", "Wren")
    board.callers.append(Caller.launch(command))
    await board.callers[-1].sees("Wren ∙ Node")
    _is_whole(board)


@on_sqlite
def test_check_tells_an_older_database_from_a_damaged_one(board, capsys):
    assert board.read("check")["needs_upgrade"] == (board.manifest["schema"] != REVISION)
    with closing(sqlite3.connect(board.folder / "data" / "trapdoor.db")) as db:
        db.execute("DROP TABLE grants")
    told = _refusal(board, capsys, "check")
    assert "is damaged" in told and "loses every play" in told


@on_sqlite
@pytest.mark.parametrize("board", OF_OLDER_SCHEMAS, indirect=True, ids=lambda folder: folder.name)
async def test_a_door_that_meets_an_older_server_tells_its_caller(board, capsys):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as older:
        _execute(
            board,
            "INSERT INTO processes (machine, pid, beat_at, server) VALUES (:machine, :pid, :at, 1)",
            machine=liveness.this_machine(),
            pid=older.pid,
            at=round(board.soon_after_the_backup * 1000),
        )
        door = board.door()
        await door.sees(r"closed while it is being upgraded[\s\S]*Press a key")
        assert door.process.poll() is None
        assert f"an older Trapdoor is using it (process {older.pid})" in _refusal(
            board, capsys, "check"
        )
        older.communicate(b"\n")
    _is_whole(board)
