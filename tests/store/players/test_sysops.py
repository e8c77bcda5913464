import pytest

from door.base.errors import Refused
from door.base.visit import Visit, Vouched
from door.store.players import logins, players, sysops


@pytest.fixture
def has_the_menu(board):
    def ask(name, tag="BBS", level=None, number=None, way="door"):
        vouched = Vouched(tag, name, name, name, number or name) if tag else None
        player = board.write(players.vouched_for, vouched).id if tag else board.player(name)
        return board.read(sysops.is_sysop, player, Visit(vouched=vouched, level=level), way)

    return ask


def test_it_is_off_until_set(has_the_menu):
    assert not has_the_menu("Sysop", level=255)
    assert not has_the_menu("Sysop", tag="", way="telnet")


def test_by_level_on_the_sysops_own_board_only(board, has_the_menu):
    board.set("sysop", level=90)
    levels = (None, 89, 90, 255)
    assert [has_the_menu("Zed", level=level) for level in levels] == [False, False, True, True]
    assert not has_the_menu("Zed", tag="ACME", level=255, way="rlogin")


def test_a_name_means_one_player_and_no_namesake(board, has_the_menu):
    board.set("sysop", players=["zed", "Amy (bbs)"])
    assert has_the_menu("Zed", tag="", way="telnet") and has_the_menu("Amy")
    assert not has_the_menu("Zed")
    assert not has_the_menu("Amy", tag="", way="telnet")
    assert not has_the_menu("Amy", tag="ATTIC")
    assert board.read(sysops.mistakes) == []
    assert not has_the_menu("Ａmy", number="99")
    assert "more than one player" in board.read(sysops.mistakes)[0]


def test_by_number(board, has_the_menu):
    board.set("sysop", players=["#1", "#99"])
    assert has_the_menu("Zed") and not has_the_menu("#1") and not has_the_menu("#99")
    assert ['"#99" is nobody here' in each for each in board.read(sysops.mistakes)] == [True]


def test_a_leagues_caller_is_not_let_in_by_name_by_any_way(board, has_the_menu):
    board.set("sysop", players=["Zed (ACME)", "#1"])
    board.path.write_text(board.path.read_text() + '[[rlogin.boards]]\ntag="ACME"\nsecret="s"')
    assert board.settings.refresh().rlogin.boards
    assert not has_the_menu("Zed", tag="ACME", way="rlogin")
    assert not has_the_menu("Zed", tag="ACME", way="telnet")


def test_a_stranger_cannot_sign_up_as_a_sysop_who_has_not_called_yet(board):
    board.set("sysop", players=["Zed"])
    with pytest.raises(Refused, match="taken"):
        board.write(logins.sign_up, "ZED", "hash", "127.0.0.1")
