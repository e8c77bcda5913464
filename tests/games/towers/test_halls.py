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


def test_computers_are_worth_a_quarter_a_half_and_a_whole_win():
    def shown(*results):
        return WINS.show(standing(WINS, results))

    assert shown(win("1", "computer 1"), win("1", "computer 1")) == "0.25"
    assert shown(win("1", "computer 1", "computer 2", "computer")) == "1.75"
    assert shown(*(win(str(day), "computer 2") for day in range(20))) == "10"


def test_a_tally_from_before_weighting_goes_on():
    tally = WINS.tally({"wins": 7, "day": "1", "beaten": ["computer"]}, win("1", "computer 2"))
    assert WINS.show(WINS.standing(tally)) == "7.5"


def test_only_computers_and_callers_who_really_played_are_wins():
    seats = [Seat(10, "Zed"), Seat(11, "Ann"), Seat(12, "Bo")]

    def tags(*others, towers=(6, 6, 6, 6)):
        winner = Player("Zed", towers=list(towers), seat=0, rolled=True)
        return result(GameBoard([winner, *others]), winner, seats).tags

    computers = (Player("It", strength=n, rolled=True) for n in (1, 2, 3))
    assert tags(*computers) == ("computer 1", "computer 2", "computer")
    ann = Player("Ann", towers=[1, 1, 1, 1], seat=1, rolled=True, gone=True)
    assert tags(ann, Player("Bo", towers=[3, 0, 0, 0], seat=2, rolled=True)) == ("player 11",)
    assert tags(ann, towers=(3, 0, 0, 0)) == ()


def test_accuracy_is_listed_from_a_hundred_first_sightings():
    games = [
        Result({"sightings": 60, "known": 45}),
        Result(),
        Result({"sightings": 39, "known": 9}),
    ]
    assert standing(ACCURACY, games) is None
    listed = standing(ACCURACY, [*games, Result({"sightings": 1, "known": 1})])
    assert ACCURACY.show(listed) == "55.0% of 100"
