import pytest

from games.towers.content import Deck, Library
from tests.games.towers.playing import LIBRARY, caller, deck

NAMED = "1<enter>Ann<enter><enter>"


def test_each_player_is_shown_a_token_and_four_is_the_most():
    text = caller().press("1<enter>Ann<enter>Bo<enter>Quentin<enter>").text
    assert all(seat in text for seat in ("☻ Zed", "♥ Ann", "♦ Bo", "♠ Quentin"))
    assert "Which category for tower 1?" in text


@pytest.mark.parametrize(
    ("keys", "message", "prompt"),
    [
        ("1<enter>", "at least two", "player 2's name"),
        ("1<enter>zed", "already playing", "player 2's name"),
        ("1" + "x" * 21, "up to 20", "player 1's name"),
        (NAMED, "name or its number", "tower 1?"),
        (NAMED + "Zoos", "no category Zoos", "tower 1?"),
        (NAMED + "0", "no category 0", "tower 1?"),
        (NAMED + "7", "no category 7", "tower 1?"),
        (NAMED + "b", "Several categories", "tower 1?"),
        (NAMED + "new", "no questions yet", "tower 1?"),
        *(
            (f"{NAMED}art<enter>{start}", "from 1 to 40", "Start from which?")
            for start in ("0", "41", "-1", "two", "²", ",")
        ),
    ],
)
def test_a_bad_entry_gets_a_message_and_another_try(keys, message, prompt):
    library = Library((*LIBRARY.decks, Deck("New", ())))
    text = caller(content=library).press(keys + "<enter>").text
    assert message in text
    assert prompt in text


@pytest.mark.parametrize("entry", ["Birds", " bIRDS ", "2", "bi"])
def test_a_category_is_picked_by_name_or_number_and_tells_its_size(entry):
    assert "Birds has 40 questions" in caller().press(f"{NAMED}{entry}<enter>").text


def test_a_long_list_of_categories_turns_its_pages():
    library = Library(tuple(deck(f"Topic {number}", 1) for number in range(1, 21)))
    zed = caller(content=library).press(NAMED)
    assert "Topic 20" not in zed.text
    assert "Topic 20" in zed.press("<down>").text
