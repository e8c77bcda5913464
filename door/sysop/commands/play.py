"""`trapdoor play`."""

import getpass

import click

from door.base.errors import Refused
from door.base.names import HANDLE_RULE, clean_handle, is_handle
from door.base.visit import Visit
from door.catalog import find_game, with_descent
from door.launch.hosting import host_call
from door.lines.line import Line
from door.lines.stdio import open_stdio
from door.sysop.installation import installation
from door.upkeep.logs import log_to_file


@click.command()
@click.argument("name", required=False)
@click.option("--as", "handle", metavar="HANDLE", help="Play as this handle, not your login name.")
def play(name: str | None, handle: str | None) -> None:
    """Play in this terminal: in the lobby, or just the game NAME."""
    handle = clean_handle(getpass.getuser() if handle is None else handle)
    if not is_handle(handle):
        raise Refused(f"{handle!r} will not do. {HANDLE_RULE} Give one with --as.")
    game = name and find_game(with_descent(installation().games), name).name
    log_to_file(installation().settings)
    host_call(_keyboard, installation().settings, Visit(handle=handle, game=game))


async def _keyboard() -> Line:
    line = await open_stdio()
    line.way = "local"
    return line
