from door.store.db import schema
from door.store.halls import halls, rebuilding
from door.store.halls.halls import ALL_TIME, BoardScore
from door.store.players import players
from door.store.plays import plays
from tests.store.board import BEST, DARTS, FASTEST, RUNS, SKITTLES, TOTAL


def test_one_row_for_each_player_whichever_way_the_hall_runs(board, zed, amy):
    board.play(zed, score=5, time=30)
    board.play(zed, score=4, time=20)
    board.play(amy, score=7, time=25)
    board.play(amy, score=0)
    assert board.hall(TOTAL) == [("Zed", 9), ("Amy", 7)]
    assert board.hall(BEST) == [("Amy", 7), ("Zed", 5)]
    assert board.hall(FASTEST) == [("Zed", 20), ("Amy", 25)]


def test_a_tie_goes_to_the_tie_break_and_then_to_the_earlier(board, zed, amy):
    board.play(amy, score=5, time=30)
    board.play(zed, score=5, time=30)
    board.play(amy, score=0)
    board.play(board.player("Bob"), score=5, time=29)
    assert [name for name, _ in board.hall(BEST)] == ["Bob", "Amy", "Zed"]
    assert [name for name, _ in board.hall(TOTAL)] == ["Amy", "Zed", "Bob"]


def test_a_players_own_rank_is_found_below_the_hall(board, zed):
    others = [board.player(f"Player {number}") for number in range(5)]
    played = [board.play(player, score=1) for player in others]
    entries = [board.read(halls.own, DARTS, BEST, ALL_TIME, player) for player in others]
    assert len(board.hall(BEST)) == 3
    assert [(entry.rank, entry.play) for entry in entries] == list(enumerate(played, 1))
    assert board.read(halls.own, DARTS, TOTAL, ALL_TIME, others[0]).play is None
    assert board.read(halls.own, DARTS, BEST, ALL_TIME, zed) is None


def test_a_hall_with_a_row_for_each_play(board, zed, amy):
    board.play(amy, SKITTLES, run=2)
    board.play(amy, SKITTLES, run=3)
    best, second, _ = (board.play(zed, SKITTLES, run=run) for run in (9, 8, 7))
    assert board.hall(RUNS, game=SKITTLES) == [("Zed", 9), ("Zed", 8), ("Zed", 7)]
    own = board.read(halls.own, SKITTLES, RUNS, ALL_TIME, amy)
    assert (own.rank, own.standing.value) == (4, 3)
    board.write(plays.strike, best)
    board.write(plays.strike, second)
    assert board.hall(RUNS, game=SKITTLES) == [("Zed", 7), ("Amy", 3), ("Amy", 2)]


def test_a_players_rows_stop_growing_at_the_halls_size(board, zed):
    board.set("games.skittles", games_per_day=0)
    for run in (3, 1, 5, 2, 4):
        last = board.play(zed, SKITTLES, run=run)
    assert len(board.rows(schema.standings)) == 2 * RUNS.size
    board.write(plays.strike, last)
    assert board.hall(RUNS, game=SKITTLES) == [("Zed", 5), ("Zed", 3), ("Zed", 2)]


def test_a_deleted_players_rows_make_room_for_others(board, zed, amy):
    for run in (1, 2, 3):
        board.play(zed, SKITTLES, run=10 * run)
        board.play(amy, SKITTLES, run=run)
    board.write(lambda tx: tx.delete(schema.players, id=zed))
    board.write(rebuilding.rebuild, SKITTLES, zed)
    assert board.hall(RUNS, game=SKITTLES) == [("Amy", 3), ("Amy", 2), ("Amy", 1)]


def test_boards_are_ranked_by_their_callers_places(board, zed):
    visitor = board.write(players.vouched_for, players.Vouched("ACME", "Zed", "Zed")).id
    board.play(visitor, score=9)
    board.play(zed, score=1)
    assert board.hall() == [("Zed (ACME)", 9), ("Zed", 1)]
    assert board.read(halls.league) == [BoardScore("ACME", 6, 2, 1), BoardScore("", 4, 0, 1)]
