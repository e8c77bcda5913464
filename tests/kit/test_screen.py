import pytest
from hypothesis import given
from hypothesis import strategies as st

from door import kit
from door.kit import ink, plain


def test_a_cell_is_a_glyph_and_a_colour():
    assert ink("é♥ ", kit.WHITE | kit.on(kit.BLUE)) == b"\x82\x1f\x03\x1f \x1f"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("“Fukurō’s”", '"Fukuro\'s"'),
        ("e\u0301\xa0œ…", "é oe..."),
        ("✈\x1b[2J\n", "??[2J?"),
        ("Вера, ЖАННА, 王", "Vera, Zhanna, Wang"),
        ("Жанна    9", "Zhanna   9"),
    ],
)
def test_text_outside_the_character_set_gets_a_stand_in(text, shown):
    assert kit.showable(text) == plain(ink(text)) == shown


@given(st.text())
def test_no_text_puts_a_control_code_in_a_row(text):
    assert not set(ink(text)[::2]) & set(b"\0\7\b\t\n\f\r\x0e\x0f\x11\x13\x18\x1a\x1b\x7f\xff")


@pytest.mark.parametrize(
    ("cells", "padded", "centred", "spread"),
    [(7, "abc    ", "  abc  ", "abc  yz"), (4, "abc ", "abc ", "abyz"), (1, "a", "a", "y")],
)
def test_rows_are_filled_or_cut_to_a_width(cells, padded, centred, spread):
    assert plain(kit.pad(ink("abc"), cells)) == padded
    assert plain(kit.centre(ink("abc"), cells)) == centred
    assert plain(kit.spread(ink("abc"), ink("yz"), cells)) == spread


def test_an_overlay_covers_and_extends_a_copy():
    rows = [ink("abcde"), ink("f")]
    laid = kit.overlay(rows, 2, 0, [ink("X"), ink("Y"), ink("Z")])
    assert [*map(plain, laid)] == ["abXde", "f Y", "  Z"]
    assert rows == [ink("abcde"), ink("f")]


def test_an_overlay_past_the_top_or_the_left_is_cut():
    laid = kit.overlay([ink("abc"), ink("def")], -1, -1, [ink("WX"), ink("YZ")])
    assert [*map(plain, laid)] == ["Zbc", "def"]


def test_recolouring_changes_glyphs_and_backgrounds_and_keeps_the_rest():
    row = kit.ink("a", kit.RED | kit.BLINK) + kit.ink("b", kit.WHITE | kit.on(kit.RED))
    green = kit.ink("a", kit.GREEN | kit.BLINK) + kit.ink("b", kit.WHITE | kit.on(kit.GREEN))
    assert kit.recolour(row, {kit.RED: kit.GREEN}) == green
    assert kit.recolour(row, kit.CYAN) == kit.ink("ab", kit.CYAN)
