"""What many callers look at, such as who is on. One reading tells which of them to wake.

A screen gives what `SharedViews.open` returns as its `follows`.
"""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, Generic, TypeVar

from door.calls.console import Console
from door.store.db.worker import Database

Value = TypeVar("Value")
Query = tuple[Any, ...]  # a store function and its arguments

# However many sit in the menus, drawing for them leaves time for those who play.
_PUSH_SECONDS = 0.05
MOST_PUSHES = 20  # for each reading. More followers than this are a crowd.


class _Following:
    """Those who are looking at one query's answer."""

    def __init__(self) -> None:
        self.shown: dict[Console, object] = {}  # whoever has waited longest comes first
        self.latest: object = None

    def behind(self) -> Iterator[Console]:
        return (console for console, value in self.shown.items() if value != self.latest)


class View(Generic[Value]):
    """What a query gave one caller."""

    def __init__(self, followings: dict[Query, _Following], query: Query, value: Value) -> None:
        self._followings, self._query, self.value = followings, query, value

    @contextmanager
    def followed_by(self, console: Console) -> Iterator[None]:
        following = self._followings.setdefault(self._query, _Following())
        following.shown[console] = self.value
        try:
            yield
        finally:
            del following.shown[console]
            if not following.shown:
                del self._followings[self._query]


class SharedViews:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._followings: dict[Query, _Following] = {}

    async def open(self, work: Callable[..., Value], *arguments: Hashable) -> View[Value]:
        """Whoever joins a crowd gets the crowd's last reading, which may be two seconds old."""
        query: Query = (work, *arguments)
        following = self._followings.get(query)
        value: Any = following.latest if following and len(following.shown) > MOST_PUSHES else None
        if value is None:
            value = await self._database.read(*query)
        return View(self._followings, query, value)

    async def push(self) -> None:
        """Wake the callers whose views are out of date."""
        followings = list(self._followings.items())
        for query, following in followings:
            # An equal reading is not taken, as an object is quickly compared with itself.
            if (latest := await self._database.read(*query)) != following.latest:
                following.latest = latest
        for _, following in followings:
            for console in list(islice(following.behind(), MOST_PUSHES // len(followings) or 1)):
                if console in following.shown:
                    console.nudge()
                    await asyncio.sleep(_PUSH_SECONDS)
