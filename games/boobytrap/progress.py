"""What is remembered of a caller: their colours and their best time."""

from msgspec import Struct, convert, to_builtins

from door import kit


class Remembered(Struct, gc=False):
    version: int = 1
    squares: int = 0  # an index into `tiles.SQUARE_COLOURS`
    numbers: int = 0  # an index into `tiles.NUMBER_COLOURS`
    best_time: int | None = None

    def take_time(self, milliseconds: int | None) -> bool:
        """Keep a winning time if it is the best so far, and say whether it was."""
        if milliseconds is None or (self.best_time is not None and self.best_time <= milliseconds):
            return False
        self.best_time = milliseconds
        return True

    def save(self) -> kit.Save:
        return kit.Save(to_builtins(self))


def recall(progress: kit.Progress) -> Remembered:
    return convert(progress, Remembered)


def merge(kept: kit.Progress, other: kit.Progress) -> kit.Progress:
    """Keep the first player's colours, and the better of the two best times."""
    remembered = recall(kept or other)
    remembered.take_time(recall(other).best_time)
    return remembered.save().progress
