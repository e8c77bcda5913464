import re

import pytest

from door import kit
from door.kit.testing import Rehearsal, standing
from door.terminal.keys import Decoder
from games.heartbreaker import GAME, art
from games.heartbreaker.bot import Sight
from games.heartbreaker.rules import Ending
from games.heartbreaker.run import COUNTDOWN, LINGER
from tests.games.heartbreaker.bot import play_level, sight_of, started, traffic


def level_of(game):
    return game.play.run.field


def figure(game, name):
    return int(re.search(rf"{name} +(\d+)", kit.plain(b"".join(game.page.rows)))[1])


def halls_entered(game):
    entries = {hall.key: standing(hall, game.results) for hall in GAME.halls}
    return {key: entry.value for key, entry in entries.items() if entry}


def clear_level(game):
    level = level_of(game)
    level.hearts[:] = [(level.column, 1)]
    return game.press(" ")


def reach(ending, **start):
    game = started(5, **start)
    level = level_of(game)
    level.arrows = [(level.column, 1)] if ending is Ending.WEDDING else []
    if ending is Ending.WEDDING:
        level.hearts.pop()
    if ending is Ending.FAME:
        clear_level(game)
    while not game.results:
        game.wait(100)
    return game


@pytest.mark.parametrize(
    ("keys", "moved"), [("<f3> <left> 3 j J", -1), ("<f4> <right> 4 l L", 1), ("x <enter>", 0)]
)
def test_step_keys_act_at_once(keys, moved):
    for key in keys.split():
        assert sight_of(started().press(key).page).column == 19 + moved


@pytest.mark.parametrize("key", ["<f1>", "<up>", "1", "i"])
def test_jump_keys(key):
    assert abs(sight_of(started().press(key).page).column - 19) > 1


@pytest.mark.parametrize("key", ["<f2>", "<space>", "<down>", "2", "k"])
def test_shoot_keys(key):
    game = started()
    level_of(game).hearts[0] = (19, 1)
    assert figure(game.press(key), "Score") == 1


@pytest.mark.parametrize(
    "sent", ["OP OQ OR OS", "[11~ [12~ [13~ [14~", "[OP [OQ [OR [OS", "[[A [[B [[C [[D"]
)
def test_function_keys_work_in_every_encoding(sent):
    game, twin = started(), started()
    for number, sequence in enumerate(sent.split(), 1):
        (name,) = Decoder().feed(b"\x1b" + sequence.encode())
        assert game.press(f"<{name}>", 100).page == twin.press(str(number), 100).page


def test_nothing_moves_during_the_countdown():
    game = clear_level(started()).wait(LINGER)
    field = sight_of(game.page)
    for seconds in (3, 2, 1):
        assert f"LEVEL 2 STARTS IN {seconds}" in game.text
        assert sight_of(game.press("<left> <up>").wait(1000).page) == field
    assert "STARTS" not in game.text


def test_spare_resistance_buys_seconds_and_the_score_carries_over():
    game = started()
    level_of(game).resistance = 4
    assert "12 EXTRA SECONDS" in clear_level(game).text
    game.wait(LINGER + COUNTDOWN)
    shown = [figure(game, name) for name in ("Score", "Level", "Resistance", "Time")]
    assert shown == [35, 2, 4, 92]


def test_late_ticks_slow_neither_the_world_nor_the_clock():
    prompt, late = started(), started()
    prompt.wait(20_100)
    late.send(kit.Tick(prompt.now))
    assert late.page == prompt.page and late.wake_at == prompt.wake_at
    assert figure(late, "Time") == 79


def test_a_key_after_the_deadline_is_too_late_even_with_no_tick():
    game = started()
    level_of(game).arrows = []
    game.now += 99_000
    game.send(kit.Key(game.now, "left"))
    assert halls_entered(game) == {"maids": -25} and level_of(game).column == 19


@pytest.mark.parametrize("cells", [kit.WIDTH, kit.NARROW])
def test_the_screen_keeps_up_with_the_field(cells):
    game = started()
    level = level_of(game)
    for key in "2442432" * 8:
        game.press(key).wait(500)  # by when the next step has wiped the shot
        sight = sight_of(game.page if cells == kit.WIDTH else game.narrow_page, cells)
        assert sight == Sight(level.column, set(level.arrows), set(level.hearts))
    assert level.broken > 5 and not level.over


@pytest.mark.parametrize("cells", [kit.WIDTH, kit.NARROW])
def test_a_whole_game_from_level_1_to_the_hall_of_fame(cells):
    game = started(seed=5)
    for number in range(1, 6):
        level, _ = play_level(game, cells=cells)
        assert (level.number, level.hearts) == (number, [])
        game.wait(LINGER + COUNTDOWN)
    assert figure(game, "Score") == 220
    assert halls_entered(game) == {"fame": int(7.2814 * (5 * figure(game, "Time") + 10))}
    assert len(game.asked(kit.Begin)) == 1 and game.results[0].won


@pytest.mark.parametrize(
    ("ending", "points"), [(Ending.FAME, 2002), (Ending.MAIDS, 0), (Ending.WEDDING, 27)]
)
def test_each_ending_has_its_hall_its_tune_and_its_page(ending, points):
    game = reach(ending, sound="y")
    game.press("<enter>p <left>").wait(LINGER)  # still playing when it ended
    assert len(game.results) == 1 and halls_entered(game) == {ending.value: points}
    assert game.asked(kit.Sound)[-1].tune == art.ENDING_TUNES[ending]
    assert f"score: {points}" in game.text
    level = level_of(game)
    assert game.text.count("♥") == len(set(level.hearts) - set(level.arrows))
    assert game.press("<enter>").asked(kit.ShowHall) == [kit.ShowHall(ending.value)]
    assert game.press("y").asked(kit.Again)


def test_sound_off_is_silent():
    assert not reach(Ending.WEDDING).wait(LINGER).asked(kit.Sound)


def test_a_hit_is_heard_and_seen():
    game = started(sound="y")
    level_of(game).arrows = [(19, 1)]
    assert "\\█/" in game.wait(334).text and figure(game, "Resistance") == 4
    assert game.asked(kit.Sound)[-1].tune == art.HIT_TUNE


def test_no_other_game_is_offered_after_the_last():
    game = reach(Ending.WEDDING, games_left=1).wait(LINGER)
    assert "again" not in game.text and not game.press("p").ended


@pytest.mark.parametrize("keys", ["qy", "<esc>Y", None])
def test_a_quit_or_a_hang_up_enters_no_hall(keys):
    game = started()
    game.press(keys) if keys else game.leave()
    assert game.ended and len(game.results) == 1 and not halls_entered(game)


def test_one_esc_does_not_end_a_game():
    assert not started().press("<esc>[D<esc>[D").ended


def test_q_asks_first_and_the_field_plays_on():
    game = started().press("q")
    assert "GIVE UP? Y OR N" in game.text and figure(game.wait(1000), "Time") == 98
    assert not game.press("qny").ended and not game.press("q<left>y").ended
    assert "GIVE UP" not in game.text and level_of(game).column == 18


def test_a_wedding_with_no_heart_broken_takes_no_place():
    game = started(5)
    level_of(game).arrows = [(19, 1)]
    assert "No heart broken" in game.wait(400 + LINGER).text
    assert game.results[0].outcome == "wed on level 5, no heart broken" and not game.halls()


def test_a_drop_stops_the_field_twice_and_then_no_more():
    game = started().wait(1000)
    for seconds, left in ((98, "ONE MORE"), (97, "LAST")):
        before = sight_of(game.page)
        assert not game.page.plays_on
        assert f"PLAY ON IN 3: {left} PAUSE" in game.drop(60_000).text
        assert sight_of(game.press("<left> ").wait(COUNTDOWN).page) == before
        assert figure(game, "Time") == seconds
        game.wait(1000)
    assert game.page.plays_on and game.narrow_page.plays_on
    assert "NO PAUSE LEFT" in game.drop(10_000).text and figure(game, "Time") == 86
    assert figure(game.wait(1000), "Time") == 85


def test_a_drop_during_a_countdown_spends_no_pause():
    game = started().wait(1000).drop(5000).wait(1000).drop(5000)
    assert "PLAY ON IN 3: ONE MORE PAUSE" in game.text and figure(game, "Time") == 98


def test_a_drop_on_the_title_or_between_levels_leaves_nothing_stuck():
    assert "sound?" in Rehearsal(GAME).press("<enter>").drop(500).wait(6000).text
    game = clear_level(started()).drop(60_000).wait(LINGER)
    assert "LEVEL 2 STARTS IN 3" in game.text


def test_a_phone_can_hold_a_step_and_fire():
    buttons = started().narrow_page.buttons
    assert [button.key for button in buttons if button.repeats] == ["left", "right", " "]


def test_leaving_after_an_ending_keeps_its_entry():
    game = reach(Ending.FAME).press("q")
    assert game.ended and len(game.results) == 1 and "fame" in halls_entered(game)


def test_level_5_fits_9600_bits_a_second():
    played = [play_level(started(5, seed=seed)) for seed in range(5)]
    seconds = sum(level.now for level, _ in played) / 1000
    assert sum(traffic(pages) for _, pages in played) / seconds < 900
