import pytest

from games.towers.rules import CORNERS, RING, GameBoard, Player, category_at


def begun(count=2, **rest):
    board = GameBoard([Player(name) for name in "ABCD"[:count]], **rest)
    board.begin()
    return board


def test_the_ring_is_the_originals():
    assert RING == "*12341234123*4123412*34123412341*2341234"
    assert CORNERS == (0, 12, 20, 32)
    assert [category_at(square) for square in range(6)] == [None, 0, 1, 2, 3, 0]


def test_each_player_starts_in_their_own_corner():
    assert [player.square for player in begun(4).players] == [0, 12, 20, 32]


@pytest.mark.parametrize(
    ("square", "key", "lands", "category"), [(0, "c", 3, 2), (0, "k", 37, 1), (38, "c", 1, 0)]
)
def test_a_move_goes_either_way_round_and_the_square_asks(square, key, lands, category):
    board = begun()
    board.mover.square = square
    board.roll(3)
    assert board.take(key)
    assert (board.mover.square, board.phase, board.category) == (lands, "answer", category)


def test_a_wild_corner_offers_categories_one_to_four():
    board = begun()
    board.mover.square = 10
    board.roll(2)
    board.take("c")
    assert not any(board.take(key) for key in ("0", "5", "c", "12", ""))
    assert board.take("4")
    assert (board.phase, board.category) == ("answer", 3)


@pytest.mark.parametrize(("before", "after"), [(0, 1), (5, 6), (6, 6)])
def test_a_right_answer_builds_up_to_six_floors_and_rolls_again(before, after):
    board = begun()
    board.mover.towers[2] = before
    board.choose(2)
    board.settle(True)
    assert (board.mover.towers, board.turn, board.phase) == ([0, 0, after, 0], 0, "roll")


def test_a_wrong_answer_passes_the_turn_round_the_table():
    board, turns = begun(3), []
    for _ in range(4):
        board.settle(False)
        turns.append(board.turn)
    assert turns == [1, 2, 0, 1]
    assert not any(player.floors for player in board.players)


def finishing(board):
    board.mover.towers = [5, 6, 6, 6]
    board.choose(0)
    board.settle(True)


def test_the_first_with_four_towers_wins_the_original():
    board = begun()
    finishing(board)
    assert (board.phase, board.winners) == ("over", board.players[:1])


def test_with_equal_turns_only_those_still_to_play_get_a_last_turn():
    board = begun(3, equal_turns=True)
    board.settle(False)
    finishing(board)
    assert (board.phase, board.turn) == ("roll", 2)
    board.settle(False)
    assert (board.phase, board.winners) == ("over", board.players[1:2])


def test_finishing_in_the_same_round_ties():
    board = begun(equal_turns=True)
    finishing(board)
    finishing(board)
    assert (board.phase, board.winners) == ("over", board.players)


def test_players_who_left_are_skipped_and_the_last_one_wins():
    board = begun(3, equal_turns=True)
    first, second, third = board.players
    first.towers = [6, 6, 6, 0]
    board.drop(second)
    board.settle(False)
    assert board.mover is third
    board.drop(first)
    assert (board.phase, board.winners) == ("over", [third])


def test_the_round_ends_when_its_last_player_leaves():
    board = begun(3, equal_turns=True)
    finishing(board)
    board.settle(False)
    board.drop(board.mover)
    assert board.phase == "over"
