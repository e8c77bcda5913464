import pytest

from door.kit import Random
from games.towers.computers import COMPUTERS, choice, knows
from games.towers.rules import GameBoard, Player


def board_of(strength, towers=(0, 0, 0, 0)):
    return GameBoard([Player("It", towers=list(towers), strength=strength)])


@pytest.mark.parametrize("strength", COMPUTERS)
@pytest.mark.parametrize(("floors", "more"), [(0, 10), (3, 0), (5, -10)])
def test_a_computer_knows_as_much_as_the_menu_says_on_the_middle_floors(strength, floors, more):
    chance, board = Random(1), board_of(strength, (floors, 0, 0, 0))
    right = sum(knows(board, chance) for _ in range(4000))
    assert right / 40 == pytest.approx(COMPUTERS[strength].knows + more, abs=3)


@pytest.mark.parametrize(("strength", "ways"), [(1, {"c", "k"}), (2, {"k"}), (3, {"k"})])
def test_the_stronger_computers_head_for_towers_that_they_need(strength, ways):
    board = board_of(strength, (6, 0, 0, 2))
    board.roll(1)
    assert {choice(board, Random(seed)) for seed in range(20)} == ways


def test_a_computer_spends_a_wild_corner_on_its_lowest_tower():
    board = board_of(3, (6, 3, 1, 2))
    board.phase = "wild"
    assert choice(board, Random(1)) == "3"
