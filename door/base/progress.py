"""How long work says how far it has come."""

from collections.abc import Callable

Progress = Callable[[float], None]  # is given the share that is done, from 0 to 1


def unwatched(share: float) -> None:
    """Take no notice. This is the `Progress` of work that nobody watches."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """Make the `Progress` of one step, which takes the whole work from `start` to `end`."""
    return lambda share: progress(start + share * (end - start))
