"""One caller in a process of their own. The title is painted before the slow imports begin."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from door.base.clock import Clock
from door.base.errors import OtherRelease, TrapdoorError, Unavailable
from door.base.system import system
from door.base.visit import Visit
from door.calls.console import CRASHED, HUNG_UP, Console, Ending
from door.calls.last_words import let_them_read
from door.lines.line import Line
from door.lobby.title import title_page
from door.settings import Settings
from door.terminal.frame import PALETTE

log = logging.getLogger(__name__)

# These count from the call's end. A door must be gone in two seconds, whatever the database does.
_RECORDING_SECONDS = 1.4
_LEAVING_SECONDS = 1.6
_GLANCE_SECONDS = 0.05  # between looks at whether the call has ended
_NO_DATABASE = Ending(
    "no database", "The door cannot reach its records. Sysop: `trapdoor check` says why."
)
_OTHER_RELEASE = Ending(
    "another release",
    "The door is closed while it is being upgraded. Please call again soon."
    " Sysop: `trapdoor check` says what is left to do.",
)


def host_call(
    open_line: Callable[[], Awaitable[Line]], settings: Settings, visit: Visit
) -> NoReturn:
    """Carry the call and exit. What stops it from starting is raised, once the line is closed."""
    carry_out(_host_call(open_line, settings, visit))


def carry_out(call: Awaitable[int]) -> NoReturn:
    try:
        # Windows' usual loop would tie the board's socket to this process for good.
        status = asyncio.SelectorEventLoop().run_until_complete(call)
    except TrapdoorError as error:
        log.error("%s", error)  # on a socket, nobody sees standard error
        raise
    os._exit(status)  # without waiting for a thread that a database or a name server is holding


def on_hang_up(action: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    system.on_stop(lambda: loop.call_soon_threadsafe(action), hang_up=True)


async def _host_call(
    open_line: Callable[[], Awaitable[Line]], settings: Settings, visit: Visit
) -> int:
    told_to_go = asyncio.Event()
    on_hang_up(told_to_go.set)  # a signal must never leave the terminal raw
    console = Console(await open_line(), Clock())

    def go() -> None:
        told_to_go.set()
        console.end(HUNG_UP)

    on_hang_up(go)
    leave_by = None
    try:
        if told_to_go.is_set():
            return 0
        if (visit.ansi or console.traits.dialect.is_petscii) and not console.narrator:
            await _show_title(console, settings)
        call = asyncio.create_task(_carry(console, settings, visit))
        while not call.done() and console.ending is None:
            await asyncio.wait([call], timeout=_GLANCE_SECONDS)
        leave_by = asyncio.get_running_loop().time() + _LEAVING_SECONDS
        await asyncio.wait([call], timeout=_RECORDING_SECONDS)
        if call.done():
            call.result()
        else:
            log.warning("the door left before the database had answered")
        return 0
    except TrapdoorError as error:
        if isinstance(error, Unavailable | OtherRelease) and visit.vouched:
            log.error("%s", error)
            console.end(_NO_DATABASE if isinstance(error, Unavailable) else _OTHER_RELEASE)
            return 1
        raise
    except Exception:
        log.exception("the door crashed")
        console.end(CRASHED)
        return 1
    finally:
        if not told_to_go.is_set():
            began = asyncio.get_running_loop().time()
            await let_them_read(console)
            if leave_by is not None:  # the time that the caller spent reading is not counted
                leave_by += asyncio.get_running_loop().time() - began
        with suppress(TimeoutError):
            async with asyncio.timeout_at(leave_by):
                await console.close()


async def _show_title(console: Console, settings: Settings) -> None:
    console.choose.ask_terminal()
    await console.probing.before_first_screen()
    page = title_page(settings, [], "Opening the door...", console.cells)
    console.output.show(page, PALETTE, (settings.board.name,))
    console.output.flush()


async def _carry(console: Console, settings: Settings, visit: Visit) -> None:
    """The import is made on a thread, so that a hang-up is still heard meanwhile."""
    # These load faster by themselves than from the end of a long chain of imports, since Python
    # maps and unmaps memory for its stack when calls are deeply nested.
    for module in ("sqlalchemy", "door.store.db.schema"):
        await asyncio.to_thread(import_module, module)
    answering = await asyncio.to_thread(import_module, "door.launch.answering")
    await answering.answer(console, settings, visit)
