import re

import pytest

from door import kit
from door.kit.testing import standing
from door.terminal.keys import Decoder
from games.heartbreaker import GAME, tunes
from games.heartbreaker.courtship import COUNTDOWN, LINGER
from games.heartbreaker.rules import Ending
from tests.games.heartbreaker.bot import Sight, play_level, started, traffic


def level_of(game):
    return game.play.courtship.level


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
        assert Sight(started().press(key).page).column == 19 + moved


@pytest.mark.parametrize("key", ["<f1>", "<up>", "1", "i"])
def test_jump_keys(key):
    assert abs(Sight(started().press(key).page).column - 19) > 1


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
    field = game.page.rows[2:]
    for seconds in (3, 2, 1):
        assert f"LEVEL 2 STARTS IN {seconds}" in game.text
        assert game.press("<left> <up>").wait(1000).page.rows[2:] == field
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


def test_the_screen_keeps_up_with_the_field():
    game = started()
    for key in "2442432" * 12:
        game.press(key).wait(400)
        level, sight = level_of(game), Sight(game.page)
        if level.now - level.shot.at > 500:
            assert (sight.hearts, sight.arrows) == (set(level.hearts), set(level.arrows))
    assert level.broken > 5


def test_a_whole_game_from_level_1_to_the_hall_of_fame():
    game = started(seed=2)
    for number in range(1, 6):
        level, _ = play_level(game)
        assert (level.number, level.hearts) == (number, [])
        game.wait(level.now + LINGER + COUNTDOWN - game.now)
    assert figure(game, "Score") == 220
    assert halls_entered(game) == {"fame": int(7.2814 * (5 * figure(game, "Time") + 10))}
    assert len(game.asked(kit.Begin)) == 1 and game.results[0].won


@pytest.mark.parametrize(
    ("ending", "points"), [(Ending.FAME, 2002), (Ending.MAIDS, 0), (Ending.WEDDING, 25)]
)
def test_each_ending_has_its_hall_its_tune_and_its_page(ending, points):
    game = reach(ending, sound="y")
    game.press("<enter>p <left>").wait(LINGER)  # still playing when it ended
    assert len(game.results) == 1 and halls_entered(game) == {ending.value: points}
    assert game.asked(kit.Sound)[-1].tune == tunes.ENDINGS[ending]
    assert f"score: {points}" in game.text
    level = level_of(game)
    assert game.text.count("♥") == len(set(level.hearts) - set(level.arrows))
    assert game.press("<enter>").asked(kit.ShowHall) == [kit.ShowHall(ending.value)]
    assert game.press("p").asked(kit.Again)


def test_sound_off_is_silent():
    assert not reach(Ending.WEDDING).wait(LINGER).asked(kit.Sound)


def test_a_hit_is_heard_and_seen():
    game = started(sound="y")
    level_of(game).arrows = [(19, 1)]
    assert "\\█/" in game.wait(334).text and figure(game, "Resistance") == 4
    assert game.asked(kit.Sound)[-1].tune == tunes.HIT


def test_no_other_game_is_offered_after_the_last():
    game = reach(Ending.WEDDING, games_left=1).wait(LINGER)
    assert "again" not in game.text and not game.press("p").ended


@pytest.mark.parametrize("keys", ["q", "<esc><esc>", None])
def test_a_quit_or_a_hang_up_enters_no_hall(keys):
    game = started()
    game.press(keys) if keys else game.leave()
    assert game.ended and len(game.results) == 1 and not halls_entered(game)


def test_one_esc_does_not_end_a_game():
    assert not started().press("<esc>[D<esc>[D").ended


def test_leaving_after_an_ending_keeps_its_entry():
    game = reach(Ending.FAME).press("q")
    assert game.ended and len(game.results) == 1 and "fame" in halls_entered(game)


def test_level_5_fits_9600_bits_a_second():
    played = [play_level(started(5, seed=seed)) for seed in range(5)]
    seconds = sum(level.now - level.starts for level, _ in played) / 1000
    assert sum(traffic(pages) for _, pages in played) / seconds < 900
