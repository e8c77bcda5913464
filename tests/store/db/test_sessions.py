import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest
from sqlalchemy import event, make_url, text
from sqlalchemy.exc import IntegrityError

from door.base.errors import Unavailable
from door.store.db import engines, schema, write_ahead_log
from door.store.nodes import nodes
from door.store.players import players
from tests.store.board import Board
from tests.store.crowd import call_at_once

sqlite_only = pytest.mark.parametrize("database_kind", ["sqlite"])


def test_a_last_slot_is_spent_once_among_processes(board, zed):
    board.play(zed)
    board.play(zed)
    outcomes = [outcome for _, outcome in call_at_once(board.path, 6)]
    assert sorted(outcomes) == ["played"] + ["refused"] * 5
    assert len(board.rows(schema.plays)) == 3


def test_twenty_processes_start_at_once_on_no_database(tmp_path, blank_database_url):
    settings = tmp_path / "sysop.toml"
    settings.write_text(f'[board]\ndatabase = "{blank_database_url}"\n')
    numbers, outcomes = zip(*call_at_once(settings, 20), strict=True)
    assert numbers == tuple(range(1, 21))
    assert outcomes.count("played") == 3


@pytest.mark.parametrize("database_kind", ["postgresql"])
@pytest.mark.parametrize("level", ["repeatable read", "serializable"])
def test_racing_writes_see_each_other_whatever_the_default_isolation(board, level):
    def count(tx):
        tx.set_fact("count", str(int(tx.fact("count") or 0) + 1))

    def set_default(tx, setting):
        name = board.store.engine.url.database
        tx.db.exec_driver_sql(f'ALTER DATABASE "{name}" {setting}')

    board.write(set_default, f"SET default_transaction_isolation = '{level}'")
    board.store.close()
    try:
        with ThreadPoolExecutor(3) as threads:
            list(threads.map(board.write, [count] * 90))
    finally:
        board.write(set_default, "RESET default_transaction_isolation")
    assert board.read(lambda tx: tx.fact("count")) == "90"


def test_the_database_itself_refuses_a_slot_spent_twice(board, zed):
    board.play(zed)
    twin = board.rows(schema.plays)[0]._asdict() | {"id": 99}
    with pytest.raises(IntegrityError):
        board.write(lambda tx: tx.insert(schema.plays, **twin))


def test_a_reader_sees_one_moment(board):
    with board.store.transaction(writing=False) as tx:
        assert players.by_handle(tx, "Zed") is None
        board.player("Zed")
        assert players.by_handle(tx, "Zed") is None


def test_a_locked_database_charges_nothing_and_comes_back(board, zed, monkeypatch):
    monkeypatch.setattr(engines, "WAIT_SECONDS", 0.05)
    board.store.close()  # so that it connects again, with that wait
    with board.store.transaction(writing=True):
        with pytest.raises(Unavailable, match="lock"):
            board.begin(zed)
        assert board.left(zed) == (3, 0, 0)
    board.begin(zed)
    assert board.left(zed) == (2, 0, 0)


def test_work_that_fails_is_undone_and_spoils_no_later_work(board):
    def write(tx, name, fail):
        tx.db.execute(schema.facts.insert(), {"name": name, "value": ""})
        if fail:
            raise KeyError

    for name in ("one", "two"):
        with pytest.raises(KeyError):
            board.store.write(write, f"failed {name}", fail=True)
        board.store.write(write, name, fail=False)
    names = {row.name for row in board.rows(schema.facts)}
    assert names & {"one", "two", "failed one", "failed two"} == {"one", "two"}


@sqlite_only
def test_the_log_is_moved_into_the_database_only_while_nobody_can_commit(board):
    path, others_could_write = board.store.path, []

    @event.listens_for(board.store.engine, "before_cursor_execute")
    def try_to_write(db, cursor, statement, *_):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(path, timeout=0)) as other, suppress(sqlite3.Error):
                others_could_write.append(other.execute("BEGIN IMMEDIATE"))

    before = path.stat().st_size
    board.write(lambda tx: tx.set_fact("large", "x" * 5_000_000))
    assert path.stat().st_size == before  # SQLite made no checkpoint of its own
    board.write(lambda tx: tx.set_fact("small", "x"))
    assert path.stat().st_size > 5_000_000 and not others_could_write
    assert Path(f"{path}-wal").stat().st_size <= write_ahead_log.LIMIT_BYTES


@sqlite_only
def test_an_awaited_write_is_synced_in_full(board, disk):
    def pragmas(tx):
        return [tx.value(text(f"PRAGMA {name}")) for name in ("synchronous", "fullfsync")]

    with board.store.transaction(writing=True, synced=False) as tx:
        assert pragmas(tx) == [1, 1]
    assert board.write(pragmas) == [2, 1]


@sqlite_only
def test_closing_lets_go_of_the_file(board):
    with board.store.transaction(writing=False):
        board.store.read(nodes.count)
    board.store.close()
    assert not Path(f"{board.store.path}-wal").exists()


@sqlite_only
def test_a_database_that_has_gone_is_not_replaced_by_an_empty_one(board, zed, tmp_path):
    moved = board.store.path.rename(tmp_path / "moved.db")
    with pytest.raises(Unavailable, match="put the database back"):
        board.begin(zed)
    moved.rename(board.store.path)
    board.begin(zed)
    assert board.left(zed) == (2, 0, 0)


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / "sherlock.db"
    path.write_text("Not a database at all. " * 50)
    with pytest.raises(Unavailable, match=r"sherlock\.db is damaged \(file is not a"):
        Board(tmp_path, f"sqlite:///{path}")
    assert path.read_text() == "Not a database at all. " * 50


@pytest.mark.parametrize("database_kind", ["postgresql"])
def test_a_postgresql_error_is_one_line_without_the_password(tmp_path, database_url):
    url = make_url(database_url).set(database="no_such_board")
    url = url.set(password=url.password or "hunter2")
    with pytest.raises(Unavailable, match="no_such_board") as raised:
        Board(tmp_path, url.render_as_string(hide_password=False))
    assert f":{url.password}@" not in str(raised.value) and "\n" not in str(raised.value)


def test_a_database_that_has_lost_its_tables_is_unavailable(board):
    board.write(lambda tx: schema.nodes.drop(tx.db))
    with pytest.raises(Unavailable, match="nodes"):
        board.read(nodes.count)


@sqlite_only
def test_the_group_can_write_a_new_database(tmp_path, blank_database_url):
    store = Board(tmp_path, blank_database_url).store
    assert {path.stat().st_mode & 0o777 for path in store.path.parent.iterdir()} == {0o600}
    store.close()
