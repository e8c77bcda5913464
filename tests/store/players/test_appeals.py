import pytest
from msgspec.structs import replace
from sqlalchemy import select

from door import kit
from door.base.errors import Refused
from door.store.db import schema
from door.store.halls import rebuilding
from door.store.players import appeals, feedback, merging, news
from door.store.plays import game_content, plays
from tests.store.board import DARTS

APPEAL = kit.Report("It was in!", {"dart": 2}, appeal=True)


def settle(documents, subject, amendment):
    if amendment == "never":
        return kit.Ruling("No such bed.", refused=True)
    documents[f"dart {subject['dart']}"] = amendment or "in"
    return kit.Ruling("So it was.", None if amendment else kit.Result({"score": 20}))


@pytest.fixture
def play(board, zed, monkeypatch):
    monkeypatch.setitem(board.games, "darts", replace(DARTS, settle=settle))
    play = board.play(zed, score=100)
    board.write(appeals.lodge, zed, "darts", APPEAL, play)
    return play


def accept(board, letter=1, amendment=""):
    return appeals.settle(board.store, letter, amendment)


def test_accepting_changes_the_shelf_corrects_the_hall_and_tells_the_player(board, zed, play):
    [letter] = board.read(feedback.letters, unanswered_only=True)
    assert (letter.appeal, letter.correctable) == (True, True)
    assert accept(board) == "So it was."
    assert board.read(game_content.documents, "darts") == {"dart 2": "in"}
    assert board.hall() == [("Zed", 120)]
    assert "So it was." in board.read(news.notices_for, zed)[0].text
    [letter] = board.read(feedback.letters, unanswered_only=False)
    assert (letter.appeal, letter.correctable) == (False, False)
    rebuilding.rebuild_game(board.store, DARTS)
    assert board.hall() == [("Zed", 120)]


def test_a_correction_is_not_the_plays_result(board, play):
    accept(board)
    last = board.read(lambda tx: tx.first(select(schema.plays.c.id, plays.LAST_RESULT)))
    assert last[1]["figures"] == {"score": 100}


def test_an_appeal_counts_once_however_often_it_is_made_or_accepted(board, zed, play):
    accept(board)
    board.write(appeals.lodge, zed, "darts", APPEAL, play)
    assert len(board.read(feedback.letters, unanswered_only=False)) == 1
    with pytest.raises(Refused, match="settled already"):
        accept(board)
    assert board.hall() == [("Zed", 120)]


def test_a_late_correction_goes_to_its_own_season_and_follows_a_merge(board, zed, amy, play):
    board.pass_days(100)
    board.play(amy, score=1)
    board.write(merging.merge, zed, amy)
    accept(board)
    assert (board.hall(), board.hall(period=0)) == ([("Amy", 1)], [("Amy", 120)])


def test_a_struck_play_gains_nothing(board, play):
    board.write(plays.strike, play)
    accept(board)
    assert board.hall() == []


def test_what_cannot_be_settled_changes_nothing(board, zed, play):
    board.write(appeals.lodge, zed, "darts", kit.Report("Hello"), play)
    board.write(appeals.lodge, zed, "darts", kit.Report("Bent", {"dart": 3}), None)
    causes = {(9, ""): "no feedback 9", (2, "x"): "nothing that", (3, ""): "no appeal"}
    for (letter, amendment), cause in (causes | {(3, "never"): "No such bed"}).items():
        with pytest.raises(Refused, match=cause):
            accept(board, letter, amendment)
    accept(board, 3, "straight")
    assert board.read(game_content.documents, "darts") == {"dart 3": "straight"}
    assert [each.id for each in board.read(feedback.letters, unanswered_only=True)] == [1, 2]
