import pytest

from door.base.names import clean_name, clean_text, is_handle, name_key, with_board


def test_text_is_one_line_that_no_terminal_obeys():
    assert clean_text(" a\r\nb\x1b[2J\x9b\u202e\tcafé ") == "a b [2J café"


def test_a_name_holds_no_code_that_a_board_would_expand():
    assert clean_name("|12Zed @HANGUP@ ←") == "_12Zed _HANGUP_ _"
    assert clean_name("a" * 29 + " b") == "a" * 29


def test_spellings_of_one_name_share_a_key():
    assert {name_key(name) for name in ("Zoë  Ash", "ZOE\u0308 ASH", " Ｚoë ash")} == {"zoë ash"}
    assert name_key("Zoe Ash") != name_key("Zoë Ash")


@pytest.mark.parametrize("name", ["Al", "Zoë O'Neil-Ash", "2.fast_4", "a" * 20])
def test_handles(name):
    assert is_handle(name)


@pytest.mark.parametrize("name", ["", "A", "a" * 21, " Al", "_Al", "Al\n", "Al|07", "Zed (BBS)"])
def test_not_handles(name):
    assert not is_handle(name)


def test_a_boards_caller_is_told_from_a_handle():
    assert (with_board("Zed", "ACME"), with_board("Zed", "")) == ("Zed (ACME)", "Zed")
