"""A clock that is wrong for a while, and is then put right."""

from contextlib import contextmanager

import pytest

from door.base.clock import DAY, HOUR, MINUTE
from door.base.errors import Refused
from door.kit import Move, TableStatus
from door.store import retention
from door.store.db import schema
from door.store.halls import halls, seasons
from door.store.jobs.working import finish_jobs
from door.store.nodes import nodes
from door.store.players import calls, feedback, logins, merging, news
from door.store.plays import daily, tables
from tests.clocks import START
from tests.store.board import BEST, DARTS, TOTAL, Board

WRONG_DATES = {
    "1970": 5 * MINUTE,
    "last year": START - 400 * DAY,
    "next week": START + 7 * DAY,
    "2035": START + 3000 * DAY,
}


@pytest.fixture(params=WRONG_DATES)
def wrong_clock(board, request):
    @contextmanager
    def spell(rebooted=False):
        true, steady = board.clock.now(), board.clock.steady()
        (board.clock.reboot if rebooted else board.clock.set)(WRONG_DATES[request.param])
        steady = 0 if rebooted else steady
        board.write(calls.open_day)
        yield
        board.clock.set(true + board.clock.steady() - steady + HOUR * rebooted)
        board.write(calls.open_day)
        finish_jobs(board.store)

    board.write(calls.open_day)
    return spell


def streak(board, player):
    return board.read(daily.status, player, DARTS).streak


@pytest.mark.parametrize("rebooted", [False, True])
def test_it_costs_no_streak_season_or_allotment(board, zed, wrong_clock, rebooted):
    def play_a_day():
        board.play(zed, daily=True, time=9)
        board.play(zed, score=1)

    play_a_day()
    board.pass_days()
    with wrong_clock(rebooted):
        play_a_day()
        board.pass_days()
        play_a_day()
    assert board.left(zed) == (3, 2 + 2, 0)
    play_a_day()
    assert streak(board, zed) == 3
    assert board.hall() == board.hall(TOTAL, halls.ALL_TIME) == [("Zed", 3)]
    assert len(board.rows(schema.seasons)) == 1
    assert not [item for item in board.read(news.latest, 50) if "season" in item.text]
    assert all(START <= row.at <= board.clock.now() for row in board.rows(schema.results))
    for _ in range(6):
        board.pass_days()
        assert board.left(zed)[0] == 3
        play_a_day()
    assert streak(board, zed) == 9


def test_a_season_that_truly_ended_meanwhile_has_its_champion(board, zed, wrong_clock):
    board.play(zed, score=1)
    with wrong_clock():
        board.pass_days(20)
    assert [season.name for season in board.read(seasons.finished)] == ["January 2027"]
    assert [item.text for item in board.read(news.latest, 9)] == [
        "won the Darts season (January 2027)"
    ]


def test_it_ends_no_wait_early_and_makes_none_longer(board, zed, amy, wrong_clock):
    status = TableStatus("A table", turn=1, deadline=board.clock.now() + DAY)
    board.write(tables.move, None, "darts", zed, Move({}, status, sit=True))
    code = board.write(merging.make_code, amy)
    with wrong_clock():
        assert [each.due for each in board.read(tables.listed_for, zed)] == [False]
        assert board.read(merging.owner_of, code, zed).id == amy
        for _ in range(10):
            board.write(logins.attempt, "Zed", "192.0.2.1")
    with pytest.raises(Refused, match="Too many"):
        board.write(logins.attempt, "Zed", "192.0.2.1")
    board.clock.advance(16 * MINUTE)
    board.write(logins.attempt, "Zed", "192.0.2.1")
    with pytest.raises(Refused, match="out of date"):
        board.read(merging.owner_of, code, zed)
    board.pass_days()
    assert [each.due for each in board.read(tables.listed_for, zed)] == [True]


def test_nothing_is_removed_and_no_process_is_taken_for_dead(board, zed, wrong_clock):
    board.write(tables.move, None, "darts", zed, Move({}, TableStatus("", over=True), sit=True))
    board.write(feedback.leave, zed, "", "Hello")
    board.write(feedback.answer, 1, "Hello to you")
    board.write(lambda tx: tx.update(schema.processes, {}, machine="elsewhere"))
    with wrong_clock():
        board.write(nodes.reap)
        retention.enforce(board.store)
    for table in (schema.shared_tables, schema.feedback, schema.notices, schema.processes):
        assert len(board.rows(table)) == 1


def test_a_board_born_in_1970_keeps_its_first_games(tmp_path, database_url, monkeypatch):
    monkeypatch.setattr("tests.clocks.FakeClock.__init__.__defaults__", (MINUTE,))
    board = Board(tmp_path, database_url)
    board.play(board.player(), score=4)
    board.clock.set(START)
    board.write(calls.open_day)
    finish_jobs(board.store)
    assert board.read(seasons.finished) == []
    assert board.hall(BEST, halls.ALL_TIME) == board.hall(BEST) == [("Zed", 4)]
    assert board.left(board.player())[0] == 3
    board.store.close()


def test_a_single_step_back_redates_nothing_and_frees_the_streak(board, zed):
    board.play(zed, daily=True, time=9)
    board.clock.set(START - 100 * DAY)
    for _ in range(2):
        board.pass_days()
        board.play(zed, daily=True, time=9)
    finish_jobs(board.store)
    assert streak(board, zed) == 2
    assert board.rows(schema.plays)[0].began_at == START
