import pytest

from door.base.errors import Refused
from door.store.players import feedback, news


def test_a_letter_is_kept_as_text_and_its_answer_reaches_the_caller(board, zed):
    board.write(feedback.leave, zed, "darts", "100%s\0'fun'\r\n☃\udc80")
    [letter] = board.read(feedback.letters, unanswered_only=True)
    assert (letter.name, letter.game, letter.text) == ("Zed", "darts", "100%s 'fun' ☃")
    board.write(feedback.answer, letter.id, "Thanks!")
    assert board.read(feedback.letters, unanswered_only=True) == []
    [notice] = board.read(news.notices_for, zed)
    assert notice.text == "The sysop answers \"100%s 'fun' ☃\": Thanks!"


def test_answers_that_tell_the_caller_nothing(board, zed):
    board.write(feedback.leave, zed, "", "Hello")
    with pytest.raises(Refused, match="no feedback 99999999999"):
        board.write(feedback.answer, 99999999999, "Who?")
    with pytest.raises(Refused, match="holds 500"):
        board.write(feedback.answer, 1, "x" * 501)
    board.write(feedback.answer, 1, "")
    assert board.read(feedback.letters, unanswered_only=True) == []
    assert board.read(news.notices_for, zed) == []


def test_a_player_may_write_only_so_much_in_a_day(board, zed, amy):
    with board.store.transaction(writing=True) as tx:
        assert sum(feedback.leave(tx, zed, "", "Hi") for _ in range(52)) == feedback.PER_DAY
        assert feedback.leave(tx, amy, "", "Hi")
    board.pass_days()
    assert board.write(feedback.leave, zed, "", "Hi")
