"""What many callers look at, such as who is on. One reading tells which of them to wake.

A screen gives what `SharedViews.open` returns as its `follows`. When that changes, its followers
are woken one after another, so that drawing for them leaves time for those who play.
"""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, Generic, TypeVar

from door.base.clock import SECOND, Clock
from door.calls.console import Console
from door.store.db.worker import Database

Value = TypeVar("Value")
Query = tuple[Any, ...]  # a store function and its arguments

PUSH_SECONDS = 0.1  # for each caller who is woken
MOST_PUSHES = 20  # for each reading. More followers than this are a crowd.


class View(Generic[Value]):
    """What a query gave one caller."""

    def __init__(self, query: Query, value: Value, opened_at: int) -> None:
        self.query, self.value, self.opened_at = query, value, opened_at
        self.was_pushed = False


class _Following:
    """Those who are looking at one query's answer."""

    def __init__(self) -> None:
        self.views: dict[Console, View[Any]] = {}  # whoever has waited longest comes first
        self.latest: object = None

    def behind(self) -> Iterator[Console]:
        return (console for console, view in self.views.items() if view.value != self.latest)


class SharedViews:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._followings: dict[Query, _Following] = {}

    async def open(self, work: Callable[..., Value], *arguments: Hashable) -> View[Value]:
        """Whoever joins a crowd gets the crowd's last reading, which may be three seconds old."""
        query: Query = (work, *arguments)
        crowd = self._crowd_at(query)
        value: Any = crowd.latest if crowd else None
        if value is None:
            value = await self._database.read(*query)
        return View(query, value, self._clock.steady())

    @contextmanager
    def following(self, view: View[Any], console: Console) -> Iterator[None]:
        """Meanwhile the console is nudged, in its turn, if the view is out of date."""
        following = self._followings.setdefault(view.query, _Following())
        following.views[console] = view
        try:
            yield
        finally:
            del following.views[console]
            if not following.views:
                del self._followings[view.query]

    def can_wait(self, view: View[Any]) -> bool:
        """Whether a view is no older than those of a crowd who are waiting for their pushes."""
        if view.was_pushed or not (crowd := self._crowd_at(view.query)):
            return False
        return self._clock.steady() - view.opened_at < len(crowd.views) * PUSH_SECONDS * SECOND

    async def push(self) -> None:
        """Wake the callers whose views are out of date."""
        followings = list(self._followings.items())
        for query, following in followings:
            # An equal reading is not taken, as an object is quickly compared with itself.
            if (latest := await self._database.read(*query)) != following.latest:
                following.latest = latest
        for _, following in followings:
            for console in list(islice(following.behind(), MOST_PUSHES // len(followings) or 1)):
                if view := following.views.get(console):
                    view.was_pushed = True
                    console.nudge()
                    await asyncio.sleep(PUSH_SECONDS)

    def _crowd_at(self, query: Query) -> _Following | None:
        following = self._followings.get(query)
        return following if following and len(following.views) > MOST_PUSHES else None
