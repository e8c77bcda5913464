from door.kit import Result, Seat
from door.kit.testing import standing
from games.towers.halls import ACCURACY, WINS, result
from games.towers.rules import GameBoard, Player


def win(day, *tags):
    return Result(won=True, tags=tags, day=day)


def test_each_opponent_is_one_win_each_day():
    monday = [win("1", "player 4"), win("1", "player 4"), Result(day="1"), win("1", "computer")]
    assert standing(WINS, monday).value == 2
    assert standing(WINS, [*monday, win("2", "player 4", "player 5")]).value == 4
    assert standing(WINS, [Result(), win("1")]) is None
    assert WINS.allotted_only


def test_only_the_strongest_computer_and_callers_who_rolled_are_wins():
    winner = Player("Zed", towers=[6] * 4, seat=0, rolled=True)
    seats = [Seat(10, "Zed"), Seat(11, "Ann"), Seat(12, "Bo")]

    def tags(*others):
        return result(GameBoard([winner, *others]), winner, seats).tags

    assert tags(*(Player("It", strength=n, rolled=True) for n in (1, 2))) == ()
    assert tags(Player("It", strength=3, rolled=True)) == ("computer",)
    assert tags(Player("Ann", seat=1, rolled=True), Player("Bo", seat=2)) == ("player 11",)


def test_accuracy_is_listed_from_a_hundred_first_sightings():
    games = [
        Result({"sightings": 60, "known": 45}),
        Result(),
        Result({"sightings": 39, "known": 9}),
    ]
    assert standing(ACCURACY, games) is None
    listed = standing(ACCURACY, [*games, Result({"sightings": 1, "known": 1})])
    assert ACCURACY.show(listed) == "55.0% of 100"
