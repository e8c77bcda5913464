"""`trapdoor run`."""

import logging
import time
from pathlib import Path

import click
from msgspec.structs import replace

from door.base.visit import Visit
from door.dropfiles import Caller, DropfileError, parse_dropfile, read_dropfile, socket_claim
from door.launch.hosting import host_call
from door.launch.taken_back import TakenBack
from door.lines import socket, stdio
from door.lines.lent_socket import is_callers_line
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
@click.pass_obj
def run(
    taken_back: TakenBack | None,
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
    if taken_back:
        caller = parse_dropfile(*taken_back.dropfile, taken_back.read_at, encoding)
    else:
        caller = _read(dropfile, encoding)
    visit = caller.visit(tag, game, settings.board.prefer_name)
    if taken_back:
        visit, handle, connect = _going_on(visit, taken_back), taken_back.socket, None
    elif handle is None and (claim := socket_claim(caller)) and is_callers_line(*claim):
        handle = claim[0]

    async def open_line() -> Line:
        if taken_back:
            taken_back.release()
        if connect is not None:
            line = await socket.connect_back(connect)
        elif handle is not None:
            line = await socket.adopt(handle)
        else:
            line = await stdio.open_stdio()
        line.utf8, line.size = caller.utf8, caller.size or line.size
        return line

    if remote is not None:
        from door.launch.relaying import relay_call

        relay_call(open_line, remote, settings, visit)
    host_call(open_line, settings, visit)


def _read(dropfile: Path, encoding: str) -> Caller:
    try:
        return read_dropfile(dropfile, time.time(), encoding)
    except DropfileError as error:
        log.error("%s", error)  # a board may draw its menu over the error at once
        raise


def _going_on(visit: Visit, taken_back: TakenBack) -> Visit:
    log.info("the server let go of the call, so the door carries on by itself")
    left = visit.seconds_left and max(0, visit.seconds_left - taken_back.seconds_used())
    return replace(visit, seconds_left=left, redialled=taken_back.was_answered)
