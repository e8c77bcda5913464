"""Tries each game's hooks as the door will, for `trapdoor check`."""

from contextlib import suppress

from msgspec.structs import replace

from door.base.errors import Refused
from door.catalog import Games, failed_games, guard
from door.kit import Game
from door.store.db.transaction import Transaction
from door.store.halls import folding
from door.store.plays import game_content
from door.store.plays.plays import UNFINISHED
from door.sysop.game_commands import game_command

_CURE = "upgrade or remove that game"


def declared_problems(games: Games) -> list[str]:
    """The problems that can be found without a database."""
    problems = list(failed_games().values())
    for game in games.values():
        _try_hooks(game)
        problems += [
            line
            for (name, hook), line in guard.faults.items()
            if name == game.name and hook != "content"
        ]
        for name in game.commands:
            try:
                game_command(game, name)
            except Refused as refusal:
                problems.append(str(refusal))
    return [f"{problem}; {_CURE}" for problem in problems]


def stored_problems(tx: Transaction) -> list[str]:
    problems = []
    for game in tx.games.values():
        for key in folding.halls_behind(tx, game):
            problems.append(
                f"the game {game.name}: its hall {key} has missed results, and the log says why;"
                " once the game is mended, run `trapdoor scores --rebuild`"
            )
        try:
            if game.content:
                game.content(game_content.documents(tx, game.name))
        except guard.HookFailed as failure:
            problems.append(str(failure))
    return problems


def _try_hooks(game: Game) -> None:
    """Every hall meets an unfinished play sooner or later, and an author seldom tries one."""
    for draw in filter(None, (game.art, game.narrow_art)):
        draw()
    for hall in game.every_hall():
        with suppress(guard.HookFailed):
            if placed := hall.standing(hall.tally({}, replace(UNFINISHED, day="2000-01-01"))):
                hall.show(placed)
