"""A database that is lost, damaged, out of room or out of reach, and backups that are no good."""

import errno
import secrets
import shlex
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest
from sqlalchemy import NullPool, create_engine, make_url

from door.base.clock import DAY
from door.base.errors import Unavailable
from door.store.db import schema
from door.store.db.errors import Damaged
from door.store.db.sessions import Store
from door.store.db.worker import Database
from door.store.nodes import nodes
from door.store.players import players
from door.store.plays import replays
from door.upkeep import daily_job, logs
from door.upkeep.rotation import back_up
from tests.clocks import START

on_sqlite = pytest.mark.parametrize("database_kind", ["sqlite"])
on_postgresql = pytest.mark.parametrize("database_kind", ["postgresql"])


def daily(board):
    now, settings = board.clock.now(), board.settings.current
    back_up(settings, settings.day(now).isoformat(), now)


def backups(board):
    return sorted(path.name for path in (board.settings.current.data_folder / "backups").iterdir())


@pytest.fixture
def stopped(board):
    """Zed has played, the day's backup is made, and nothing runs."""
    board.write(replays.add_chunk, board.play(board.player(), score=5), b"replay")
    daily(board)
    board.write(nodes.retire, board.process)
    board.store.close()
    return board


def follow_the_advice(sysop, told):
    command = next(each for each in told.split("`") if each.startswith("trapdoor restore"))
    sysop.does(*shlex.split(command)[1:])


def check_says(sysop):
    ran = sysop.run("check")
    assert ran.status
    return ran.out + ran.err


def overwrite_the_page_of(board, table):
    with closing(sqlite3.connect(board.store.path)) as db:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = db.execute(query, [table]).fetchone()
    with board.store.path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xaa" * size)


@on_sqlite
@pytest.mark.parametrize("emptied", [False, True])
def test_a_lost_database_is_never_replaced_unasked(stopped, sysop, emptied):
    path = stopped.store.path
    path.write_bytes(b"") if emptied else path.unlink()
    with pytest.raises(Unavailable, match=r"newest backup is daily-2027-01-15\.zip.*new-board"):
        Store(stopped.settings, stopped.games)
    assert path.exists() == emptied
    follow_the_advice(sysop, check_says(sysop))
    assert stopped.hall() == [("Zed", 5)]


@on_postgresql
def test_nor_are_postgresqls_tables(stopped, sysop):
    stopped.write(
        lambda tx: tx.db.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    )
    with pytest.raises(Unavailable, match="a board has run here"):
        Store(stopped.settings, stopped.games)
    follow_the_advice(sysop, check_says(sysop))
    assert stopped.hall() == [("Zed", 5)]


@on_sqlite
def test_starting_afresh_keeps_the_old_backups(stopped, sysop):
    assert "already holds a board" in sysop.is_refused("new-board")
    stopped.store.path.unlink()
    sysop.does("new-board")
    daily(stopped)
    assert backups(stopped) == ["daily-2027-01-15.zip", "kept-2027-01-15-1.zip"]
    assert sysop.reads("players") == []


@on_sqlite
def test_an_older_database_does_not_overwrite_a_better_backup(stopped, tmp_path):
    older = shutil.copy(stopped.store.path, tmp_path / "older.db")
    stopped.player("Amy")
    daily(stopped)
    better = (tmp_path / "backups" / "daily-2027-01-15.zip").read_bytes()
    stopped.store.close()
    shutil.copy(older, stopped.store.path)
    daily(stopped)
    assert (tmp_path / "backups" / "kept-2027-01-15-1.zip").read_bytes() == better


@on_sqlite
def test_backups_of_wrong_dates_push_out_no_real_one_and_do_not_stay(board):
    def a_call():
        board.player(f"Z{secrets.token_hex(4)}")
        daily(board)

    a_call()
    for year in range(1, 8):
        board.clock.set(START + year * 365 * DAY)
        a_call()
    assert "daily-2027-01-15.zip" in backups(board)
    board.clock.set(START)
    for _ in range(7):
        board.pass_days()
        a_call()
    assert backups(board) == [f"daily-2027-01-{day}.zip" for day in range(16, 23)]


@on_sqlite
def test_damage_is_reported_with_its_cure_and_spoils_no_backup(stopped, sysop):
    overwrite_the_page_of(stopped, "recordings")
    with pytest.raises(Damaged, match=r"is damaged.*daily-2027-01-15\.zip"):
        daily(stopped)
    told = check_says(sysop)
    assert "is damaged" in told
    follow_the_advice(sysop, told)
    assert [row.chunk for row in stopped.rows(schema.recordings)] == [b"replay"]


@on_sqlite
def test_the_daily_job_removes_nothing_from_a_database_that_fails_its_test(stopped, monkeypatch):
    tidied = []
    monkeypatch.setattr(daily_job, "tidy", lambda *_, daily: tidied.append(True))
    monkeypatch.setattr(logs, "log_to_file", lambda _: None)
    monkeypatch.setattr(daily_job, "installed_games", lambda: stopped.games)
    daily_job.main("2027-01-16", str(stopped.path))
    assert tidied == [True]

    with closing(sqlite3.connect(stopped.store.path)) as db, db:
        db.execute("UPDATE results SET document = '[1]'")
    daily_job.main("2027-01-17", str(stopped.path))
    assert tidied == [True]
    assert backups(stopped) == ["daily-2027-01-15.zip", "daily-2027-01-16.zip", "flawed.zip"]


@on_sqlite
def test_advice_to_restore_says_what_would_be_lost(stopped, sysop):
    overwrite_the_page_of(stopped, "recordings")
    assert "loses every play, new player and change since 2027-01-15 at " in check_says(sysop)


@on_sqlite
async def test_one_impossible_write_blocks_no_other(stopped, caplog):
    overwrite_the_page_of(stopped, "recordings")
    database = Database(stopped.store)
    database.post(replays.add_chunk, 1, b"more")
    database.post(players.at_the_keyboard, "Amy")
    await database.write(players.at_the_keyboard, "Bob")
    assert [row.name for row in stopped.rows(schema.players)] == ["Zed", "Amy", "Bob"]
    assert caplog.text.count("is damaged") == 1
    await database.close()


@on_sqlite
def test_a_full_disk_is_named_as_such(stopped, sysop, monkeypatch):
    def overfill(tx):
        tx.db.exec_driver_sql("PRAGMA max_page_count = 1")
        replays.add_chunk(tx, 1, bytes(1_000_000))

    def no_space(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(Unavailable, match="its disk is full; free some space"):
        stopped.write(overfill)
    monkeypatch.setattr("os.fsync", no_space)
    told = check_says(sysop)
    assert "No space left on device; free some space" in told and "restore" not in told


@pytest.fixture
def url_of_a_guest(blank_database_url):
    """A user who may connect, and no more."""
    url, name = make_url(blank_database_url), f"guest_{secrets.token_hex(8)}"
    with create_engine(url, isolation_level="AUTOCOMMIT", poolclass=NullPool).connect() as db:
        db.exec_driver_sql(f"CREATE ROLE {name} LOGIN PASSWORD 'guest'")
        db.exec_driver_sql("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
        yield url.set(username=name, password="guest").render_as_string(hide_password=False)
        db.exec_driver_sql(f"DROP ROLE {name}")


@on_postgresql
def test_check_tries_the_right_to_make_tables(url_of_a_guest, sysop, tmp_path):
    (tmp_path / "sysop.toml").write_text(f'[board]\ndatabase = "{url_of_a_guest}"')
    told = check_says(sysop)
    assert "permission denied for schema public" in told and "GRANT USAGE, CREATE" in told


@on_sqlite
@pytest.mark.parametrize(
    ("harm", "told"),
    [
        ("DROP TABLE feedback", "the table feedback is missing"),
        ("ALTER TABLE players DROP COLUMN banned", "the column players.banned is missing"),
        ("DELETE FROM plays", "points to plays 1, which is gone"),
        ("UPDATE results SET document = '{oops'", "results.document cannot be read"),
        ("UPDATE results SET document = '[1]'", "results.document cannot be read"),
        ("UPDATE plays SET day = 'Monday'", "plays.day holds text in place of integer"),
        ("UPDATE alembic_version SET version_num = '0000'", "no release"),
        ("UPDATE alembic_version SET version_num = 'abc123'", "no release"),
        ("DELETE FROM alembic_version", "damaged"),
    ],
)
def test_a_flawed_backup_is_refused_before_anything_changes(stopped, sysop, tmp_path, harm, told):
    snapshot = tmp_path / "snapshot.db"
    with zipfile.ZipFile(tmp_path / "backups" / "daily-2027-01-15.zip") as good:
        entries = {name: good.read(name) for name in good.namelist()}
    snapshot.write_bytes(entries["trapdoor.db"])
    with closing(sqlite3.connect(snapshot, isolation_level=None)) as db:
        db.execute(harm)
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as bad:
        for name, content in (entries | {"trapdoor.db": snapshot.read_bytes()}).items():
            bad.writestr(name, content)
    before = stopped.store.path.read_bytes()
    assert told in sysop.is_refused("restore", "bad.zip", "--force")
    assert stopped.store.path.read_bytes() == before
    assert backups(stopped) == ["daily-2027-01-15.zip"]
