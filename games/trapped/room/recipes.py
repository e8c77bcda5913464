"""What each day's level is made of: the twists, and the objects and par for each difficulty."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from door import kit

_WEEKDAYS = (0, 1, 2, 3, 4)
ONE_THING = kit.Twist(
    key="one_thing",
    title="One good tool",
    rules="There is just one thing to move. You will need it again and again, so keep hold of it.",
    weekdays=_WEEKDAYS,
)
BLOCKS = kit.Twist(
    key="blocks",
    title="Heavy lifting",
    rules="There are only blocks. Build your own stairs, and mind which you leave behind.",
    weekdays=_WEEKDAYS,
)
BOMBS = kit.Twist(
    key="bombs",
    title="Demolition",
    rules="There are only bombs. Each is a step as well as a blast, so choose the order.",
    weekdays=_WEEKDAYS,
)
SHOVING = kit.Twist(
    key="shoving",
    title="Push and shove",
    rules="Nothing can be lifted, and nothing pulled back. Think before you push.",
    weekdays=_WEEKDAYS,
)
LARGE = kit.Twist(
    key="large",
    title="The long way out",
    rules="Two chambers, with four or five things to move. V lets you look ahead.",
    weekdays=(5, 6),
)
TWISTS = {twist.key: twist for twist in (ONE_THING, BLOCKS, BOMBS, SHOVING, LARGE)}


class Recipe(Struct, frozen=True, kw_only=True):
    """What the generator aims for in one chamber."""

    casts: tuple[str, ...]  # sets of objects to choose from, each as the tiles to place in order
    fewest: int  # the level must need at least this many of those objects
    pars: range
    work: int  # positions to search for a better level, once there is one
    fewest_deeds: int = 0  # the solution must have this many lifts, pushes and blasts
    tunnel_at: Literal["", "start", "door"] = ""  # this end must be against an outer wall

    def eased(self) -> "Recipe":
        return replace(self, fewest=min(self.fewest, 2), pars=range(self.pars.start, 60))


_PAIRS = ("BP", "PB", "Bo", "oB", "Po", "PO")
_THREES = ("BPB", "PPB", "PBP", "BBP", "PBB", "BPP", "BoB", "oBo", "BBo", "PoP", "PBo", "BPo",
           "oPB", "POB", "POo", "PPo", "PPO", "BOo", "BBO")  # fmt: skip
_BY_DIFFICULTY = {
    1: Recipe(casts=_PAIRS, fewest=2, pars=range(14, 25), work=60_000),
    2: Recipe(casts=_PAIRS, fewest=2, pars=range(22, 36), work=120_000),
    3: Recipe(casts=_THREES, fewest=2, pars=range(26, 50), work=200_000),
    4: Recipe(casts=_THREES, fewest=3, pars=range(26, 60), work=200_000),
}
# Each twist's `casts`, `fewest` and `fewest_deeds`.
_TWISTED = {
    ONE_THING.key: (("B", "O", "O"), 1, 6),
    BLOCKS.key: (("BBB",), 2, 0),
    BOMBS.key: (("ooo", "oO", "Oo", "ooO"), 2, 0),
    SHOVING.key: (("PPP",), 2, 0),
}
_CHAMBER = Recipe(
    casts=("BP", "PB", "Bo", "oB", "Po", "BB"), fewest=2, pars=range(15, 32), work=50_000
)
_FULLER_CHAMBER = replace(
    _CHAMBER, casts=tuple(cast for cast in _THREES if "O" not in cast), fewest=3, pars=range(18, 45)
)


def chambers_for(day: kit.Day) -> list[Recipe]:
    """The recipe for the day's chamber, or for two that are joined by a tunnel."""
    if day.twist == LARGE.key or day.difficulty not in _BY_DIFFICULTY:
        second = _FULLER_CHAMBER if day.twist else _CHAMBER
        return [replace(_CHAMBER, tunnel_at="door"), replace(second, tunnel_at="start")]
    recipe = _BY_DIFFICULTY[day.difficulty]
    if day.twist:
        casts, fewest, deeds = _TWISTED[day.twist]
        pars = range(recipe.pars.start * 3 // 4, recipe.pars.stop)
        recipe = replace(recipe, casts=casts, fewest=fewest, fewest_deeds=deeds, pars=pars)
    return [recipe]
