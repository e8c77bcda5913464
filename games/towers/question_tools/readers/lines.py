"""Goes through a file's text a line at a time, since a list of its lines can take 100 MB."""

import re
from collections.abc import Callable, Iterator

Progress = Callable[[float], None]  # is given the share of the file that has been read, from 0 to 1

_LINE = re.compile("^.*", re.MULTILINE)


def lines_of(text: str, progress: Progress | None = None, start: int = 0) -> Iterator[str]:
    """The lines from the character at `start` onwards, without their endings."""
    for line in _LINE.finditer(text, start):
        if progress:
            progress(line.start() / len(text))
        yield line[0]


def two_passes(progress: Progress) -> tuple[Progress, Progress]:
    """For a reader that surveys the whole file first, which takes about a fifth of the time."""
    return (lambda share: progress(share / 5), lambda share: progress((1 + 4 * share) / 5))
