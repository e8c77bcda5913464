import pytest

from games.heartbreaker.rules import COLUMNS, HEART_ROWS, Ending, Level, hall_score


def level(number=1, seed=1):
    return Level(number, seed)


def calm(number=1, seed=1):
    """A level with no arrows."""
    made = level(number, seed)
    made.arrows = []
    return made


def step(made):
    made.advance(made.due)


@pytest.mark.parametrize(
    ("number", "seconds", "hearts", "arrows", "resistance"),
    [(1, 99, 35, 3, 5), (2, 80, 40, 4, 4), (3, 70, 45, 4, 3), (4, 55, 50, 5, 2), (5, 45, 50, 7, 1)],
)
def test_each_level_has_its_figures(number, seconds, hearts, arrows, resistance):
    made = level(number)
    assert (made.seconds_left, made.resistance) == (seconds, resistance)
    assert (len(set(made.hearts)), len(made.arrows)) == (hearts, arrows)
    assert all(0 <= column < 39 and 1 <= row <= 5 for column, row in made.hearts)


def test_the_player_wraps_at_both_ends():
    made = level()
    made.column = 0
    made.walk(-1)
    assert made.column == 38
    made.walk(1)
    assert made.column == 0


def test_a_jump_always_moves_and_reaches_every_column():
    made, seen = calm(), set()
    for now in range(0, 30_000, 50):
        made.advance(now)
        before = made.column
        made.jump()
        assert made.column != before
        seen.add(made.column)
    assert len(seen) == COLUMNS


def test_a_shot_breaks_only_the_first_heart_below_and_passes_arrows():
    made = level()
    made.column, made.hearts, made.arrows = 7, [(7, 5), (7, 3), (8, 1)], [(7, 2)]
    made.shoot()
    assert (made.hearts, made.arrows) == ([(7, 5), (8, 1)], [(7, 2)])


def test_a_miss_breaks_nothing_and_still_needs_a_reload():
    made = level()
    made.column, made.hearts = 7, [(8, 1)]
    made.shoot()
    made.walk(1)
    made.shoot()
    assert made.hearts == [(8, 1)]


@pytest.mark.parametrize(("second_shot", "fired"), [(0, 0), (199, 0), (200, 300), (310, 310)])
def test_shots_are_300_ms_apart_and_a_slightly_early_one_waits(second_shot, fired):
    made = calm()
    made.shoot()
    made.advance(second_shot)
    made.shoot()
    made.advance(1000)
    assert made.shot.at == fired


def test_a_step_cancels_a_waiting_shot():
    made = calm()
    made.shoot()
    made.advance(250)
    made.shoot()
    made.walk(1)
    made.advance(1000)
    assert made.shot.at == 0


@pytest.mark.parametrize(("gap", "keys", "moved"), [(0, 30, 3), (33, 15, 15), (3, 111, 13)])
def test_steps_are_capped_at_key_repeat_speed(gap, keys, moved):
    made = calm()
    made.column = 0
    for key in range(keys):
        made.advance(key * gap)
        made.walk(1)
    assert made.column == moved


def test_the_world_steps_three_times_a_second():
    made = calm()
    made.advance(9999)
    assert (made.steps, made.seconds_left) == (29, 90)
    made.advance(10_000)
    assert (made.steps, made.seconds_left) == (30, 89)


def test_arrows_rise_a_row_and_restart_where_a_heart_is_or_was():
    made = level(5)
    made.resistance = 999
    been = {(column, row) for column, rows in enumerate(made.visited) for row in rows}
    assert len(been) < COLUMNS * len(HEART_ROWS)
    while not made.over:
        been |= set(made.hearts)
        before = made.arrows
        step(made)
        for (column, row), after in zip(before, made.arrows, strict=True):
            assert after == (column, row - 1) if row > 1 else after in been


@pytest.mark.parametrize("seed", range(5))
def test_no_column_is_safe_even_with_fewer_hearts_than_columns(seed):
    made, threatened = level(1, seed), set()
    made.hearts, made.resistance, made.seconds = made.hearts[:1], 999, 250
    while not made.over:
        step(made)
        threatened |= {column for column, _ in made.arrows}
    assert len(threatened) == COLUMNS


def test_no_arrow_is_dealt_under_the_player():
    dealt = [level(5, seed) for seed in range(50)]
    assert all(column != made.column for made in dealt for column, _ in made.arrows)


@pytest.mark.parametrize(("left", "fewest", "most"), [(35, 297, 297), (7, 40, 80)])
def test_one_heart_jumps_with_the_chance_of_hearts_left_to_hearts_dealt(left, fewest, most):
    made, jumps = calm(), 0
    del made.hearts[left:]
    while not made.over:
        before = set(made.hearts)
        step(made)
        moved = len(set(made.hearts) - before)
        assert moved <= 1 and len(set(made.hearts)) == left
        jumps += moved
    assert fewest <= jumps <= most


def test_each_hit_costs_one_resistance():
    made = level()
    made.column, made.arrows = 7, [(7, 1), (7, 1), (7, 2), (8, 1), (6, 1)]
    step(made)
    assert made.resistance == 3


def test_resistance_stops_at_zero_and_the_world_with_it():
    made = level(5)
    made.arrows = [(made.column, 1)] * 2
    made.advance(60_000)
    assert (made.resistance, made.steps, made.ending) == (0, 1, Ending.WEDDING)


@pytest.mark.parametrize(
    ("number", "hearts", "resistance", "now", "ending", "points"),
    [
        (5, 0, 1, 25_000, Ending.FAME, 946),  # 7.2814 x (5 x 20 + 10 x 3)
        (4, 6, 1, 55_000, Ending.MAIDS, 34),
        (3, 45, 1, 70_000, Ending.MAIDS, -15),
        (4, 20, 0, 0, Ending.WEDDING, 80),
    ],
)
def test_hall_scores(number, hearts, resistance, now, ending, points):
    made = calm(number)
    made.advance(now)
    made.hearts, made.resistance = made.hearts[:hearts], resistance
    assert (made.ending, hall_score(made, starting_level=3)) == (ending, points)
