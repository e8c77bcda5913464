from contextlib import suppress

import pytest

from door.store.db import schema
from door.store.halls import halls, rebuilding
from door.store.jobs.working import finish_jobs
from door.store.players import deleting, merging, players, roster
from door.store.plays import plays
from tests.store.board import BEST, DARTS, TOTAL

DAYS = 8


@pytest.fixture(autouse=True)
def _veterans(board, zed, amy, monkeypatch):
    """Each day Zed scores 1, Amy 10, Zed 100 and Amy 1000, and both play the daily."""
    monkeypatch.setattr(deleting, "_PLAYS_AT_ONCE", 4)
    board.set(make_up_days=1)
    board.set("games.skittles", make_up_days=1)
    for day in range(DAYS):
        board.pass_days(min(day, 1))
        for player, score in [(zed, 1), (amy, 10), (zed, 100), (amy, 1000)]:
            board.play(player, score=score)
        board.play(amy, daily=True, time=50)
        board.play(zed, daily=True, time=5)


def finish_despite_kills(board, monkeypatch):
    """The worker is killed before every third write. Gives how often."""
    write, kills = board.store.write, 0

    def mortal(*args, **kwargs):
        if not lives:
            raise KeyboardInterrupt
        lives.pop()
        return write(*args, **kwargs)

    monkeypatch.setattr(board.store, "write", mortal)
    while board.rows(schema.jobs):
        lives, kills = [1, 2, 3], kills + 1
        with suppress(KeyboardInterrupt):
            finish_jobs(board.store)
    return kills


def names(board):
    return [player.name for player in board.read(roster.everyone)]


def test_a_long_merge_holds_at_once_and_is_finished_later(board, zed, amy, monkeypatch):
    board.write(merging.merge, amy, zed)
    assert names(board) == ["Zed"] and board.read(players.by_handle, "Amy").id == zed
    assert board.left(zed) == (0, 0, 0)
    assert any(play.player_id == amy for play in board.rows(schema.plays))
    assert finish_despite_kills(board, monkeypatch) > 2
    assert board.hall(TOTAL, halls.ALL_TIME) == [("Zed", 1010 * DAYS)]
    dailies = [row.merit for row in board.rows(schema.standings) if row.hall == "daily"]
    assert dailies == [50] * DAYS
    assert len(board.rows(schema.plays)) == 6 * DAYS and len(board.rows(schema.players)) == 1


def test_a_merge_may_follow_one_that_is_unfinished(board, zed, amy):
    bob = board.player("Bob")
    board.write(merging.merge, amy, zed)
    board.write(merging.merge, zed, bob)
    finish_jobs(board.store)
    assert board.hall(BEST) == [("Bob", 1000)]
    assert [play.player_id for play in board.rows(schema.plays)] == [bob] * 6 * DAYS


def test_a_delete_takes_whoever_was_being_merged_in(board, zed, amy, monkeypatch):
    board.write(merging.merge, amy, zed)
    board.write(roster.delete, zed)
    assert names(board) == [] and board.read(players.by_handle, "Amy") is None
    assert finish_despite_kills(board, monkeypatch) > 2
    for table in (schema.players, schema.plays, schema.results, schema.standings):
        assert board.rows(table) == []


def test_a_strike_among_many_plays_is_left_to_a_job(board, zed, amy):
    board.write(plays.strike, board.play(zed, score=5000))
    assert board.hall(BEST)[0] == ("Zed", 5000)
    finish_jobs(board.store)
    assert board.hall(BEST) == [("Amy", 1000), ("Zed", 100)]


@pytest.mark.parametrize(("meanwhile", "total"), [("plays", 807 + 7), ("strikes", 807 - 100)])
def test_a_rebuild_allows_for_what_happens_after_its_read(
    board, zed, monkeypatch, meanwhile, total
):
    board.write(plays.strike, 1)
    write_in_batches = board.store.write_in_batches

    def overtaken(*args):
        monkeypatch.setattr(board.store, "write_in_batches", write_in_batches)
        board.play(zed, score=7) if meanwhile == "plays" else board.write(plays.strike, 3)
        write_in_batches(*args)

    monkeypatch.setattr(board.store, "write_in_batches", overtaken)
    rebuilding.rebuild_in_steps(board.store, DARTS, zed)
    assert board.hall(TOTAL, halls.ALL_TIME)[1] == ("Zed", total)
