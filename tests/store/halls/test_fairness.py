from hypothesis import given, settings
from hypothesis import strategies as st

from door import kit
from door.kit import Result
from door.store.db import schema
from door.store.halls import halls, rebuilding
from door.store.jobs.working import finish_jobs
from door.store.journals import pace
from door.store.players import calls, merging, roster
from door.store.plays import daily, plays
from tests.store.board import BEST, DARTS, TOTAL
from tests.store.halls.test_seasons import champions

JANUARY = "January 2027"


def streaks(board):
    return [(run.name, run.days) for run in board.read(daily.streaks, DARTS, 5)]


def link(board, absorbed, kept):
    board.write(merging.merge, absorbed, kept)
    finish_jobs(board.store)


def win_dailies(board, *players):
    for player in players:
        board.pass_days()
        board.play(player, daily=True, time=50)


def test_linking_makes_no_streak_that_neither_had(board, zed, amy):
    win_dailies(board, zed, zed, amy, amy, amy, zed)
    link(board, amy, zed)
    assert streaks(board) == [("Zed", 3)]


def test_a_running_streak_outlives_a_link_with_a_longer_one_that_lapsed(board, zed, amy):
    win_dailies(board, zed, zed, zed, amy, amy)
    link(board, amy, zed)
    win_dailies(board, zed)
    assert streaks(board) == [("Zed", 3)]


def test_the_better_total_goes_on_through_two_links_and_a_rebuild(board, zed, amy):
    bob = board.player("Bob")
    for player, score in [(zed, 1), (amy, 10), (bob, 5)]:
        board.play(player, score=score)
        board.pass_days()
    link(board, amy, zed)
    board.play(zed, score=100)
    link(board, zed, bob)
    board.play(bob, score=1000)
    assert board.hall() == [("Bob", 1110)]
    kept = board.rows(schema.standings)
    rebuilding.rebuild_game(board.store, DARTS)
    assert board.rows(schema.standings) == kept


def test_a_game_left_open_over_a_link_is_no_extra_game(board, zed, amy):
    left_open = board.begin(amy)
    for _ in range(3):
        board.play(zed, score=1)
    link(board, amy, zed)
    board.write(plays.record, left_open, Result({"score": 50}))
    assert board.hall() == [("Zed", 3)]


def late_appeal(board, zed, amy):
    won = board.play(zed, score=5)
    board.play(amy, score=1)
    board.clock.set("2027-02-01T00:01Z")
    board.write(plays.correct, board.rows(schema.results)[-1].id, Result({"score": 9}))
    return won


def test_a_game_begun_before_midnight_can_win_its_season(board, zed, amy):
    board.play(zed, score=5)
    board.clock.set("2027-01-31T23:59Z")
    late = board.begin(amy)
    board.clock.set("2027-02-01T00:01Z")
    assert champions(board) == [(JANUARY, "Zed")]
    board.write(plays.record, late, Result({"score": 9}))
    assert champions(board) == [(JANUARY, "Amy")]


def test_a_champion_stands_until_a_play_of_theirs_is_struck(board, zed, amy):
    won = late_appeal(board, zed, amy)
    rebuilding.rebuild_game(board.store, DARTS)
    board.write(calls.open_day)
    board.write(plays.strike, board.play(zed, score=1))
    assert champions(board) == [(JANUARY, "Zed")]
    board.write(plays.strike, won)
    assert champions(board) == [(JANUARY, "Amy")]


def test_a_title_follows_a_link_and_passes_on_when_its_holder_is_deleted(board, zed, amy):
    late_appeal(board, zed, amy)
    link(board, zed, bob := board.player("Bob"))
    assert champions(board) == [(JANUARY, "Bob")]
    board.write(roster.delete, bob)
    assert champions(board) == [(JANUARY, "Amy")]


def test_the_titles_of_many_seasons_pass_on_in_several_writes(board, zed, amy):
    board.set("board", season="weekly")
    for _ in range(12):
        board.play(zed, score=2)
        board.play(amy, score=1)
        board.pass_days(7)
        board.write(calls.open_day)
    assert [row.player_id for row in board.rows(schema.champions)] == [zed] * 12
    board.write(roster.delete, zed)
    assert [row.player_id for row in board.rows(schema.champions)] == [amy] * 10
    finish_jobs(board.store)
    assert [row.player_id for row in board.rows(schema.champions)] == [amy] * 12
    assert [row.id for row in board.rows(schema.players)] == [amy]


def test_a_score_of_nothing_earns_no_place_points_or_title(board, zed):
    board.play(zed, score=0)
    assert board.hall(TOTAL) == board.hall(BEST) == board.read(halls.league) == []
    board.clock.set("2027-02-01T00:00Z")
    assert champions(board) == []
    board.play(zed, score=0)
    board.play(zed, score=1)
    assert board.hall(TOTAL) == board.hall(BEST) == [("Zed", 1)]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text("ab ", min_size=40), st.data())
def test_no_lag_before_its_last_key_makes_a_play_at_a_hands_pace_too_fast(names, data):
    typed = [number * pace.STROKE for number in range(len(names))]
    stall, until = sorted(data.draw(st.sampled_from(typed[1:])) for _ in range(2))
    arrived = [until if stall <= at <= until else at for at in typed]
    judged = pace.of_events(map(kit.Key, arrived, names))
    assert judged.took >= judged.needed


def test_what_is_too_fast(hands):
    def too_fast(kind, gap, *inputs):
        return pace.of_events(kind(n * gap, *each) for n, each in enumerate(inputs)).too_fast

    assert too_fast(kit.Key, 49, *"ab" * 20) and not too_fast(kit.Key, 50, *"ab" * 20)
    assert too_fast(kit.Key, 0, *"a" * 40) and not too_fast(kit.Key, 20, *"a" * 40)
    assert not too_fast(kit.Key, 0, *"abcde")
    assert too_fast(kit.Click, 60, *[(1, 1)] * 9) and not too_fast(kit.Click, 200, *[(1, 1)] * 9)
    assert too_fast(kit.Command, 100, *[["c b4"]] * 9)
    assert not too_fast(kit.Command, 900, *[["c b4"]] * 9)
