import pytest

from door import kit
from door.kit.testing import Rehearsal, key_names
from games.trapped import GAME, rules, wording
from games.trapped.room.generator import RESERVE
from tests.games.trapped.test_play import keys

ROOM = GAME.room
SETUP = {"map": RESERVE.rows, "solution": RESERVE.solution}
PAR, SOLVE = len(RESERVE.solution), keys(RESERVE.solution)
DIRECTIONS = wording.directions(rules.from_map(RESERVE.rows), RESERVE.solution)
DETOUR = "<right><left><right>" + SOLVE.removeprefix("<right>")


def enter(mode="room"):
    return Rehearsal(GAME, mode=mode, setup=SETUP)


def lanterns(game):
    [result] = game.results
    return ROOM.lanterns(SETUP, result)


def test_par_is_recorded_at_once_and_touches_nothing_of_the_classic_game():
    game = enter()
    assert game.requests == [kit.Begin()]
    assert lanterns(game.press(SOLVE)) == 3 and "3 lanterns" in game.text
    assert [badge.key for badge in GAME.badges if badge.earned(game.results[0])] == [
        "clean_getaway"
    ]
    assert game.press("r<left><enter>").ended and len(game.results) == 1
    assert not game.asked(kit.Save) and not game.halls()


@pytest.mark.parametrize(
    ("over", "earned", "missed"),
    [(0, 3, ""), (1, 2, "1 move"), (5, 2, "5 moves"), (6, 1, "1 move")],
)
def test_lanterns(over, earned, missed):
    result = kit.Result({"moves": PAR + over})
    assert ROOM.lanterns(SETUP, result) == earned
    assert ROOM.missed(SETUP, result).partition(" fewer")[0] == missed


def test_a_longer_way_can_be_kept_or_bettered():
    assert lanterns(enter().press(DETOUR + "<enter>")) == 2
    bettered = enter().press(DETOUR + "r" + SOLVE)
    assert lanterns(bettered) == 3 and not bettered.results[0].figures["clean"]


def test_a_hang_up_keeps_the_best_run():
    game = enter().press(DETOUR + "r<right>")
    game.leave()
    assert lanterns(game) == 2


def test_leaving_asks_first():
    game = enter().press("<esc>")
    assert "Leave?" in game.text and not game.press("q<right>n").ended
    assert game.press("qy").ended and lanterns(game) == ROOM.lanterns(SETUP, kit.Result()) == 0


def test_the_days_room_gives_no_help():
    game = enter().press("hp").wait(5000)
    assert "No hints today" in game.text and "Moves 0 " in game.text
    assert "walk" not in " ".join(game.command("solution").narration.reply)


def test_practice_shows_the_solution_and_does_not_credit_it():
    game = enter("practice").press("<right><right>p").wait(1000)
    assert "Moves 2 " in game.text and "Hint:" in game.press("ph").text
    assert "shortest way out" in game.press("p").wait(60_000).text and game.play.escaped
    assert lanterns(game.press("q")) == 0
    assert DIRECTIONS in enter("practice").command("solution").plain_text


def test_the_room_is_played_by_ear():
    game = enter().command("right, left", DIRECTIONS)
    assert "2 over par" in game.plain_text
    assert game.command("restart", "quit", "no", DIRECTIONS, "").ended and lanterns(game) == 3


def test_better_bots_earn_more():
    totals = [
        sum(lanterns(enter().run(ROOM.bot, skill, seed)) for seed in range(10))
        for skill in kit.SKILLS
    ]
    assert totals[0] < totals[1] < totals[2] < 30


@pytest.mark.parametrize("mode", ["room", "practice"])
def test_any_keys_record_one_result(mode):
    names = key_names("<left><right><right><up><down> wsadvuhprqn<esc><enter>50")
    for seed in range(10):
        game, chance = enter(mode), kit.Random(seed)
        for _ in range(150):
            game.wait(chance.choice([0, 500, 20_000])).send(kit.Key(game.now, chance.choice(names)))
        game.leave()
        assert len(game.results) == 1
