"""What a command can show while the sysop waits."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

_STEPS = 100


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share that is done, from 0 to 1.

    The bar is drawn on standard error, and only if that is a terminal.
    """
    shown = 0

    def advance(share: float) -> None:
        nonlocal shown
        if (steps := int(share * _STEPS) - shown) > 0:
            shown += steps
            bar.update(steps)

    hidden = not sys.stderr.isatty()
    with click.progressbar(
        length=_STEPS, label=label, show_eta=False, file=sys.stderr, hidden=hidden
    ) as bar:
        yield advance
        advance(1)
