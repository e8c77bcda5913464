from enum import Enum
from typing import Literal
from zoneinfo import available_timezones

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct
from msgspec.inspect import type_info

from door.base.errors import SettingsError
from door.settings.letter_case import with_choices_as_listed
from door.settings.reading import parse_settings


def test_choices_are_taken_in_any_letter_case(read):
    board = read(
        '[board]\nname = "WEEKLY"\nseason = "WEEKLY"\nbulletin_kinds = ["Ans"]\n'
        'database = "SQLite:///Data/A.db"'
    ).board
    assert (board.name, board.season, board.bulletin_kinds) == ("WEEKLY", "weekly", ("ans",))
    assert board.database == "sqlite:///Data/A.db"


def test_the_real_mistake_is_named_beside_a_choice_in_capitals(read):
    with pytest.raises(SettingsError, match=r"`bulletin_kinds` must be a list.*not empty"):
        read('[board]\nseason = "WEEKLY"\nbulletin_kinds = []')


def test_time_zones_are_taken_in_any_letter_case(path):
    @settings(max_examples=15, derandomize=True, deadline=None)
    @given(
        st.sampled_from(sorted(available_timezones())),
        st.sampled_from([str.lower, str.upper, str.swapcase]),
    )
    def check(zone, typed):
        found = parse_settings(f'board.timezone = "{typed(zone)}"'.encode(), path, None).zone
        assert found.key.lower() == zone.lower()

    check()


class Pace(Enum):
    SLOW = "Slow"


class GameOptions(Struct):
    pace: Pace | None = None
    prizes: dict[Literal["gold"], list[Literal["cup", 1]]] = {}
    unit: Literal["mb", "MB"] = "mb"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ({"pace": "SLOW"}, {"pace": "Slow"}),
        ({"prizes": {"GOLD": ["Cup", 1, "1"]}}, {"prizes": {"gold": ["cup", 1, "1"]}}),
        ({"prizes": {"GOLD": [], "gold": [1]}}, {"prizes": {"GOLD": [], "gold": [1]}}),
        ({"unit": "Mb", "other": "X"}, {"unit": "Mb", "other": "X"}),
    ],
)
def test_a_games_choices_are_too_unless_that_would_be_a_guess(typed, meant):
    assert with_choices_as_listed(typed, type_info(GameOptions)) == meant
