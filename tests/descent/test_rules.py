from datetime import date

import pytest

from door import kit
from door.descent import awards, shaft_art
from door.descent.game import DEPTH, room_result
from door.descent.house_rivals import HOUSE_RIVALS
from door.descent.rules import LONGEST_MAKE_UP, PERFECT_DAY, Course, day_feet
from door.descent.shaft_art import Climber
from door.kit.testing import as_stored


@pytest.mark.parametrize("seed", range(20))
def test_depth_is_the_sum_of_each_days_best_rooms_in_whatever_order_they_come(seed):
    chance, tally, days = kit.Random(seed), {}, {}
    for today in range(739_000, 739_060):
        for _ in range(chance.randrange(8)):
            day, game = today - chance.choice([0, 0, 1, LONGEST_MAKE_UP]), chance.choice("abcde")
            feet = days.setdefault(day, {}).setdefault(game, 5 * chance.randrange(7))
            result = room_result(game, feet, date.fromordinal(day).isoformat())
            tally = as_stored(DEPTH.tally(tally, result))
    assert tally["value"] == sum(day_feet(rooms.values()) for rooms in days.values())
    assert len(tally["days"]) <= LONGEST_MAKE_UP + 2


@pytest.mark.parametrize("days", [5, 7, 28, 31])
@pytest.mark.parametrize("rooms", range(1, 7))
def test_perfect_play_passes_every_rival_and_reaches_the_bottom(days, rooms):
    course = Course(days, days, rooms)
    depths = [rival.depth(course) for rival in HOUSE_RIVALS]
    assert depths == sorted(set(depths))
    assert max(*depths, course.bottom) < days * PERFECT_DAY * min(rooms, 4) // 4


def test_rivals_wait_in_a_season_with_no_end():
    month, year = (Course.of(1, None, today, 5) for today in (30, 365))
    assert HOUSE_RIVALS[0].depth(month) == HOUSE_RIVALS[0].depth(year)


def test_a_look_is_the_latest_unlocked_unless_another_unlocked_is_chosen():
    held = ["title:snail", "badge:a", "badge:b"]
    assert awards.look(held, {}) == awards.Look("Snail Racer", "green", "diamond")
    assert awards.look(held, {"colour": "white", "token": "omega"}) == awards.Look(
        "Snail Racer", "white", "diamond"
    )


@pytest.mark.parametrize("cells", [kit.NARROW, 55])
@pytest.mark.parametrize("seed", range(10))
def test_everyone_has_a_row_of_the_shaft_in_order_of_depth(cells, seed):
    chance = kit.Random(seed)
    depths = sorted(chance.choice([0, 490, 5 * chance.randrange(200)]) for _ in range(11))
    climbers = [Climber(feet, f"<{n}>" + "x" * 40, "", "@", 7) for n, feet in enumerate(depths)]
    rows = shaft_art.shaft(climbers, 490, depths[5], cells)
    assert len(rows) == kit.HEIGHT and max(map(kit.width, rows)) == cells
    text = "\n".join(map(kit.plain, rows))
    places = [text.index(f"<{n}>") for n in range(11)]
    assert places == sorted(places)
