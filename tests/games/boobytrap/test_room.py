from statistics import mean

import pytest

from door import kit
from door.catalog.bots import try_room
from door.kit.testing import Rehearsal
from games.boobytrap import GAME, twists
from games.boobytrap.field import Field
from games.boobytrap.grid import EVERY_SQUARE, squares, walk
from games.boobytrap.logic import hindsight, pair_steps
from games.boobytrap.plain import name
from games.boobytrap.rules import DAILY_RULES, START, deal
from games.boobytrap.walkthrough import solution
from tests.games.boobytrap.bot import room_keys, visit, winning_keys
from tests.games.boobytrap.fields import at, drawn, mask

EVERY_KIND = ["", *twists.TWISTS]


def setup_of(seed=1, **day):
    return GAME.room.dealt(kit.Day(seed=seed, **day)).setup


def room(twist="", mode="room", **start):
    return Rehearsal.in_room(GAME, kit.Day(seed=1, twist=twist), mode, **start)


@pytest.mark.parametrize("twist", EVERY_KIND)
def test_a_player_who_sees_only_the_numbers_can_earn_three_lanterns(twist):
    for difficulty in (1, 5):
        setup = setup_of(difficulty, twist=twist, difficulty=difficulty)
        assert any(try_room(GAME, setup, 1, None, 3, luck).lanterns == 3 for luck in range(40))


def test_saturday_takes_longer_than_monday():
    monday, saturday = (
        mean(setup_of(seed, difficulty=level)["times"][0] for seed in range(4)) for level in (1, 5)
    )
    assert saturday > 1.25 * monday


def test_a_room_that_an_earlier_release_dealt_still_plays():
    setup = {"traps": f"{deal(7, DAILY_RULES):x}", "times": [60_000, 120_000]}
    game = Rehearsal(GAME, 7, daily=True, mode="room", setup=setup)
    assert "3 by 1:00" in game.text
    assert GAME.room.lanterns(setup, game.press(winning_keys(7, daily=True)).results[0]) == 3


def test_3bv_counts_each_opening_and_each_number_that_none_opens():
    assert Field(mask(*(at(2, row) for row in range(8)))).fewest_clicks() == 2
    assert Field(drawn("*** *.* ***", "*")).fewest_clicks() == 2
    assert Field(mask(*(at(1, row) for row in range(8)))).fewest_clicks() == 9


def test_a_win_gives_the_3bv_and_the_rate_and_enter_goes_on():
    game, setup = room(daily=True), setup_of()
    keys = room_keys(setup)
    game.press(keys[:-1]).wait(50_000).press(keys[-1])
    clicks = twists.field_of(setup).fewest_clicks()
    said = f"{clicks} clicks (3BV), {clicks / 50:.2f} a second."
    for text in (game.text, game.narrow_text, game.plain_text):
        assert said in text
    assert said in GAME.room.missed(setup, game.results[0])
    assert game.press("<enter>").asked(kit.Exit)


@pytest.mark.parametrize("mode", ["room", "challenge"])
def test_a_field_that_others_can_take_stays_covered(mode):
    game = room() if mode == "room" else Rehearsal(GAME, mode=mode)
    game.press("cqysl").command("solution", "logic", "field")
    assert "BT" not in game.text and "Step" not in game.text and "Traps:" not in game.plain_text
    assert "trap" not in " ".join(game.narration.reply)


def test_with_no_flags_none_can_be_set_or_is_offered():
    game = room("no_flags").press("c7m<tab>").click(3, 1, right=True).command("flag a1")
    assert not game.play.sweep.field.flags and "no flags today" in game.plain_text
    offered = [game.page.keys, game.narrow_page.keys, *game.narration.commands[1:]]
    assert "flag" not in repr((offered, game.page.key_help, game.page.buttons)).lower()
    assert room("no_flags").press(room_keys(setup_of(twist="no_flags"))).results[0].won


@pytest.mark.parametrize(
    ("twist", "around"), [("cross", "J3 I4 K4 J5"), ("knight", "I2 K2 H3 L3 H5 L5 I6 K6")]
)
def test_a_number_counts_the_squares_of_its_twist_and_the_cursor_points_them_out(twist, around):
    game = room(twist).press("c")
    field = game.play.sweep.field
    assert " ".join(map(name, sorted(squares(field.reach.neighbours[START])))) == around
    number = next(squares(field.cleared & field.reach.widened(field.traps)))
    covered = (field.reach.neighbours[number] & ~field.cleared).bit_count()
    game.press(walk(START, number))
    assert game.text.count("»") == game.narrow_text.count("^") == covered > 0


def test_a_smudged_number_is_told_in_no_display_and_clears_nothing():
    game = room("smudged")
    field = game.play.sweep.field
    square = next(each for each in squares(field.smudged))
    around = [(trap, "m") for trap in squares(field.reach.neighbours[square] & field.traps)]
    game.press(visit([*around, (square, "cc")]))
    assert field.smudged.bit_count() == 22 and field.cleared == mask(square)
    assert "[?]" in "\n".join(map(kit.plain, game.page.rows)) and "?" in game.narrow_text
    assert game.command(f"near {name(square)}").narration.reply[0] == f"{name(square)} smudged."
    assert game.command("edge").narration.reply == ["No number touches a covered square."]


def test_two_at_a_time_needs_pairs_again_and_again():
    assert pair_steps(twists.field_of(setup_of(twist="pairs")), START) >= 4


@pytest.mark.parametrize("twist", EVERY_KIND)
def test_every_step_of_the_solution_is_proved_and_they_finish_the_field(twist):
    field = twists.field_of(setup_of(2, twist=twist))
    steps = solution(field)
    for step in steps[1::7]:
        known = hindsight(step.field)
        assert not step.safe & ~known.safe and not step.trapped & ~known.trapped
    last = steps[-1]
    assert last.field.cleared | last.field.opened_by(last.safe) == EVERY_SQUARE & ~field.traps


def test_practice_steps_through_the_solution_in_every_display_and_goes_back():
    game = room("pairs", "practice").press("s")
    assert "Safe: J4." in game.plain_text and "Step 1 of" in game.narrow_text
    seen = ""
    while "Step" in game.text:
        assert " ".join(game.narrow_text.split()[-12:]).count("proved") == 2
        seen += game.text + game.plain_text
        game.command("")
    assert "has all its flags" in seen and "share" in seen and "Traps: " in seen
    assert not game.requests and "[S] Solution" in game.text


def test_the_clock_runs_on_behind_the_solution_and_is_not_drawn_over_it():
    game = room(mode="practice").press("c")
    assert "0:02" in game.wait(2000).text
    step = game.press("s").text
    assert game.wait(3000).text == step
    assert "0:05" in game.press("q").text


def test_the_keys_are_listed_once():
    assert Rehearsal(GAME).text.count("] Clear") == 1
