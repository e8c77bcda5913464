"""What many callers look at, such as the lobby's news: read once for all, and pushed on a change.

view = await call.host.views.open(news.latest, 12)
while True:
    call.show(screen(view.value))
    with view.followed_by(call.console):
        key = await call.key()  # "" when the value has changed
"""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from door.calls.console import Console
from door.store.db.worker import Database

Value = TypeVar("Value")

# However many sit in the menus, drawing for them leaves time for those who play.
_PUSH_SECONDS = 0.02
_PUSHES_FOR_EACH_LOOK = 50

_Followers = dict[Console, tuple["View[object]", object]]  # with the value that each has seen


class View(Generic[Value]):
    value: Value

    def __init__(self, followers: _Followers) -> None:
        self._followers = followers
        self.following = 0

    def take(self, value: Value) -> None:
        if not hasattr(self, "value") or value != self.value:
            self.value = value

    @contextmanager
    def followed_by(self, console: Console) -> Iterator[None]:
        self._followers[console] = (self, self.value)  # type: ignore[assignment]
        self.following += 1
        try:
            yield
        finally:
            del self._followers[console]
            self.following -= 1


class SharedViews:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._followers: _Followers = {}  # whoever has waited longest comes first
        self._views: WeakValueDictionary[tuple, View] = WeakValueDictionary()  # type: ignore[type-arg]

    async def open(self, work: Callable[..., Value], *arguments: Hashable) -> View[Value]:
        """It is read afresh, so a caller always finds what they have just done."""
        value = await self._database.read(work, *arguments)
        view: View[Value] = self._views.setdefault((work, *arguments), View(self._followers))
        view.take(value)
        return view

    async def push(self) -> None:
        for (work, *arguments), view in list(self._views.items()):
            if view.following:
                view.take(await self._database.read(work, *arguments))
        behind = (each for each, (view, seen) in self._followers.items() if seen is not view.value)
        for console in list(islice(behind, _PUSHES_FOR_EACH_LOOK)):
            if console in self._followers:
                console.nudge()
                await asyncio.sleep(_PUSH_SECONDS)
