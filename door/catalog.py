"""The installed games, found through the entry-point group `trapdoor.games`."""

import logging
from collections.abc import Mapping
from functools import cache

from door.base.errors import Refused
from door.kit import Game

log = logging.getLogger(__name__)

Games = Mapping[str, Game]


@cache
def installed_games() -> Games:
    """By name, in the menu's order. A game that fails to load is logged and left out."""
    from importlib.metadata import entry_points

    games: list[Game] = []
    for entry in entry_points(group="trapdoor.games"):
        try:
            game = entry.load()
            if not isinstance(game, Game) or game.name != entry.name:
                raise TypeError(f"{entry.value} is not a Game named {entry.name!r}")
            games.append(game)
        except Exception as error:
            log.error("the game %s did not load: %r", entry.name, error)
    return {game.name: game for game in sorted(games, key=lambda game: (game.order, game.name))}


def find_game(games: Games, name: str) -> Game:
    if name.lower() not in games:
        raise Refused(f"there is no game called {name!r}; choose from {', '.join(games)}")
    return games[name.lower()]
