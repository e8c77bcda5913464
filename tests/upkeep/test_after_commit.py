import os
import threading
import zipfile

import pytest

from door.store.db import schema
from door.store.db.transaction import FIRST_CALL_OF_DAY, HALLS_CHANGED
from door.store.jobs import queue
from door.upkeep.after_commit import after_commit
from door.upkeep.archive import UNFINISHED
from door.upkeep.rotation import back_up


@pytest.fixture
def database_kind():
    return "sqlite"


def test_changed_halls_rewrite_the_bulletins(board, tmp_path):
    board.set("board", bulletins="text")
    board.play(board.player(), score=5)
    after_commit(board.store, {HALLS_CHANGED})
    assert b"Zed" in (tmp_path / "text" / "darts.asc").read_bytes()
    assert not (tmp_path / "backups").exists()


def test_trouble_is_only_logged(board, caplog, capfd):
    board.set("board", bulletins="sysop.toml")
    after_commit(board.store, {HALLS_CHANGED})
    assert "the bulletins were not written" in caplog.text
    assert capfd.readouterr() == ("", "")


def test_the_first_call_starts_a_backup(board, tmp_path, capfd):
    after_commit(board.store, {FIRST_CALL_OF_DAY})
    (waiter,) = (thread for thread in threading.enumerate() if thread.name == "daily job")
    waiter.join(120)
    with zipfile.ZipFile(tmp_path / "backups" / "daily-2027-01-15.zip") as archive:
        assert archive.namelist() == ["manifest.json", "trapdoor.db", "sysop.toml"]
    assert "backed up to" in (tmp_path / "trapdoor.log").read_text()
    assert capfd.readouterr() == ("", "")


def test_seven_are_kept_and_a_killed_one_is_cleared(board, tmp_path):
    killed = tmp_path / "backups" / f"{UNFINISHED}x"
    killed.mkdir(parents=True)
    os.utime(killed, (0, 0))
    (tmp_path / "backups" / "mine.zip").touch()
    for day in range(1, 10):
        board.pass_days()
        back_up(board.settings.current, f"2027-01-0{day}", board.clock.now())
    kept = sorted(path.name for path in (tmp_path / "backups").iterdir())
    assert kept == [*(f"daily-2027-01-0{day}.zip" for day in range(3, 10)), "mine.zip"]


def test_a_waiting_job_is_done_by_another_process_and_makes_no_backup(board, tmp_path):
    board.write(queue.add, "delete", board.player())
    after_commit(board.store, board.store.announcements)
    (waiter,) = (thread for thread in threading.enumerate() if thread.name == "daily job")
    waiter.join(120)
    assert board.rows(schema.players) == board.rows(schema.jobs) == []
    assert not (tmp_path / "backups").exists()
