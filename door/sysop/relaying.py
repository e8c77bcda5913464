"""A door that only carries its caller to a league's server, and opens no database."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from door.errors import Refused
from door.lines.greeting import Greeting
from door.lines.line import Line
from door.lines.relay import relay
from door.settings import Settings
from door.sysop.hosting import on_hang_up
from door.visit import Visit


def relay_call(
    open_line: Callable[[], Awaitable[Line]], remote: str, settings: Settings, visit: Visit
) -> None:
    host, _, port = remote.rpartition(":")
    if not host or not port.isdecimal():
        raise Refused(f"--remote {remote} needs a host and a port, as in league.example.org:5513")
    with suppress(asyncio.CancelledError):
        asyncio.run(_relay(open_line, host.strip("[]"), int(port), settings, visit))


async def _relay(
    open_line: Callable[[], Awaitable[Line]], host: str, port: int, settings: Settings, visit: Visit
) -> None:
    task, caller = asyncio.current_task(), visit.vouched
    assert task and caller
    on_hang_up(task.cancel)
    line = await open_line()
    greeting = Greeting(
        secret=settings.remote.secret or None,
        tag=settings.remote.tag or None,
        user=caller.shown,
        real_name=caller.name if caller.alias else None,
        number=caller.number,
        game=visit.game,
        seconds_left=visit.seconds_left,
        level=visit.level,
        ansi=visit.ansi,
        utf8=line.utf8,
    )
    try:
        await relay(line, host, port, greeting)
    finally:
        await line.close()
