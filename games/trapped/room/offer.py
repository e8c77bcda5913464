"""The room as the door knows it: how it is dealt, and what a result earns."""

from collections.abc import Iterator
from typing import Any

from door import kit
from games.trapped.wording import count_of


def near_par(par: int) -> int:
    """The most moves that earn two lanterns."""
    return par + par // 5


def lanterns_for(moves: int | None, par: int) -> int:
    return 0 if moves is None else 1 + (moves <= near_par(par)) + (moves <= par)


def _deal(seed: int, content: Any) -> kit.Deal:
    from games.trapped.room.generator import generate

    puzzle = generate(seed)
    par = len(puzzle.solution)
    goals = ("Reach the door", f"Get out in {near_par(par)} moves", f"Make par: {par} moves")
    return kit.Deal({"map": puzzle.rows, "solution": puzzle.solution}, goals)


def _lanterns(setup: kit.Setup, result: kit.Result) -> int:
    return lanterns_for(result.figures.get("moves"), len(setup["solution"]))


def _missed(setup: kit.Setup, result: kit.Result) -> str:
    moves, par = result.figures.get("moves"), len(setup["solution"])
    if moves is None:
        return "Any way to the door would have earned a lantern."
    if moves <= par:
        return ""
    goal = par if moves <= near_par(par) else near_par(par)
    return f"{count_of(moves - goal, 'move')} fewer would have earned another lantern."


def _bot(play: Any, chance: kit.Random, skill: int) -> Iterator[tuple[int, str]]:
    from games.trapped.room.bot import keys

    return keys(play, chance, skill)


ROOM = kit.Room(
    title="The Locked Room",
    blurb="One new level. Find the shortest way out.",
    rules="Reach the green door, in as few moves as you can. Every block, bomb and ladder is"
    " needed. There is no clock, undo and restart are free, and once out you may try for a"
    " shorter way before you leave.",
    deal=_deal,
    lanterns=_lanterns,
    missed=_missed,
    bot=_bot,
)
