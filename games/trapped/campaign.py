"""A player's way through the levels: which are open, which comes next, and what a solve earns."""

from collections.abc import Sequence
from itertools import groupby

from door import kit
from games.trapped import progress
from games.trapped.content import BUILT_IN, Stage

UNSOLVED_OPEN = 3  # this many are open in each pack, so that one hard level stops nobody


class Campaign:
    """Each level is known here by its index in `stages`."""

    def __init__(self, stages: Sequence[Stage], saved: progress.Saved) -> None:
        self.stages, self.saved = stages, saved

    def best(self, index: int) -> int | None:
        return self.saved.best(self.stages[index].level.key)

    def bests(self) -> list[int]:
        return [best for index in range(len(self.stages)) if (best := self.best(index))]

    def open_levels(self) -> set[int]:
        indexes = range(len(self.stages))
        found = {at for at in indexes if self.best(at) or self._was_opened(at)}
        for _, pack in groupby(indexes, lambda index: self.stages[index].pack):
            found.update([index for index in pack if not self.best(index)][:UNSOLVED_OPEN])
        return found

    def unlock(self, index: int) -> None:
        if self.stages[index].number > 1 and not self._was_opened(index):
            self.saved.opened.append(self.stages[index].level.key)

    def next_after(self, index: int) -> int:
        """The level to offer after this one.

        It is the pack's next unsolved level, going round to its start. If all are solved it is
        simply the next, and at the pack's end it is this one.
        """
        pack = self._pack_of(index)
        later = [other for other in pack if other > index]
        unsolved = [other for other in (*later, *pack) if not self.best(other)]
        return [*unsolved, *later, index][0]

    def pack_is_solved(self, index: int) -> bool:
        return all(map(self.best, self._pack_of(index)))

    def take_hint(self, index: int) -> None:
        if not self.hint_taken(index):
            self.saved.hints_taken.append(self.stages[index].level.key)

    def hint_taken(self, index: int) -> bool:
        return self.stages[index].level.key in self.saved.hints_taken

    def solve(self, index: int, moves: int) -> kit.Result:
        """Remember that a level is solved, and make the result for the hall and the badges."""
        stage, saved = self.stages[index], self.saved
        key, first_time = stage.level.key, not self.best(index)
        outcome, tags = f"solved {stage.label}", [key]
        if self.hint_taken(index):
            saved.hints_taken.remove(key)
            saved.fewest_hinted = progress.lower_of(saved.fewest_hinted, {key: moves})
            outcome, tags = f"{outcome} with a hint", [key, progress.HINTED]
        else:
            saved.fewest = progress.lower_of(saved.fewest, {key: moves})
        self.unlock(self.next_after(index))
        within_par = [  # one for each built-in level that has been solved without a hint
            saved.fewest[each.level.key] <= each.level.par
            for each in self.stages
            if each.pack == BUILT_IN and each.level.key in saved.fewest
        ]
        figures = {"moves": moves, "unaided": len(within_par), "on_par": sum(within_par)}
        return kit.Result(figures, outcome, won=first_time, tags=tuple(tags))

    def _was_opened(self, index: int) -> bool:
        return self.stages[index].level.key in self.saved.opened

    def _pack_of(self, index: int) -> list[int]:
        return [at for at, stage in enumerate(self.stages) if stage.pack == self.stages[index].pack]
