import asyncio
import logging
import os
import signal
import sys
import threading

import click

from door.serve.gc_pacing import GcPacer
from door.sysop.installation import installation
from door.upkeep.logs import log_to_standard_error

log = logging.getLogger(__name__)

_STOP_SECONDS = 4.0
_TURN_SECONDS = 0.0002  # that a key may wait for another thread


@click.command()
def serve() -> None:
    """Listen for callers. It needs no set-up."""
    log_to_standard_error()
    asyncio.run(_serve())


async def _serve() -> None:
    from door.serve.server import Server

    loop, stopping = asyncio.get_running_loop(), asyncio.Event()

    def stop(*_: object) -> None:
        # A locked database must not hold up the stop. The next start gives back what is left.
        deadline = threading.Timer(_STOP_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        loop.call_soon_threadsafe(stopping.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    store = await asyncio.to_thread(getattr, installation(), "store")
    log.info("settings: %s", installation().settings_path or "the defaults")
    log.info("database: %s", store.place)
    server = Server(store)
    try:
        await server.start()
        sys.setswitchinterval(_TURN_SECONDS)
        collecting = asyncio.create_task(GcPacer().run())
        await stopping.wait()
        collecting.cancel()
    finally:
        await server.stop()
    log.info("stopped")
