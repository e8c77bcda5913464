"""Joins each of the three games to its displays."""

from typing import Generic, Protocol, TypeVar

from door import kit
from games.hurkle import plain, view
from games.hurkle.classic import Hurkle
from games.hurkle.deduction import plain as deduction_plain
from games.hurkle.deduction import view as deduction_view
from games.hurkle.deduction.hunt import Deduction
from games.hurkle.seeking import Requests, Seeking
from games.hurkle.three import plain as three_plain
from games.hurkle.three import view as three_view
from games.hurkle.three.hunt import ThreeHurkles

State = TypeVar("State", bound=Seeking)
Shown = TypeVar("Shown", bound=Seeking, contravariant=True)


class Pages(Protocol[Shown]):
    """A game's `view` module."""

    def page(self, play: Shown, /) -> kit.Page: ...

    def narrow_page(self, play: Shown, /) -> kit.Page: ...


class Speech(Protocol[Shown]):
    """A game's `plain` module."""

    def obey(self, play: Shown, command: kit.Command, /) -> Requests: ...

    def narration(self, play: Shown, /) -> kit.Narration: ...


class Play(Generic[State]):
    """Hands each event to a game's state, and shows that state in each display."""

    def __init__(self, state: State, pages: Pages[State], speech: Speech[State]) -> None:
        self.state = state
        self._page, self._narrow_page = pages.page, pages.narrow_page
        self._obey, self._narration = speech.obey, speech.narration

    def handle(self, event: kit.Event) -> Requests:
        if isinstance(event, kit.Command):
            return self._obey(self.state, event)
        return self.state.handle(event)

    def draw(self) -> kit.Page:
        return self._page(self.state)

    def draw_narrow(self) -> kit.Page:
        return self._narrow_page(self.state)

    def narrate(self) -> kit.Narration:
        return self._narration(self.state)


def start_play(start: kit.Start) -> kit.Play:
    if "clues" in start.setup:
        return Play(Deduction(start), deduction_view, deduction_plain)
    if "beasts" in start.setup:
        return Play(ThreeHurkles(start), three_view, three_plain)
    return Play(Hurkle(start), view, plain)
