"""What is remembered of a player, and the hall that ranks them."""

import msgspec

from door import kit


class Saved(msgspec.Struct):
    """Levels go by `Level.key`."""

    version: int = 1
    fewest: dict[str, int] = {}  # moves, for each level solved
    opened: list[str] = []  # by password, or by solving the level before
    current: str = ""
    moves: dict[str, str] = {}  # made so far, for each level left unfinished


def read(progress: kit.Progress) -> Saved:
    return msgspec.convert(progress, Saved)


def write(saved: Saved) -> kit.Progress:
    progress: kit.Progress = msgspec.to_builtins(saved)
    return progress


def may_see(progress: kit.Progress, level_key: str) -> bool:
    return level_key in progress.get("fewest", {})


def merge(kept: kit.Progress, joined: kit.Progress) -> kit.Progress:
    """Both players' levels and best scores, resuming where the first left off."""
    first, second = read(kept), read(joined)
    merged = first if first.current else second
    merged.fewest = lower_of(first.fewest, second.fewest)
    merged.opened = sorted({*first.opened, *second.opened})
    merged.moves = second.moves | first.moves
    return write(merged)


def lower_of(fewest: dict[str, int], other: dict[str, int]) -> dict[str, int]:
    return fewest | {key: min(moves, fewest.get(key, moves)) for key, moves in other.items()}


def _tally(fewest: kit.Tally, result: kit.Result) -> kit.Tally:
    if "moves" not in result.figures:
        return fewest
    return lower_of(fewest, {result.tags[0]: result.figures["moves"]})


def _standing(fewest: kit.Tally) -> kit.Standing | None:
    return kit.Standing(len(fewest), sum(fewest.values())) if fewest else None


HALL = kit.Hall(
    key="solved",
    title="Levels solved",
    tally=_tally,
    standing=_standing,
    show=lambda standing: f"{standing.value} in {standing.tie:,} moves",
    seasonal=False,
)
