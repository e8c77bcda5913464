"""The halls' routes, as pages and as JSON."""

from aiohttp import web

from door.art import banner
from door.calls.host import Host
from door.store.halls.halls import LEAGUE_RULE
from door.store.halls.scoreboard import GameScores, Scoreboard, read_scoreboard
from door.web.document import document, replay_path
from door.web.pages import Page, open_json
from door.web.recent import Recent

_GAME = "{game:[^/.]+}"


class Halls:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._scoreboard = Recent(host, read_scoreboard)

    def routes(self) -> list[web.RouteDef]:
        pages = ("/halls", "/halls/", f"/halls/{_GAME}", f"/halls/{_GAME}/")
        return [
            *(web.get(path, self._page) for path in pages),
            *(web.get(path, self._json) for path in ("/halls.json", f"/halls/{_GAME}.json")),
        ]

    async def _page(self, request: web.Request) -> web.Response:
        board, settings = await self._scoreboard.get(), self._host.settings
        facts = {"board": board, "games": _open_games(board), "replay_path": replay_path}
        if name := request.match_info.get("game"):
            (scores,) = _open_games(board, name)
            return Page("game_halls.html", settings, scores=scores, **facts).response()
        art = banner("HALLS")
        return Page("halls.html", settings, art=art, league_rule=LEAGUE_RULE, **facts).response()

    async def _json(self, request: web.Request) -> web.Response:
        board = await self._scoreboard.get()
        games = _open_games(board, request.match_info.get("game"))
        return open_json(document(board, games, self._host.settings))


def _open_games(board: Scoreboard, only: str | None = None) -> list[GameScores]:
    games = [each for each in board.games if each.enabled and only in (None, each.game.name)]
    if only and not games:
        raise web.HTTPNotFound
    return games
