import pytest

from door import kit
from door.terminal.controls import buttons_for, key_clicked

BAR = "[1-3] Pick  [↔] Walk  [W/S] Ladder  [Space] Act  [Esc] Back"


@pytest.mark.parametrize(
    ("under", "key"),
    [("3]", "3"), ("Pick", ""), ("↔", "left"), ("lk", "right"), ("W/", "w"), ("S]", "s"),
     ("Act", " "), ("Back", "esc"), (" [Esc", "")],
)  # fmt: skip
def test_a_click_in_the_bar_is_the_key_under_it(under, key):
    assert key_clicked(kit.Page([], BAR), 1 + BAR.index(under), kit.HEIGHT) == key


def test_brackets_in_a_games_picture_are_no_key():
    assert key_clicked(kit.Page([kit.ink("[x] 3")], "[Q] Quit"), 1, 0) == ""
    assert key_clicked(kit.Page([kit.ink("[X] Exit")], "[Q] Quit"), 5, 0) == "x"


def test_a_bar_gives_a_button_for_each_key():
    keys = [button.key for button in buttons_for(BAR)]
    assert keys == ["1", "2", "3", "left", "right", "w", "s", " ", "esc"]
