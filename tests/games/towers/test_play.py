import pytest

from door import kit
from door.kit.testing import Rehearsal
from games.towers import GAME
from games.towers.content import Library
from tests.games.towers.playing import LIBRARY, answer, caller, stored


def test_the_title_plays_a_tune_and_q_leads_out():
    zed = caller()
    assert zed.asked(kit.Sound)[0].tune
    assert not zed.press("2q").ended
    assert zed.press("q").ended


@pytest.mark.parametrize("keys", ["2", "3"])
def test_no_ranked_game_opens_without_a_game_left_or_four_categories(keys):
    assert "no ranked games left" in caller(games_left=0).press(keys).text
    assert "needs four categories" in caller(content=Library(LIBRARY.decks[:3])).press(keys).text


@pytest.mark.parametrize(("key", "strengths"), [("1", [1]), ("3", [3]), ("4", [1, 2, 3])])
def test_a_lone_caller_picks_computer_opponents(key, strengths):
    zed = caller().press("2" + key)
    assert [player.strength for player in stored(zed).board.players] == [0, *strengths]
    assert not zed.table.status.joinable


def test_the_shipped_questions_play():
    zed = Rehearsal(GAME).press("21")
    answer(zed)
    assert "Right!" in zed.text


def test_three_games_a_day_and_the_authors_are_credited():
    assert GAME.options().games_per_day == 3
    assert "Vinyard Software" in GAME.help
    assert [kit.width(row) for row in GAME.art()] == [kit.WIDTH] * 13
