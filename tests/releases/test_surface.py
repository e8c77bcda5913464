import json

import pytest

from tests.releases import RELEASES
from tests.releases.surface import breaks, describe


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_commands_settings_and_the_kit_are_as_released(release):
    released = json.loads((release / "surface.json").read_text())
    assert "\n".join(breaks(released, describe())) == ""


@pytest.mark.parametrize(
    ("old", "new", "is_a_break"),
    [
        ({"default": 3}, {"default": 4}, True),
        ({"default": 3}, {}, True),
        ({}, {"default": 3}, False),
        ({"place": 1}, {"place": 2}, True),
        ({"least": 1, "most": 5}, {"least": 0}, False),
        ({"least": 1}, {"least": 2}, True),
        ({"most": 5}, {"most": 4}, True),
        ({}, {"most": 4}, True),
        ({"accepts": ["int"]}, {"accepts": ["int", "str"]}, False),
        ({"accepts": ["int", "str"]}, {"accepts": ["int"]}, True),
        ({"offers": ["a"]}, {"offers": ["a", "b"]}, False),
        ({"offers": ["a"]}, {"offers": ["b"]}, True),
        ({"requires": ["a"]}, {"requires": []}, False),
        ({"requires": ["a"]}, {"requires": ["a", "b"]}, True),
    ],
)
def test_only_a_change_that_could_stop_a_program_is_a_break(old, new, is_a_break):
    assert bool(breaks({"name": old}, {"name": new})) == is_a_break


def test_a_name_may_come_but_not_go():
    assert breaks({"old": {}}, {"new": {}}) == ["old is gone"]
