"""The server's process, from its start to a clean stop."""

import asyncio
import gc
import logging
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from door.base.system import system
from door.serve.server import Server
from door.store.db.sessions import Store

log = logging.getLogger(__name__)

_STOP_SECONDS = 4.0
# The new objects that set off a garbage collection. Everyone waits while it looks through what all
# the callers hold, so the more of them there are, the rarer it must be.
_NEW_OBJECTS, _NEW_OBJECTS_PER_CALLER = 50_000, 600
_COUNT_SECONDS = 1.0
_TURN_SECONDS = 0.001  # that a key may wait for another thread


async def run_server(open_store: Callable[[], Store]) -> None:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()

    def stop() -> None:
        # A locked database must not hold up the stop. The next start gives back what is left.
        deadline = threading.Timer(_STOP_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        loop.call_soon_threadsafe(stopping.set)

    system.on_stop(stop)
    system.raise_open_file_limit()
    store = await asyncio.to_thread(open_store)
    log.info("settings: %s", store.settings.current.path or "the defaults")
    log.info("database: %s", store.place)
    server = Server(store)
    try:
        await server.start()
        sys.setswitchinterval(_TURN_SECONDS)
        gc.freeze()  # the program's own objects never die, so no collection need look at them
        while not stopping.is_set():
            callers = len(server.switchboard.everyone)
            gc.set_threshold(_NEW_OBJECTS + _NEW_OBJECTS_PER_CALLER * callers)
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), _COUNT_SECONDS)
    finally:
        await server.stop()
    log.info("stopped")
