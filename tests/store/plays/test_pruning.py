import pytest

from door.store.db import schema, sessions
from door.store.plays import pruning, replays
from door.upkeep import daily_job, logs
from tests.store.board import DARTS, SKITTLES


@pytest.fixture(autouse=True)
def _no_room(board, monkeypatch):
    monkeypatch.setattr(sessions, "REST_SECONDS", 0)
    board.set("board", replay_megabytes=0)
    board.set(games_per_day=0)
    board.set("games.skittles", games_per_day=0)


def played(board, player, size=10, **figures):
    play = board.play(player, **figures)
    board.write(replays.add_chunk, play, bytes(size))
    return play


def kept(board):
    return sorted({row.play_id for row in board.rows(schema.recordings)})


def push_out_of_the_last_three(board, *players):
    return [played(board, player) for player in players for _ in range(3)]


def test_each_players_last_three_and_open_plays_stay(board, zed, amy):
    unfinished = board.begin(zed)
    board.write(replays.add_chunk, unfinished, b"so far")
    amys = played(board, amy)
    zeds = [played(board, zed) for _ in range(5)]
    assert pruning.prune(board.store) == 2
    assert kept(board) == [unfinished, amys, *zeds[2:]]
    assert len(board.rows(schema.plays)) == 7


def test_entries_stay_in_past_seasons_and_days_but_not_below_the_hall(board):
    players = [board.player(name) for name in ("Zed", "Amy", "Bo", "Cy")]
    played(board, players[0], score=1)  # bettered by the same player
    january = [played(board, player, score=9 - n) for n, player in enumerate(players)]
    daily = played(board, players[3], daily=True, time=5)
    board.pass_days(31)
    february = [played(board, player, score=90 + n) for n, player in enumerate(players)]
    last = push_out_of_the_last_three(board, *players)
    pruning.prune(board.store)
    assert kept(board) == [*january[:3], daily, *february[1:], *last]


def test_a_hall_with_a_row_for_each_play_keeps_them_all(board, zed):
    runs = [played(board, zed, game=SKITTLES, run=run) for run in (9, 1, 8, 7)]
    last = push_out_of_the_last_three(board, zed)
    pruning.prune(board.store)
    assert kept(board) == [runs[0], *runs[2:], *last]


def test_a_game_that_is_not_installed_keeps_its_entries(board, zed):
    run = played(board, zed, game=SKITTLES, run=9)
    last = push_out_of_the_last_three(board, zed)
    board.store.games = {DARTS.name: DARTS}
    pruning.prune(board.store)
    assert kept(board) == [run, *last]


def test_the_rest_go_oldest_first_until_they_fit(board, zed):
    board.set("board", replay_megabytes=1)
    best = played(board, zed, size=pruning.MEGABYTE, score=1)
    sizes = (1, pruning.MEGABYTE // 2, pruning.MEGABYTE // 2)
    spare = [played(board, zed, size) for size in sizes]
    last = push_out_of_the_last_three(board, zed)
    assert pruning.prune(board.store) == 1
    assert kept(board) == [best, *spare[1:], *last]
    assert pruning.prune(board.store) == 0


def test_no_write_takes_more_than_a_batch(board, zed, monkeypatch):
    monkeypatch.setattr(pruning, "BATCH", 2)
    for _ in range(8):
        played(board, zed)
    left, write = [], board.store.write

    def counted(*arguments):
        more = write(*arguments)
        left.append(len(kept(board)))
        return more

    monkeypatch.setattr(board.store, "write", counted)
    pruning.prune(board.store)
    assert left == [6, 4, 3]


def test_the_daily_job_backs_up_what_it_is_about_to_prune(board, zed, monkeypatch):
    plays = [played(board, zed) for _ in range(4)]
    backed_up = []
    monkeypatch.setattr(daily_job, "installed_games", lambda: board.games)
    monkeypatch.setattr(logs, "log_to_file", lambda _: None)
    monkeypatch.setattr(daily_job, "back_up", lambda *_: backed_up.extend(kept(board)))
    daily_job.main("2027-01-15", str(board.path))
    assert (backed_up, kept(board)) == (plays, plays[1:])
