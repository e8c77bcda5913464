"""`trapdoor run`."""

import logging
import os
import sys
import time
from pathlib import Path

import click

from door.base.names import HOME_BOARD
from door.base.visit import Visit, Vouched, node_number
from door.dropfiles import Caller, DropfileError, door32_sys, read_dropfile
from door.launch.hosting import host_call
from door.lines import socket, stdio
from door.lines.line import Line
from door.settings import LiveSettings
from door.sysop.door_options import (
    board_option,
    check_board,
    encoding_option,
    game_option,
    remote_option,
)
from door.sysop.installation import installation
from door.upkeep.logs import log_to_file

log = logging.getLogger(__name__)


@click.command()
@click.argument("dropfile", type=click.Path(path_type=Path, readable=False), envvar="BBSDEV_DRP")
@game_option
@board_option
@click.option(
    "--socket", "handle", metavar="FD", type=int, help="Use this inherited socket, telnet or not."
)
@click.option("--connect", metavar="PORT", help="Dial the board at this local port or Unix socket.")
@remote_option
@encoding_option
def run(
    dropfile: Path,
    game: str | None,
    tag: str | None,
    handle: int | None,
    connect: str | None,
    remote: str | None,
    encoding: str,
) -> None:
    """Be a door for one caller. DROPFILE may be its folder."""
    if handle is not None and connect is not None:
        raise click.UsageError("Give only one of --socket and --connect.")
    check_board(tag, remote)
    settings = LiveSettings(installation().settings_path, None, forgiving=True).current
    log_to_file(settings)
    try:
        caller = read_dropfile(dropfile, time.time(), encoding)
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

    tag, shown = (tag or HOME_BOARD).upper(), caller.shown(settings.board.prefer_name)
    visit = Visit(
        vouched=Vouched(tag, shown, caller.name, caller.alias, caller.number),
        game=game and game.lower(),
        node=node_number(caller.node),
        level=caller.level,
        seconds_left=caller.seconds_left,
        ansi=caller.ansi,
    )
    if remote is not None:
        from door.launch.relaying import relay_call

        relay_call(open_line, remote, settings, visit)
    host_call(open_line, settings, visit)


def _socket_named_by(caller: Caller) -> int | None:
    if caller.socket is None or _is_relayed_through_a_pty(caller):
        return None
    return caller.socket if socket.is_board_socket(caller.socket) else None


def _is_relayed_through_a_pty(caller: Caller) -> bool:
    """Some boards name the caller's socket in DOOR32.SYS all the same."""
    if sys.platform == "win32" or caller.format != door32_sys.FORMAT or not os.isatty(0):
        return False
    return not caller.pty_starts_session or os.getsid(0) in (os.getpid(), os.getppid())
