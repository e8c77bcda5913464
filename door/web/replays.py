"""The replays' routes. Each is made in its turn, into a temporary file, and sent from there."""

import asyncio
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from http import HTTPStatus

from aiohttp import web

from door import kit
from door.calls.host import Host
from door.catalog import with_descent
from door.kit import Display
from door.lines.web import finish_headers
from door.replays.casts import asciicast, full_title, painting
from door.replays.closing import listed_result, others_results, own_result
from door.replays.showing import Showing, showing_of
from door.replays.spectating import SPEEDS
from door.replays.transcripts import transcript
from door.store.plays import replays
from door.web.pages import Page, sorry

MAX_QUEUE = 16  # visitors waiting for a replay
_REST = 3  # times as long as a replay took to make, before the next is begun
_PART = 64 * 1024  # of a file, in memory at once
_PLAY = "/replays/{play:[0-9]{1,10}}"
_DISPLAYS: dict[str, Display] = {"wide": "wide", "narrow": "narrow", "plain": "plain"}

# Gives a response with its headers, and the parts of its body, which are made off the event loop.
Maker = Callable[[Showing], tuple[web.StreamResponse, Iterable[bytes]]]


class Replays:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._making = asyncio.Lock()
        self._queued = 0
        self._rested_at = 0.0

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(_PLAY, self._page),
            web.get(_PLAY + "/{display:wide|narrow|plain}", self._page),
            web.get(_PLAY + ".cast", self._cast),
            web.get("/halls/{game}/replays/{player:[0-9]{1,9}}", self._list),
        ]

    async def _list(self, request: web.Request) -> web.Response:
        host, player = self._host, int(request.match_info["player"])
        if (game := with_descent(host.games).get(request.match_info["game"])) is None:
            raise web.HTTPNotFound
        if self._queued >= MAX_QUEUE:
            return self._busy()
        async with self._turn():
            name, plays = await host.database.read(replays.recent, player, game.name, None)
        facts = {"game": game, "games": host.games, "name": name, "plays": plays}
        return Page("replay_list.html", host.settings, result_of=listed_result, **facts).response()

    async def _cast(self, request: web.Request) -> web.StreamResponse:
        head = web.StreamResponse(headers={"Content-Type": "application/x-asciicast"})
        return await self._send(request, "wide", lambda showing: (head, asciicast(showing)))

    async def _page(self, request: web.Request) -> web.StreamResponse:
        chosen = request.match_info.get("display")

        def make(showing: Showing) -> tuple[web.StreamResponse, Iterable[bytes]]:
            page = self._page_of(showing, chosen)
            return page.headed(web.StreamResponse()), page.parts()

        return await self._send(request, _DISPLAYS[chosen or "wide"], make)

    def _page_of(self, showing: Showing, chosen: str | None) -> Page:
        replay, game, settings = showing.replay, showing.game, self._host.settings
        facts = {
            "replay": replay,
            "game": game,
            "title": full_title(showing),
            "result": " ".join([own_result(replay, game), *others_results(replay, game)]),
        }
        if chosen == "plain":
            return Page("transcript.html", settings, lines=transcript(showing), **facts)
        return Page(
            "replay.html",
            settings,
            chosen=chosen,
            columns=showing.cells + 1,
            panned=chosen == "narrow" and showing.cells == kit.WIDTH,
            steps=painting(showing),
            speeds=SPEEDS,
            **facts,
        )

    async def _send(
        self, request: web.Request, display: Display, make: Maker
    ) -> web.StreamResponse:
        if self._queued >= MAX_QUEUE:
            return self._busy()
        play = int(request.match_info["play"])
        with tempfile.TemporaryFile() as file:
            async with self._turn():
                replay = await self._host.database.read(replays.load_as_allowed, play, None)
                response, parts = make(await showing_of(self._host, replay, display))
                await asyncio.to_thread(file.writelines, parts)
            response.content_length = file.tell()
            file.seek(0)
            finish_headers(request, response)
            await response.prepare(request)
            while request.method != "HEAD" and (part := file.read(_PART)):
                await response.write(part)
        return response

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        """Make one replay at a time, with rests between, so that callers' keys come first."""
        self._queued += 1
        async with self._making:
            await asyncio.sleep(self._rested_at - time.monotonic())
            began = time.monotonic()
            try:
                yield
            finally:
                self._queued -= 1
                self._rested_at = began + (time.monotonic() - began) * (1 + _REST)

    def _busy(self) -> web.Response:
        reason = "Replays are busy. Try again soon."
        return sorry(self._host.settings, HTTPStatus.SERVICE_UNAVAILABLE, reason)
