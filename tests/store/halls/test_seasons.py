import pytest

from door.kit import Result
from door.store.halls import halls, seasons
from door.store.halls.champions import of_seasons
from door.store.plays import plays


def champions(board):
    crowned = board.read(of_seasons, board.read(seasons.finished))
    return [(each.season.name, each.entry.name) for each in crowned]


def test_a_season_turns_by_itself_and_loses_nothing(board, zed, amy):
    board.play(zed, score=5)
    board.clock.set("2027-02-01T00:00Z")
    assert board.hall() == []
    assert champions(board) == [("January 2027", "Zed")]
    board.play(amy, score=1)
    assert board.hall() == [("Amy", 1)]
    assert board.hall(period=halls.ALL_TIME) == [("Zed", 5), ("Amy", 1)]
    board.clock.set("2028-01-01T00:00Z")
    assert champions(board) == [("February 2027", "Amy"), ("January 2027", "Zed")]


def test_a_game_begun_before_midnight_counts_for_its_own_season(board, zed):
    board.clock.set("2027-01-31T23:59Z")
    play = board.begin(zed)
    board.clock.set("2027-02-01T00:01Z")
    board.write(plays.record, play, Result({"score": 5}))
    assert board.hall() == []
    assert champions(board) == [("January 2027", "Zed")]


def test_a_change_of_kind_moves_only_the_seasons_end(board, zed):
    board.play(zed, score=1)
    board.set("board", season="weekly")
    board.clock.set("2027-01-17T23:59Z")
    board.play(zed, score=1)
    assert board.hall() == [("Zed", 2)]
    board.clock.set("2027-01-18T00:00Z")
    assert board.hall() == []
    assert board.read(seasons.current).name == "Week of 18 Jan 2027"


@pytest.mark.parametrize("kind", ["monthly", "never"])
@pytest.mark.parametrize("wrong", ["1970-01-02T00:00Z", "2037-06-01T00:00Z"])
def test_seasons_go_on_after_the_clock_was_wrong(board, zed, kind, wrong):
    board.set("board", season=kind)
    board.play(zed, score=1)
    board.clock.set(wrong)
    board.play(zed)
    board.clock.set("2027-01-16T00:00Z")
    board.play(zed, score=2)
    assert board.hall() == [("Zed", 3)]
    board.clock.set("2027-02-01T00:00Z")
    board.play(zed, score=4)
    assert board.hall() == [("Zed", 4 if kind == "monthly" else 7)]
