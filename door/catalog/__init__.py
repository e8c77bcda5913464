"""The installed games, found through the entry-point group `trapdoor.games`."""

import logging
from collections.abc import Mapping
from functools import cache
from importlib import metadata

from door.base.errors import Refused
from door.catalog.declarations import check_declaration
from door.catalog.guard import SLIPS, described, guarded
from door.descent.game import DESCENT
from door.kit import Game

log = logging.getLogger(__name__)

Games = Mapping[str, Game]


@cache
def load_games() -> tuple[Games, Mapping[str, str]]:
    """The games as their authors wrote them, in the menu's order; and why any did not load."""
    games: list[Game] = []
    failures = {}
    for entry in metadata.entry_points(group="trapdoor.games"):
        try:
            games.append(check_declaration(entry.load(), entry.name))
        except SLIPS as slip:
            failures[entry.name] = (
                f"the game {entry.name} did not load, and is off the menu: {described(slip)}"
            )
    games.sort(key=lambda game: (game.order, game.name))
    return {game.name: game for game in games}, failures


@cache
def installed_games() -> Games:
    """The games by name, in the menu's order, with their hooks guarded."""
    games, failures = load_games()
    for reason in failures.values():
        log.error("%s", reason)
    return {name: guarded(game) for name, game in games.items()}


def failed_games() -> Mapping[str, str]:
    """A line for each game that is installed but did not load, by its name."""
    return load_games()[1]


def with_descent(games: Games) -> Games:
    """All that has halls and can be a door: the games, then the Descent if any offers a room."""
    has_rooms = any(game.room for game in games.values())
    return {**games, DESCENT.name: DESCENT} if has_rooms else games


def find_game(games: Games, name: str) -> Game:
    if name.lower() not in games:
        unknown = f"there is no game called {name!r}; choose from {', '.join(games)}"
        raise Refused(failed_games().get(name.lower(), unknown))
    return games[name.lower()]
