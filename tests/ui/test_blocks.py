"""Screens drawn and said with no call behind them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from door import kit, ui
from door.ui.actions import for_word
from door.ui.page import full_page
from door.ui.place import Place
from door.ui.speech import narration_of

WIDTHS = st.sampled_from([kit.WIDTH, kit.NARROW])
WORDS = st.lists(st.text("abcXYZ", min_size=1, max_size=45), max_size=8).map(" ".join)
COLUMNS = st.builds(
    ui.Column,
    cells=st.integers(0, 40),
    right=st.booleans(),
    grows=st.booleans(),
    wraps=st.booleans(),
    if_tight=st.sampled_from(["keep", "fold"]),
)


def action(key, label):
    return ui.Action(key, label, ui.answer(label))


def pages(screen, cells):
    place, found = Place(screen), []
    while len(found) < place.pages:
        place.page = len(found)
        found.append(full_page(place, cells))
    return found


def text_of(page):
    return "\n".join(kit.plain(row).rstrip() for row in page.rows)


def letters(text):
    return sorted(letter for letter in text if letter in "abcXYZ")


def names(count):
    return [
        ui.Entry([f"Name {number}"], run=ui.answer(number), id=number) for number in range(count)
    ]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(COLUMNS, min_size=1, max_size=4), st.data(), WIDTHS)
def test_a_table_loses_no_letter_however_it_has_to_fold_wrap_and_page(columns, data, cells):
    row = st.lists(WORDS, min_size=len(columns), max_size=len(columns))
    rows = data.draw(st.lists(row, min_size=1, max_size=6))
    shown = pages(ui.Screen("", [ui.Table(columns, [ui.Entry(row) for row in rows])]), cells)
    assert all(len(page.rows) <= kit.HEIGHT for page in shown)
    assert all(kit.width(row) <= cells for page in shown for row in page.rows)
    assert letters("".join(map(text_of, shown))) == letters("".join(map("".join, rows)))


def test_a_table_drops_its_least_important_column_only_where_it_must():
    columns = [ui.Column("Name"), ui.Column("Way", if_tight="drop"), ui.Column("Doing")]
    table = ui.Table(columns, [ui.Entry(["Zed of the Attic", "telnet", "Playing Hurkle"])])
    (wide,), (narrow,) = (pages(ui.Screen("", [table]), n) for n in (kit.WIDTH, kit.NARROW))
    assert "telnet" in text_of(wide)
    assert text_of(narrow).split()[:8] == [
        "Name",
        "Doing",
        "Zed",
        "of",
        "the",
        "Attic",
        "Playing",
        "Hurkle",
    ]


def test_a_long_list_says_how_much_is_out_of_sight():
    place = Place(ui.Screen("", [ui.Table([ui.Column()], names(50), "Open")]))
    assert "▼ 29 more" in text_of(full_page(place, kit.NARROW))
    place.chosen = 25
    assert "▲ 21 more   ▼ 8 more" in text_of(full_page(place, kit.NARROW))


def test_the_choice_stays_with_its_entry_as_others_come_and_go():
    place = Place(ui.Screen("", [ui.Table([ui.Column()], names(5), "Open", start=3)]))
    place.update(ui.Screen("", [ui.Table([ui.Column()], names(5)[2:], "Open")]))
    assert place.open(place.chosen) == ui.Leave(3)


def test_a_long_list_is_said_a_part_at_a_time_and_keeps_its_numbers():
    place = Place(ui.Screen("Names", [ui.Table([ui.Column()], names(14), "Open")]))
    assert narration_of(place).status[-1] == "A number Open, Enter More, Q Back."
    for_word(place.actions(plain=True), "more").run()
    narration = narration_of(place)
    assert narration.status[:2] == ["13. Name 12.", "14. Name 13."]
    assert narration.prompt == "Names, part 2 of 2"


def test_keys_that_do_not_fit_in_the_bar_stand_above_it_and_all_have_buttons():
    actions = [action("p", "Page someone"), action("o", "Turn pages off")]
    (page,) = pages(ui.Screen("Pages", [], actions), kit.NARROW)
    assert page.keys == "[P] Page someone  [Q] Back"
    assert kit.plain(page.rows[-1]).strip() == "[O] Turn pages off"
    assert [button.label for button in page.buttons] == ["Page someone", "Turn pages off", "Back"]


def test_a_last_page_that_only_the_keys_above_the_bar_make_necessary_can_be_reached():
    actions = [action("p", "Page someone"), action("o", "Turn pages off")]
    lines = [ui.Text(f"Line {number}") for number in range(1, kit.HEIGHT + 1)]
    assert "Line 22" in text_of(pages(ui.Screen("", lines, actions), kit.NARROW)[-1])


def test_a_tall_screen_loses_its_gaps_and_then_its_art_before_it_is_paged():
    art = ui.Art(lambda _: [kit.ink("art")] * 5, optional=True)

    def shown(lines):
        blocks = [art, ui.Gap(), *[ui.Text("words")] * lines]
        return [text_of(page).count("art") for page in pages(ui.Screen("", blocks), kit.WIDTH)]

    assert [shown(17), shown(22), shown(23)] == [[5], [0], [5, 0]]


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("towers", "Trivial Towers"),
        ("trivial", "Trivial Towers"),
        ("trapped!", "Trapped!"),
        ("trap", "Booby Trap"),
        ("who", "Who's on"),
        ("5", "Trivial Towers"),
        ("quit", "Leave"),
        ("tow", None),
        ("", None),
    ],
)
def test_any_whole_word_of_a_label_chooses_its_action(typed, label):
    labels = {
        "4": "Trapped!",
        "1": "Booby Trap",
        "5": "Trivial Towers",
        "w": "Who's on",
        "q": "Leave",
    }
    chosen = for_word([action(*each) for each in labels.items()], typed)
    assert (chosen and chosen.label) == label


@pytest.mark.parametrize("count", [kit.HEIGHT - 1, kit.HEIGHT, 5 * kit.HEIGHT])
def test_a_long_table_fills_each_page_under_its_heading(count):
    shown = pages(ui.Screen("", [ui.Table([ui.Column("Who")], names(count))]), kit.WIDTH)
    lines = [[line.strip() for line in text_of(page).splitlines() if line] for page in shown]
    assert all(page[0] == "Who" for page in lines)
    assert all(len(page) == kit.HEIGHT for page in lines[:-1])
    assert [name for page in lines for name in page[1:]] == [f"Name {n}" for n in range(count)]


def test_a_choice_and_a_field_in_columns_are_drawn_as_they_now_are():
    def text(place):
        return "\n".join(map(kit.plain, full_page(place, kit.WIDTH).rows))

    choices = ui.menu([action("a", "Apple"), action("b", "Beet")])
    place = Place(ui.Screen("", [ui.Columns(choices, ui.Text("Beside"), 40)]))
    assert "► [A] Apple" in text(place)
    place.chosen = 1
    assert "► [B] Beet" in text(place)

    field = kit.TextField(9)
    place = Place(ui.Screen("", [ui.Columns(ui.Field("Name", field), ui.Text("Beside"), 40)]))
    assert "Name: Z" not in text(place)
    field.press("Z")
    assert "Name: Z" in text(place)
