"""A player of either hunt, who knows only what the screen shows."""

from collections.abc import Iterator

from door import kit
from games.hurkle.play import Hurkle
from games.hurkle.rules import Hunt, Place, walk
from games.hurkle.three.play import ThreeHurkles
from games.hurkle.three.solver import next_guess

# Milliseconds, some by skill: for a key, to follow a compass, and to weigh the rings.
_KEY = {1: 320, 2: 230, 3: 170}
_GLANCE = {1: 2600, 2: 1500, 3: 700}
_THOUGHT = 6500
_MISJUDGES = {1: 0.2, 2: 0.06, 3: 0.0}  # how often the middle of the grass is missed by one


def _middle(hunt: Hunt, chance: kit.Random, skill: int) -> Place:
    def line(axis: int) -> int:
        lines = hunt.still_possible(axis)
        return lines[len(lines) // 2 - (chance.random() < _MISJUDGES[skill])]

    return line(0), line(1)


def keys(play: Hurkle | ThreeHurkles, chance: kit.Random, skill: int) -> Iterator[tuple[int, str]]:
    def about(milliseconds: int) -> int:
        return chance.randint(milliseconds // 2, milliseconds * 3 // 2)

    while not play.over:
        if isinstance(play, Hurkle):
            thought, place = _GLANCE[skill], _middle(play.hunt, chance, skill)
        else:
            thought, place = _THOUGHT, next_guess(play.search, chance, skill)
        yield about(thought), ""
        for key in [*walk(play.cursor, place), "enter"]:
            yield about(_KEY[skill]), key
