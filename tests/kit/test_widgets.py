import pytest

from door import kit
from door.kit import ink, plain
from door.kit.testing import key_names

PALETTE = kit.Palette(kit.BLUE, kit.CYAN, kit.PINK)


def test_marked_text_highlights_its_keys():
    assert kit.marked("[P] Play [", kit.RED) == ink("[P]", kit.YELLOW) + ink(" Play [", kit.RED)


def test_a_box_keeps_its_width_whatever_is_in_it():
    rows = kit.box([ink("a"), ink("far too long")], 10, title="A long title")
    assert [*map(plain, rows)] == ["┌─ A lon─┐", "│ a      │", "│ far to │", "└────────┘"]
    assert {kit.width(row) for row in kit.box([b""], 10, title="œœœœœœ")} == {10}


def test_a_heading_fills_its_width():
    assert plain(kit.heading("Keys", PALETTE, 12)) == "── Keys ────"


def test_help_joins_paragraphs_and_keeps_indented_lines():
    (page,) = kit.help_pages("# Keys\nPress\n[Q] now.\n\n  a   b\n  c   d", PALETTE)
    assert [plain(row).rstrip() for row in page[2:]] == [
        "   Press [Q] now.", "", "     a   b", "     c   d",
    ]  # fmt: skip
    assert "── Keys ──" in plain(page[1]) and ink("[Q]", kit.PINK) in page[2]


def test_help_keeps_a_section_on_one_page_where_it_fits():
    text = "".join("# Part\n" + "  line\n" * n for n in (12, 12, 30))
    assert [len(page) for page in kit.help_pages(text, PALETTE)] == [14, 14, 22, 10]


def test_help_never_runs_off_the_page():
    (page,) = kit.help_pages("word " * 100 + "\n\n  " + "x" * 100, PALETTE)
    assert max(map(kit.width, page)) <= kit.WIDTH
    assert "".join(map(plain, page)).count("word") == 100


def test_a_stopwatch():
    assert [*map(kit.stopwatch, (0, 67_250, 3_600_001))] == ["0:00.000", "1:07.250", "60:00.001"]


def typed(keys, **rest):
    field = kit.TextField(6, **rest)
    for key in key_names(keys):
        field.press(key)
    return field


@pytest.mark.parametrize(
    ("keys", "text", "caret"),
    [
        ("abc<backspace>", "ab", 2),
        ("ac<left>b", "abc", 2),
        ("abc<home><left><backspace><delete>", "bc", 0),
        ("ab<home><end><right><delete><f1><enter>", "ab", 2),
        ("abc<left><ctrl-u>", "", 0),
        ("abcdefgh", "abcdef", 6),
    ],
)
def test_editing_a_field(keys, text, caret):
    field = typed(keys)
    assert (field.text, field.caret) == (text, caret)


def test_a_clock_drops_the_thousandths_that_a_stopwatch_shows():
    assert (kit.clock(67_999), kit.stopwatch(67_009)) == ("1:07", "1:07.009")


def test_capitalising_changes_only_the_first_letter():
    assert (kit.capitalised("beat the Mole"), kit.capitalised("")) == ("Beat the Mole", "")


def test_centred_lines_are_wrapped_as_they_will_be_spelt():
    assert [*map(plain, kit.centred_lines("œuf au", cells=8))] == ["  oeuf  ", "   au   "]
    assert [*map(plain, kit.centred_lines("œuf au", cells=8, margin=0))] == ["oeuf au "]


def test_a_full_field_says_so():
    field = kit.TextField(2, "abc")
    assert field.text == "ab" and not field.press("d") and field.press("backspace")


def test_a_field_scrolls_masks_and_keeps_the_caret_after_letters_that_are_spelt_out():
    assert (plain(typed("abcdef").draw(4)), typed("abcdef").column(4)) == ("def ", 3)
    assert plain(typed("abcdef<home>").draw(4)) == "abcd"
    assert plain(typed("abc", masked=True).draw(4)) == "*** "
    assert (plain(typed("œ漢✈").draw(8)), typed("œ漢✈").column(8)) == ("oeHan?  ", 6)
