"""How work is timed so that a busy machine treats both boards alike."""

import resource
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median

ROUNDS = 3
_LONG = 1.0  # seconds. Work that takes longer is steady enough to be timed once.

Times = dict[str, float]


def processor_seconds() -> float:
    """What this process has used, with all its threads and its children that have ended."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def in_turns(measure: Callable[[Path], Mapping[str, float]], both: Sequence[Path]) -> list[Times]:
    """Measure each board in turn for some rounds, and give each one's medians."""
    taken: list[dict[str, list[float]]] = [defaultdict(list) for _ in both]
    measure(both[0])  # a first run also imports
    for _ in range(ROUNDS):
        for board, of_board in zip(both, taken, strict=True):
            if all(min(seconds) < _LONG for seconds in of_board.values()):
                for name, seconds in measure(board).items():
                    of_board[name].append(seconds)
    return [{name: median(seconds) for name, seconds in each.items()} for each in taken]
