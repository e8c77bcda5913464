import os
import re
import time
from pathlib import Path

import click

from door.dropfiles import read_dropfile
from door.lines import socket, stdio
from door.lines.line import Line
from door.names import HOME_BOARD
from door.settings import TAG_PATTERN, LiveSettings
from door.sysop.desk import desk
from door.sysop.hosting import host
from door.sysop.logs import log_to_file
from door.visit import Visit, Vouched


@click.command()
@click.argument("dropfile", type=click.Path(path_type=Path, readable=False), envvar="BBSDEV_DRP")
@click.option("--game", metavar="NAME", help="Open on this game's page, and offer no other.")
@click.option(
    "--board", metavar="TAG", default=HOME_BOARD, help="Tells boards that share a database apart."
)
@click.option("--socket", "handle", metavar="FD", type=int, help="Use this inherited socket.")
@click.option(
    "--telnet", is_flag=True, help="The socket is the caller's own, with raw telnet on it."
)
@click.option("--connect", metavar="PORT", help="Dial the board at this local port or Unix socket.")
@click.option("--stdio", "use_stdio", is_flag=True, help="Ignore a socket that the dropfile names.")
@click.option("--remote", metavar="HOST:PORT", help="Relay the caller to a league's RLogin port.")
def run(
    dropfile: Path,
    game: str | None,
    board: str,
    handle: int | None,
    telnet: bool,
    connect: str | None,
    use_stdio: bool,
    remote: str | None,
) -> None:
    """Be a door for one caller. DROPFILE may be its folder."""
    if (handle is not None) + (connect is not None) + use_stdio > 1:
        raise click.UsageError("Give only one of --socket, --connect and --stdio.")
    if not re.fullmatch(TAG_PATTERN, board):
        raise click.UsageError("A --board tag is 1 to 8 letters, digits, - or _ marks.")
    settings = LiveSettings(desk().settings_path, None, forgiving=True).current
    caller = read_dropfile(dropfile, time.time())
    if handle is None and not use_stdio and not os.isatty(0):
        claimed = caller.socket
        handle = claimed if claimed is not None and socket.is_board_socket(claimed) else None

    async def open_line() -> Line:
        if connect is not None:
            line = await socket.connect_back(connect)
        elif handle is not None:
            line = await socket.adopt(handle, telnet)
        else:
            line = await stdio.open_stdio()
        line.utf8, line.size = caller.utf8, caller.size or line.size
        return line

    shown = caller.shown(settings.board.prefer_name)
    visit = Visit(
        vouched=Vouched(board.upper(), shown, caller.name, caller.alias, caller.number),
        game=game and game.lower(),
        level=caller.level,
        seconds_left=caller.seconds_left,
        ansi=caller.ansi,
    )
    if remote is not None:
        from door.sysop.relaying import relay_call

        relay_call(open_line, remote, settings, visit)
        return
    log_to_file(settings)
    host(open_line, settings, visit)
