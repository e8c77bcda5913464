import pytest

from door import kit
from door.kit.testing import Rehearsal
from games.heartbreaker import GAME
from tests.games.heartbreaker.bot import started, traffic


def test_the_screens_come_in_order_and_only_the_first_level_is_charged():
    game = Rehearsal(GAME)
    assert "(Last, First): Zed" in game.text
    assert "Skip" in game.press("Doe, Jo<enter>").text
    assert "Hello, Jo." in game.wait(6000).text and "sound?" in game.text
    assert "which level?" in game.press("Y").text
    assert "three halls" not in game.press("06x").text
    assert "three halls" in game.press("3").text
    assert "Level 3: 45 hearts" in game.press("n").text
    assert not game.asked(kit.Begin) and not game.asked(kit.ShowHall)
    assert "LEVEL 3 STARTS IN 3" in game.press("<enter>").text
    assert len(game.asked(kit.Begin)) == 1


def test_the_title_moves_within_9600_bits_a_second():
    game = Rehearsal(GAME)
    pages = [game.page, game.press("<enter>").page, *(game.wait(280).page for _ in range(15))]
    assert "NEVERSAYIDO" in game.text.replace(" ", "")
    assert 0 < traffic(pages) / 4.2 < 900


def test_any_key_skips_the_title_and_answers_nothing():
    game = Rehearsal(GAME).press("<enter>y")
    assert "sound?" in game.text and "which level" not in game.text


@pytest.mark.parametrize("name", ["PASSWORD", " password "])
def test_password_skips_the_title(name):
    assert "sound?" in Rehearsal(GAME).press(name + "<enter>").text


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("Doe,  Jo ", "Doe, Jo"),
        ("PASSWORD", ""),
        ("", ""),
        (" ZED ", ""),
        ("<ctrl-u>", ""),
        ("<backspace>n", "Zen"),
        ("[Q] {0}", "[Q] {0}"),
        ("x" * 99, "x" * 24),
    ],
)
def test_the_name_that_is_recorded_is_never_the_handle(typed, label):
    assert started(5, name=typed).wait(50_000).results[0].label == label


def test_the_answers_are_offered_next_time_and_saved_only_on_change():
    progress = started(4, "y", "Doe, Jo").progress
    game = Rehearsal(GAME, progress=progress)
    assert "(Last, First): Doe, Jo" in game.text
    assert "Level 4" in game.press("<enter> <enter><enter><enter>").text
    assert progress["sound"] == "y" and not game.asked(kit.Save)


def test_a_long_handle_that_the_prompt_cuts_is_not_kept_either():
    game = Rehearsal(GAME, name="W" * 30).press("<enter> n5n<enter>").wait(50_000)
    assert game.results[0].label == game.progress["name"] == ""


def test_another_game_starts_at_once_with_the_same_answers():
    game = Rehearsal(GAME, progress=started(4, "y", "Doe, Jo").progress, again=True)
    assert "LEVEL 4 STARTS IN 3" in game.text and game.asked(kit.Begin) and game.asked(kit.Sound)
    assert game.wait(60_000).results[0].label == "Doe, Jo"


def test_the_halls_can_be_seen_first():
    game = Rehearsal(GAME).press("PASSWORD<enter>n1y")
    assert game.asked(kit.ShowHall) == [kit.ShowHall("fame")]
    assert "Instructions" in game.text


@pytest.mark.parametrize("keys", ["<esc>", "<enter> q", "<enter> y<esc>", "<enter> y1nQ"])
def test_leaving_before_the_first_level_is_free(keys):
    game = Rehearsal(GAME).press(keys)
    assert game.ended and not game.asked(kit.Begin) and not game.results


def test_the_game_describes_itself():
    assert GAME.options().games_per_day == 5
    assert [(hall.key, hall.size, hall.row_per_play) for hall in GAME.halls] == [
        (key, 12, True) for key in ("fame", "maids", "wedding")
    ]
    assert [kit.width(row) for row in GAME.art()] == [kit.WIDTH] * 13
    assert "Jesse Johnson" in GAME.help and "Paul Mallery" in GAME.help
    pages = kit.help_pages(GAME.help, GAME.palette)
    assert all(kit.width(row) <= kit.WIDTH for page in pages for row in page)
