"""`trapdoor run`."""

import logging
import os
import re
import time
from pathlib import Path

import click

from door.base.names import HOME_BOARD
from door.base.visit import Visit, Vouched
from door.dropfiles import Caller, DropfileError, door32_sys, read_dropfile
from door.launch.hosting import host_call
from door.lines import socket, stdio
from door.lines.line import Line
from door.settings import TAG_PATTERN, LiveSettings
from door.sysop.installation import installation
from door.upkeep.logs import log_to_file

log = logging.getLogger(__name__)


@click.command()
@click.argument("dropfile", type=click.Path(path_type=Path, readable=False), envvar="BBSDEV_DRP")
@click.option("--game", metavar="NAME", help="Open on this game's page, and offer no other.")
@click.option("--board", metavar="TAG", help="Tells boards that share a database apart.")
@click.option(
    "--socket", "handle", metavar="FD", type=int, help="Use this inherited socket, telnet or not."
)
@click.option("--connect", metavar="PORT", help="Dial the board at this local port or Unix socket.")
@click.option("--remote", metavar="HOST:PORT", help="Relay the caller to a league's RLogin port.")
def run(
    dropfile: Path,
    game: str | None,
    board: str | None,
    handle: int | None,
    connect: str | None,
    remote: str | None,
) -> None:
    """Be a door for one caller. DROPFILE may be its folder."""
    if handle is not None and connect is not None:
        raise click.UsageError("Give only one of --socket and --connect.")
    if board is not None and remote is not None:
        raise click.UsageError("Leave out --board: a league knows you by [remote] in sysop.toml.")
    if board is not None and not re.fullmatch(TAG_PATTERN, board):
        raise click.UsageError("A --board tag is 1 to 8 letters, digits, - or _ marks.")
    settings = LiveSettings(installation().settings_path, None, forgiving=True).current
    log_to_file(settings)
    try:
        caller = read_dropfile(dropfile, time.time())
    except DropfileError as error:
        log.error("%s", error)  # a board may draw its menu over the error at once
        raise
    inherited = _socket_named_by(caller) if handle is None else handle

    async def open_line() -> Line:
        if connect is not None:
            line = await socket.connect_back(connect)
        elif inherited is not None:
            line = await socket.adopt(inherited)
        else:
            line = await stdio.open_stdio()
        line.utf8, line.size = caller.utf8, caller.size or line.size
        return line

    tag, shown = (board or HOME_BOARD).upper(), caller.shown(settings.board.prefer_name)
    visit = Visit(
        vouched=Vouched(tag, shown, caller.name, caller.alias, caller.number),
        game=game and game.lower(),
        level=caller.level,
        seconds_left=caller.seconds_left,
        ansi=caller.ansi,
    )
    if remote is not None:
        from door.launch.relaying import relay_call

        relay_call(open_line, remote, settings, visit)
    host_call(open_line, settings, visit)


def _socket_named_by(caller: Caller) -> int | None:
    """Some boards name the caller's socket in DOOR32.SYS while they relay it through a pty."""
    if caller.socket is None or (caller.format == door32_sys.FORMAT and os.isatty(0)):
        return None
    return caller.socket if socket.is_board_socket(caller.socket) else None
