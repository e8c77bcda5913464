"""A list that grows as the board ages is read and shown one part at a time."""

from collections.abc import Awaitable, Callable, Sequence, Sized
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct

from door import ui
from door.calls.call import Call

Item = TypeVar("Item")
Look = Callable[[], Awaitable[ui.Screen]]


class Part(Struct, frozen=True):
    size: int
    skipped: int = 0

    @property
    def to_read(self) -> int:
        """One item more than is shown, to learn whether another part follows."""
        return self.size + 1

    def shown(self, found: Sequence[Item]) -> Sequence[Item]:
        return found[: self.size]

    def actions(
        self, found: Sized, onward: str = "Earlier", back: str = "Later"
    ) -> list[ui.Action]:
        """The ways to the next part and the one before, each under its label's first letter."""
        actions = []
        if len(found) > self.size:
            actions.append(self._step(onward, self.size, also=("right", "enter", " ")))
        elif self.skipped:
            actions.append(ui.Action("enter", "Done", ui.answer(), listed=False))
        if self.skipped:
            actions.append(self._step(back, -self.size, also=("left",)))
        return actions

    def _step(self, label: str, items: int, also: Sequence[str]) -> ui.Action:
        part = Part(self.size, self.skipped + items)
        return ui.Action(label[0].lower(), label, ui.answer(part), also=also)


async def run_in_parts(
    call: Call,
    size: int,
    look: Callable[[Part], Awaitable[ui.Screen]],
    run: Callable[[Call, Look], Awaitable[Any]] = ui.run,
) -> None:
    """Each part is run as a screen of its own, so that it opens at its top."""
    part = Part(size)
    while part:
        part = await run(call, partial(look, part))
