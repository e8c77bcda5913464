"""The routes, and how much of the board's time visitors may take."""

import asyncio
import logging
import re
from http import HTTPStatus

import msgspec
from websockets.http11 import Response

from door.base.clock import SECOND
from door.base.errors import Refused, Unavailable
from door.calls.host import Host
from door.lines.web import refusal, response
from door.store.descent import result_cards
from door.store.halls.scoreboard import Scoreboard, read_scoreboard
from door.web import halls, replays, xterm
from door.web.document import document
from door.web.layout import WebPage, served
from door.web.pages import play_page, sorry_page
from door.web.result_card import card_page

log = logging.getLogger(__name__)

HALLS_KEPT = 5 * SECOND
_HALLS = re.compile(r"/halls(?:/([^/.]+))?(?:(\.json)|/)?")
_CARD = re.compile(result_cards.ROUTE + r"([0-9]{1,9})-([0-9]{6})-([0-9a-f]{8})")
_NO_PAGE = "There is no such page."


class Site:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._scoreboard: asyncio.Task[Scoreboard] | None = None
        self._stale_at = 0
        self._hall_pages: dict[str, WebPage] = {}
        self._replays = replays.Replays(host)
        if host.settings.web.xterm:  # the sysop should hear of a wrong folder before callers do
            xterm.read(host.settings, xterm.SCRIPT)

    @property
    def origins(self) -> tuple[str, ...]:
        return self._host.settings.web.origins

    async def respond(self, path: str) -> Response:
        try:
            return await self._route(path)
        except Refused as refused:
            return self._sorry(HTTPStatus.NOT_FOUND, str(refused))
        except Unavailable:
            return self._sorry(HTTPStatus.SERVICE_UNAVAILABLE, "The halls are shut. Try later.")

    async def _route(self, path: str) -> Response:
        settings = self._host.settings
        if path == "/":
            return served(play_page(), settings)
        if match := _HALLS.fullmatch(path):
            return await self._halls(match[1] or "", as_json=bool(match[2]))
        if match := replays.REPLAY.fullmatch(path) or replays.LIST.fullmatch(path):
            return await self._replays.respond(match)
        if match := _CARD.fullmatch(path):
            wanted = (int(match[1]), int(match[2]), match[3])
            card = await self._host.database.read(result_cards.shared, *wanted)
            return served(card_page(card), settings)
        if settings.web.xterm and (file := path.removeprefix(xterm.ROUTE)) in xterm.KINDS:
            return await self._xterm(file)
        raise Refused(_NO_PAGE)

    def _sorry(self, status: HTTPStatus, reason: str) -> Response:
        return served(sorry_page(status, reason), self._host.settings)

    async def _xterm(self, file: str) -> Response:
        try:
            body = await asyncio.to_thread(xterm.read, self._host.settings, file)
        except Refused as refused:
            log.error("%s", refused)
            return refusal(HTTPStatus.NOT_FOUND, "The log tells the sysop what is missing.")
        return response(body, xterm.KINDS[file], Cache_Control="max-age=86400")

    async def _halls(self, name: str, as_json: bool) -> Response:
        board, settings = await self._recent_scoreboard(), self._host.settings
        games = [each for each in halls.open_games(board) if name in ("", each.game.name)]
        if name and not games:
            raise Refused(_NO_PAGE)
        if as_json:
            body = msgspec.json.encode(document(board, games, settings))
            return response(body, "application/json", Access_Control_Allow_Origin="*")
        if name not in self._hall_pages:
            self._hall_pages[name] = (
                halls.game_page(board, games[0], settings)
                if name
                else halls.overview_page(board, settings)
            )
        return served(self._hall_pages[name], settings)

    def _recent_scoreboard(self) -> asyncio.Task[Scoreboard]:
        """One reading serves everyone who asks during it, or soon after."""
        reading, now = self._scoreboard, self._host.clock.steady()
        if reading is None or (reading.done() and now >= self._stale_at):
            self._scoreboard = reading = asyncio.create_task(self._read_scoreboard())
        return reading

    async def _read_scoreboard(self) -> Scoreboard:
        try:
            return await self._host.database.read(read_scoreboard)
        finally:
            self._stale_at = self._host.clock.steady() + HALLS_KEPT
            self._hall_pages.clear()
