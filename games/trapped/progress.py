"""What is remembered of a player, and the hall that ranks them."""

import msgspec

from door import kit

HINTED = "hinted"  # a result's second tag, after its level's key
# A standing has only one number to break ties. So that number is the sum of the moves, plus this
# much for each level that took a hint.
_HINTED_WEIGHT = 10_000_000


class Saved(msgspec.Struct):
    """Each level is known here by its `Level.key`."""

    version: int = 1
    fewest: dict[str, int] = {}  # the fewest moves, for each level solved without a hint
    opened: list[str] = []  # levels opened by a password, or by solving the one before
    current: str = ""
    moves: dict[str, str] = {}  # the moves made so far, for each level left unfinished
    fewest_hinted: dict[str, int] = {}
    hints_taken: list[str] = []  # the levels whose next solve is a hinted one

    def best(self, level_key: str) -> int | None:
        return self.fewest.get(level_key) or self.fewest_hinted.get(level_key)

    def only_with_hints(self, level_key: str) -> bool:
        return level_key in self.fewest_hinted and level_key not in self.fewest


def read(progress: kit.Progress) -> Saved:
    return msgspec.convert(progress, Saved)


def write(saved: Saved) -> kit.Progress:
    progress: kit.Progress = msgspec.to_builtins(saved)
    return progress


def may_see(progress: kit.Progress, level_key: str) -> bool:
    return any(level_key in progress.get(solves, {}) for solves in ("fewest", "fewest_hinted"))


def merge(kept: kit.Progress, joined: kit.Progress) -> kit.Progress:
    """Keep both players' levels and best scores, and resume where the first left off."""
    first, second = read(kept), read(joined)
    merged = first if first.current else second
    merged.fewest = lower_of(first.fewest, second.fewest)
    merged.fewest_hinted = lower_of(first.fewest_hinted, second.fewest_hinted)
    merged.opened = sorted({*first.opened, *second.opened})
    merged.hints_taken = sorted({*first.hints_taken, *second.hints_taken})
    merged.moves = second.moves | first.moves
    return write(merged)


def lower_of(fewest: dict[str, int], other: dict[str, int]) -> dict[str, int]:
    return fewest | {key: min(moves, fewest.get(key, moves)) for key, moves in other.items()}


def _tally(so_far: kit.Tally, result: kit.Result) -> kit.Tally:
    """Keep the fewest moves for each level. Those of hinted solves are kept apart, under HINTED."""
    if "moves" not in result.figures or not result.tags:
        return so_far
    solve = {result.tags[0]: result.figures["moves"]}
    if HINTED not in result.tags:
        return lower_of(so_far, solve)
    if result.tags[0] in so_far:
        return so_far
    return so_far | {HINTED: lower_of(so_far.get(HINTED, {}), solve)}


def _standing(tally: kit.Tally) -> kit.Standing | None:
    unaided = {key: moves for key, moves in tally.items() if key != HINTED}
    solved = tally.get(HINTED, {}) | unaided
    tie = (len(solved) - len(unaided)) * _HINTED_WEIGHT + sum(solved.values())
    return kit.Standing(len(solved), tie) if solved else None


def _show(standing: kit.Standing) -> str:
    hinted, moves = divmod(standing.tie, _HINTED_WEIGHT)
    if hinted:
        return f"{standing.value} in {moves:,}, {hinted} hinted"
    return f"{standing.value} in {moves:,} moves"


HALL = kit.Hall(
    key="solved",
    title="Levels solved",
    tally=_tally,
    standing=_standing,
    show=_show,
    seasonal=False,
)
