"""The replays' routes. Each is made in its turn, into a temporary file, and sent from there."""

import asyncio
import re
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from html import escape
from http import HTTPStatus
from itertools import chain

from websockets.http11 import Response

from door.base.errors import Refused
from door.calls.host import Host
from door.calls.showings import showing_of
from door.catalog import with_descent
from door.kit import Display
from door.lines.web import FileResponse, response
from door.replays.casts import asciicast, painting
from door.replays.hearing import transcript
from door.replays.showing import Showing
from door.store.plays import replays
from door.web import replay_pages
from door.web.layout import WebPage, as_data, served
from door.web.markup import tag
from door.web.pages import sorry_page

MAX_QUEUE = 16  # visitors waiting for a replay
REPLAY = re.compile(r"/replays/([0-9]{1,10})(?:(\.cast)|/(narrow|plain))?")
LIST = re.compile(r"/halls/([^/.]+)/replays/([0-9]{1,9})")
_REST = 3  # times as long as a replay took to make, before the next is begun
_DISPLAYS: dict[str | None, Display] = {None: "wide", "narrow": "narrow", "plain": "plain"}


class Replays:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._turn = asyncio.Lock()
        self._queued = 0
        self._rested_at = 0.0

    async def respond(self, route: re.Match[str]) -> Response:
        """`route` is a match of `REPLAY` or of `LIST`."""
        if self._queued >= MAX_QUEUE:
            busy = sorry_page(HTTPStatus.SERVICE_UNAVAILABLE, "Replays are busy. Try again soon.")
            return served(busy, self._host.settings)
        self._queued += 1
        async with self._turn:
            await asyncio.sleep(self._rested_at - time.monotonic())
            began = time.monotonic()
            try:
                if route.re is LIST:
                    return await self._list(route[1], int(route[2]))
                return await self._replay(int(route[1]), bool(route[2]), _DISPLAYS[route[3]])
            finally:
                self._queued -= 1
                self._rested_at = began + (time.monotonic() - began) * (1 + _REST)

    async def _list(self, name: str, player: int) -> Response:
        host = self._host
        if (game := with_descent(host.games).get(name)) is None:
            raise Refused("There is no such page.")
        who, plays = await host.database.read(replays.recent, player, name, None)
        page = replay_pages.list_page(game, who, plays, host.games, host.settings)
        return served(page, host.settings)

    async def _replay(self, play: int, as_cast: bool, display: Display) -> Response:
        replay = await self._host.database.read(replays.load_as_allowed, play, None)
        showing = await showing_of(self._host, replay, display)
        if as_cast:
            head = response(b"", "application/x-asciicast")
            return await asyncio.to_thread(_spooled, head, asciicast(showing))
        if display == "plain":
            items = (tag("li", line) for line in transcript(showing))
            return await self._filled(replay_pages.transcript_page(showing), items)
        return await self._filled(replay_pages.replay_page(showing), _steps(showing))

    async def _filled(self, page: WebPage, filling: Iterable[str]) -> Response:
        frame = served(page, self._host.settings)
        before, _, after = bytes(frame.body).partition(replay_pages.GAP.encode())
        parts = chain([before], (part.encode() for part in filling), [after])
        return await asyncio.to_thread(_spooled, frame, parts)


def _steps(showing: Showing) -> Iterator[str]:
    """A JSON array, for an attribute."""
    for number, step in enumerate(painting(showing)):
        yield escape(("," if number else "[") + as_data(step))
    yield "]"


def _spooled(head: Response, parts: Iterable[bytes]) -> FileResponse:
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        file.writelines(parts)
        on_failure.pop_all()
    return FileResponse(head, file)
