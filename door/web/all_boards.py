"""What the site has for an InterBBS league: its halls, and a meeting point."""

from aiohttp import web

from door.art import banner
from door.calls.host import Host
from door.interbbs.document import document
from door.interbbs.store.halls import BOARDS_RULE, read_wider_scores
from door.web.meeting_point import MeetingPoint
from door.web.pages import Page, open_json
from door.web.recent import Recent


class AllBoards:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._scores, self._meeting_point = Recent(host, read_wider_scores), MeetingPoint(host)

    async def answer(self, request: web.Request) -> web.Response:
        if request.method == "POST":
            return await self._meeting_point.meet(request)
        scores, settings = await self._scores.get(), self._host.settings
        if request.match_info.get("json"):
            return open_json(document(scores, settings))
        facts = {"scores": scores, "art": banner("LEAGUE"), "rule": BOARDS_RULE}
        return Page("all_boards.html", settings, **facts).response()
