import pytest

from door import kit
from door.kit.testing import standing
from games.hurkle import GAME

TOTAL, STREAK, FIVE = GAME.halls
LOSS, UNFINISHED = kit.Result({"score": 0}), kit.Result()


def finds(*times):
    return [kit.Result({"score": 100, "time": time}) for time in times]


@pytest.mark.parametrize("setback", [LOSS, UNFINISHED])
def test_a_loss_or_an_unfinished_play_breaks_a_run(setback):
    results = [*finds(1, 1, 1, 1), setback, *finds(1, 1, 1)]
    assert standing(TOTAL, results).value == 700
    assert standing(STREAK, results).value == 4
    assert standing(FIVE, results) is None
    assert standing(STREAK, [setback]) is None


def test_the_fastest_five_may_start_anywhere_in_a_streak_and_outlast_it():
    results = [*finds(900, 0, 20, 30, 40, 50, 800), LOSS, *finds(99, 99, 99, 99, 99)]
    assert FIVE.lowest_first and FIVE.show(standing(FIVE, results)) == "0:00.140"
