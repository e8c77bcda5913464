import pytest

from door import kit
from door.descent import rules
from door.descent.game import DESCENT, PERFECT_DAYS
from door.store.db import batches, schema
from door.store.descent import awards, climbs, progress, tries
from door.store.halls import halls, rebuilding, seasons
from door.store.jobs.working import finish_jobs
from door.store.players import calls, merging, news, roster
from door.store.plays import daily, plays
from tests.store.descent.rooms import ATTIC, BARN


def held(board, player):
    return set(board.read(awards.held, player))


def test_the_best_four_rooms_count(board):
    zed, amy = board.player(), board.player("Amy")
    board.take(zed, 1, 3, 2, 3, 2)
    board.take(amy, 3, 3, None, 3, 3)
    assert board.depths() == [("Amy", 120), ("Zed", 100)]
    assert board.hall(PERFECT_DAYS, game=DESCENT) == [("Amy", 1)]
    assert "badge:perfect" in held(board, amy) - held(board, zed)


def test_a_games_daily_is_its_room_with_the_same_hall_and_the_one_streak(board):
    zed = board.player()
    board.take(zed, None, 1)
    board.next_day()
    board.take(zed, 3)
    assert board.hall(ATTIC.daily, halls.daily_period(board.today), ATTIC) == [("Zed", 3)]
    assert board.read(daily.status, zed, ATTIC).streak == 2


def test_standings_rebuilt_from_the_plays_are_the_same(board):
    chance, players = kit.Random(5), [board.player(), board.player("Amy")]
    for _ in range(5):
        for player in players:
            board.take(player, *(chance.choice([None, None, 0, 1, 2, 3]) for _ in range(5)))
        board.next_day()
    for days_ago in board.to_make_up(players[0]):
        day = board.read(tries.day_of, players[0], board.today - days_ago)
        board.take(players[0], *(None if r.is_spent else 2 for r in day.rooms), day=day.day)
    before = board.rows(schema.standings)
    board.write(lambda tx: tx.delete(schema.standings, game=DESCENT.name))
    rebuilding.rebuild_game(board.store, DESCENT)
    assert board.rows(schema.standings) == before


def test_striking_a_try_takes_back_its_depth_and_badge(board):
    zed = board.player()
    _, barn = board.take(zed, 1, 3)
    assert "badge:barn:sharp" in held(board, zed)
    board.write(plays.strike, barn)
    assert board.depths() == [("Zed", 10)]
    assert "badge:barn:sharp" not in held(board, zed)


def test_two_players_made_one_keep_their_awards_and_only_first_tries(board):
    zed, zee = board.player(), board.player("Zee")
    board.take(zed, 1, 1)
    board.take(zee, 3, 3, 2)
    board.write(merging.merge, zee, zed)
    finish_jobs(board.store)
    assert board.depths() == [("Zed", 20)]
    assert "badge:barn:sharp" in held(board, zed)


def test_two_players_made_one_need_not_read_their_finds_again(board):
    zed, zee = board.player(), board.player("Zee")
    board.write(lambda tx: progress.change(tx, zed, paper_read=7))
    board.write(lambda tx: progress.change(tx, zee, finds_read=["modem"], paper_read=3))
    board.write(merging.merge, zee, zed)
    kept = board.read(progress.load, zed)
    assert (kept.finds_read, kept.paper_read) == (["modem"], 7)


def test_a_badge_is_earned_once_in_any_play_of_its_game(board):
    zed = board.player()
    first = board.play(zed, BARN, score=3)
    board.play(zed, BARN, score=3)
    assert board.read(awards.held, zed) == {"badge:barn:sharp": first}


def test_a_perfect_week_earns_the_streaks_badge_the_last_cavern_and_the_season(board, monkeypatch):
    monkeypatch.setattr(rules, "BOTTOM", 840)
    board.set("board", season="weekly")
    zed = board.player()
    board.write(calls.open_day)
    board.next_day(7 - (board.today - 1) % 7)
    for _ in range(7):
        assert not {"title:bottom", "badge:regular"} & held(board, zed)
        board.take(zed, 3, 3, 3, 3)
        board.next_day()
    board.write(calls.open_day)
    assert {"title:champion", "title:bottom", "badge:regular"} <= held(board, zed)
    assert board.depths() == [] and board.read(climbs.depth, zed) == 840


def test_the_shaft_shows_the_leader_and_two_callers_each_side(board):
    players = [board.player(f"Caller{number}") for number in range(9)]
    for lanterns, player in enumerate(players, 1):
        board.take(player, *(min(3, max(0, lanterns - 3 * room)) for room in range(3)))
    near = board.read(climbs.neighbours, players[3])
    assert [entry.rank for entry, _ in near] == [1, 4, 5, 6, 7, 8]


def test_a_struck_room_loses_its_lanterns(board):
    zed = board.player()
    _, barn = board.take(zed, 1, 3)
    board.write(plays.strike, barn)
    day = board.read(tries.day_of, zed)
    assert ([room.lanterns for room in day.rooms[:2]], day.feet) == ([1, 0], 10)


def holders_of_the_title(board, *players):
    return [player for player in players if "title:champion" in held(board, player)]


def test_a_room_finished_after_the_seasons_last_midnight_can_win_that_season(board):
    zed, amy = board.player(), board.player("Amy")
    board.next_day(16)
    board.take(zed, 2)
    late = board.enter(amy, BARN)
    board.next_day()
    board.write(calls.open_day)
    assert holders_of_the_title(board, zed, amy) == [zed]
    board.write(plays.record, late, kit.Result({"score": 3}))
    assert holders_of_the_title(board, zed, amy) == [amy]
    [january] = board.read(seasons.finished)
    assert board.depths(january.id) == [("Amy", 30), ("Zed", 20)]
    told = [item.name for item in board.read(news.latest, 50) if "Descent season" in item.text]
    assert told == ["Amy"]


@pytest.mark.parametrize("by_a_job", [False, True])
@pytest.mark.parametrize("how", ["struck", "deleted"])
def test_the_title_moves_with_the_championship(board, monkeypatch, how, by_a_job):
    zed, amy = board.player(), board.player("Amy")
    (room,), _ = board.take(zed, 3), board.take(amy, 2)
    board.next_day(17)
    board.write(calls.open_day)
    assert holders_of_the_title(board, zed, amy) == [zed]
    if by_a_job:
        monkeypatch.setattr(rebuilding, "FEW_RESULTS", 0)
        monkeypatch.setattr(batches, "ROWS", 2)
    board.write(*((plays.strike, room) if how == "struck" else (roster.delete, zed)))
    finish_jobs(board.store)
    assert holders_of_the_title(board, zed, amy) == [amy]


def test_a_lead_that_is_struck_as_the_season_ends_earns_no_title(board, monkeypatch):
    zed, amy = board.player(), board.player("Amy")
    (room, _), _ = board.take(zed, 3, 1), board.take(amy, 2)
    monkeypatch.setattr(rebuilding, "FEW_RESULTS", 0)
    board.write(plays.strike, room)
    board.next_day(17)
    board.write(calls.open_day)
    finish_jobs(board.store)
    assert holders_of_the_title(board, zed, amy) == [amy]
