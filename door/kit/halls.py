"""Results, and the halls that rank them.

A hall is a fold over one player's results, so the door can keep it up to date a result at a time
and rebuild it from the plays.
"""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

Tally = dict[str, Any]


class Result(Struct, frozen=True, omit_defaults=True):
    figures: dict[str, int] = {}  # leave out what does not apply, such as the time of a loss
    outcome: str = ""  # a few words for lists and logs: "won", "tripped", "solved level 3"
    label: str = ""  # shown beside the player in a hall of single plays
    won: bool = False  # worth a line in the lobby's feed
    tags: tuple[str, ...] = ()  # anything else that a hall's tally needs
    day: str = ""  # set by the door: the board's date when it was recorded


class Standing(Struct, frozen=True):
    value: int
    tie: int = 0  # between equal values the lower wins, then the earlier


def _number(standing: Standing) -> str:
    return f"{standing.value:,}"


class Hall(Struct, frozen=True, kw_only=True):
    """A list of the best players, ranked by the `standing` of each one's `tally`."""

    key: str  # stored with the standings, so it never changes
    title: str
    tally: Callable[[Tally, Result], Tally]  # it adds a result to a tally, which starts as {}
    standing: Callable[[Tally], Standing | None]  # None leaves the player out of the hall
    show: Callable[[Standing], str] = _number
    lowest_first: bool = False
    size: int = 12
    seasonal: bool = True  # kept for each season as well as for all time
    allotted_only: bool = False  # extra games do not count
    single_play: bool = False  # a row stands for the play that set it, and replays it
    row_per_play: bool = False  # each play is tallied alone, and has a row of its own
    timed: bool = False  # a play that was too fast for hands comes to it as an empty result
    takes_any: bool = False  # without this, a highest-first hall leaves out a value of 0 or less


def best(key: str, title: str, figure: str, tie_break: str = "", **rest: Any) -> Hall:
    """A hall of each player's best `figure` in one play. Other arguments go to `Hall`."""
    sign = 1 if rest.get("lowest_first") else -1

    def tally(so_far: Tally, result: Result) -> Tally:
        if figure not in result.figures:
            return so_far
        value, tie = result.figures[figure], result.figures.get(tie_break, 0)
        if so_far and (sign * so_far["value"], so_far["tie"]) <= (sign * value, tie):
            return so_far
        return {"value": value, "tie": tie}

    return Hall(key=key, title=title, tally=tally, standing=_kept, single_play=True, **rest)


def total(key: str, title: str, figure: str, **rest: Any) -> Hall:
    """A hall of each player's sum of `figure`, over allotted games only."""

    def tally(so_far: Tally, result: Result) -> Tally:
        if figure not in result.figures:
            return so_far
        return {"value": so_far.get("value", 0) + result.figures[figure], "tie": 0}

    return Hall(key=key, title=title, tally=tally, standing=_kept, allotted_only=True, **rest)


def _kept(tally: Tally) -> Standing | None:
    return Standing(tally["value"], tally["tie"]) if tally else None
