import pytest

from door.base.errors import Refused
from door.store.db.transaction import FIRST_CALL_OF_DAY
from door.store.nodes import nodes
from door.store.players import calls, news, players


def arrive(board, player):
    node, _ = board.write(nodes.take, board.process, "telnet", "")
    return board.write(calls.arrive, node, player, "telnet")


def test_a_banned_player_is_turned_away(board, zed):
    board.write(players.set_preferences, zed, banned=True)
    with pytest.raises(Refused, match="barred"):
        arrive(board, zed)


def test_the_days_first_call_is_announced(board, zed):
    firsts = []
    for days in (0, 0, 1):
        board.pass_days(days)
        board.store.announcements.clear()
        arrive(board, zed)
        firsts.append(FIRST_CALL_OF_DAY in board.store.announcements)
    assert firsts == [True, False, True]


def test_a_champion_is_news_once_even_if_the_clock_slips_back(board, zed, amy):
    arrive(board, amy)
    board.play(zed, score=5)
    board.clock.set("2027-02-01T00:01Z")
    [item] = arrive(board, amy).news
    assert (item.name, item.text) == ("Zed", "won the Darts season (January 2027).")
    assert arrive(board, amy).news == []
    for moment in ("2027-01-31T23:59Z", "2027-02-01T00:02Z", "2027-03-01T00:00Z"):
        board.clock.set(moment)
        arrive(board, zed)
    board.play(zed, won=True)
    assert [item.text for item in board.read(news.latest, 9)] == [
        "won in Darts",
        "won the Darts season (January 2027)",
    ]
