import re
from itertools import product

import pytest

from door import kit
from door.kit.testing import Rehearsal
from games.hurkle import GAME
from games.hurkle.rules import hide
from tests.games.hurkle.bot import guessing, losing_keys, winning_keys

SEEDS = {hide(seed): seed for seed in range(3000)}
ARROWS = {"NORTH": "<up>", "SOUTH": "<down>", "WEST": "<left>", "EAST": "<right>"}


def hiding_at(column, row, **start):
    return Rehearsal(GAME, SEEDS[column, row], **start)


def square(game, column, row):
    """A square's three cells."""
    return game.page.rows[row + 1][6 * column + 4 : 6 * column + 10]


def hint(game):
    found = re.search(r"Go ([A-Z]+)\.", game.text)
    return found and found[1]


def test_halving_finds_all_225_places():
    for place in product(range(1, 16), repeat=2):
        game = hiding_at(*place).press("<enter>")
        for stride in (4, 2, 1):
            if way := hint(game):
                arrows = "".join(arrow for name, arrow in ARROWS.items() if name in way)
                game.press(arrows * stride + "<enter>")
        assert kit.plain(game.page.rows[-1]).strip() == "YOU WIN!!!", place
        assert game.results[0].won
    assert len(SEEDS) == 225


@pytest.mark.parametrize(
    ("place", "way"),
    [
        ((8, 1), "NORTH"), ((9, 1), "NORTHEAST"), ((9, 8), "EAST"), ((15, 9), "SOUTHEAST"),
        ((8, 9), "SOUTH"), ((7, 15), "SOUTHWEST"), ((1, 8), "WEST"), ((1, 7), "NORTHWEST"),
    ],
)  # fmt: skip
def test_a_hint_comes_from_the_sign_on_each_axis(place, way):
    assert hint(hiding_at(*place).press("<enter>")) == way


def test_the_screen_shows_no_more_than_the_hints():
    near, far = hiding_at(9, 7), hiding_at(15, 1)
    assert near.page == far.page and hint(near) is None
    assert near.press("<enter>").page == far.press("<enter>").page
    places = product(range(1, 16), repeat=2)
    grass = {place for place in places if '"' in kit.plain(square(near, *place))}
    assert grass == set(product(range(9, 16), range(1, 8)))


@pytest.mark.parametrize(
    ("key", "edge"),
    [("<up>", (8, 1)), ("<down>", (8, 15)), ("<left>", (1, 8)), ("<right>", (15, 8))],
)
def test_an_edge_beeps_and_holds_the_cursor(key, edge):
    game = Rehearsal(GAME).press(key * 7)
    assert not game.requests
    assert game.press(key).requests == [kit.Sound()]
    assert kit.plain(square(game, *edge))[::2] == "[]"


def test_a_loss_leaves_four_numbers_and_shows_where_it_hid():
    guesses = [(1, 1), (15, 2), (3, 15), (9, 9)]
    game = hiding_at(12, 5).press(guessing(guesses) + "4<enter>")
    assert [kit.plain(square(game, *place)) for place in guesses] == [" 1 ", " 2 ", " 3 ", " 4 "]
    assert kit.plain(square(game, 12, 5)) == " ☻ " and "column 12, row 5" in game.text
    assert game.results == [kit.Result(outcome="missed")] and not game.halls()


@pytest.mark.parametrize(("guess", "score"), [(1, 400), (2, 300), (3, 200), (4, 100)])
def test_a_find_blinks_and_scores_by_its_guess(guess, score):
    game = Rehearsal(GAME).press(winning_keys(1, guess))
    glyph, colour = square(game, *hide(1))[2:4]
    assert chr(glyph) == "*" and colour & kit.BLINK
    assert [result.figures["score"] for result in game.results] == [score]
    assert len(game.asked(kit.Begin)) == 1


def test_a_find_is_timed_from_the_first_guess():
    game = hiding_at(9, 8).wait(9000).press("<enter>").wait(1234).press("<right><enter>")
    assert game.results[0].figures["time"] == 1234


def test_guessing_a_square_twice_costs_nothing():
    game = hiding_at(1, 1).press("<enter>" * 5)
    assert "3 guesses left" in game.text


def test_the_mouse_guesses():
    game = hiding_at(15, 15)
    for x, y in [(4, 5), (50, 5), (9, 1), (9, 17)]:
        game.click(x, y)
    assert not game.requests
    game.click(49, 16)
    assert game.results[0].won


@pytest.mark.parametrize("keys", [winning_keys(1), losing_keys(1)])
def test_another_game_is_offered_if_one_is_left(keys):
    more, last = (Rehearsal(GAME, games_left=left).press(keys) for left in (2, 1))
    assert "Another game?" in more.text and "Another game?" not in last.text
    assert more.press("Y").asked(kit.Again) and not last.press("y").asked(kit.Again)
    assert last.press("q").asked(kit.Exit)


def test_quitting_is_free_before_the_first_guess_and_asks_after_it():
    assert Rehearsal(GAME).press("<up>q").requests == [kit.Exit()]
    game = hiding_at(1, 1).press("<enter>q")
    assert "Quit?" in game.text and hint(game.press("n")) == "NORTHWEST"
    assert game.press("<esc>y").requests == [kit.Begin(), kit.Exit()]


@pytest.mark.parametrize(
    ("keys", "streak"),
    [(winning_keys(1, 3), 3), (losing_keys(1), 0), (guessing([(1, 1)]), 0), ("44", 2)],
)
def test_the_streak_on_screen_ends_with_a_loss_or_an_unfinished_play(keys, streak):
    game = Rehearsal(GAME, progress={"version": 1, "streak": 2}).press(keys)
    assert f"Finds in a row: {streak}" in Rehearsal(GAME, progress=game.progress).text


def test_defaults_help_and_art():
    assert GAME.options().games_per_day == 10
    assert "Castle Oaks" in GAME.help and "225" in GAME.help
    assert all(
        kit.width(row) <= kit.WIDTH
        for page in kit.help_pages(GAME.help, GAME.palette)
        for row in page
    )
    assert [kit.width(row) for row in GAME.art()] == [kit.WIDTH] * 13
