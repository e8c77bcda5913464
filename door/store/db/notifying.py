"""PostgreSQL's LISTEN and NOTIFY, which tell other servers to poll now.

A notice carries nothing, so one that is lost only leaves the news to the next poll.
"""

import logging
import threading
from collections.abc import Callable
from contextlib import closing
from typing import Any

from sqlalchemy import Connection, Engine, event

log = logging.getLogger(__name__)

_CHANNEL = "trapdoor"
_LOOK_UP_SECONDS = 1.0  # how often the listener checks whether it should stop
_REST_SECONDS = 5.0


def notify(db: Connection) -> None:
    """Have the other servers poll as soon as this transaction commits."""
    if db.dialect.name == "postgresql":
        db.exec_driver_sql(f"NOTIFY {_CHANNEL}")


def drop_strays(engine: Engine) -> None:
    """Behind a pooler, notices come to any connection, and the driver would keep them all."""
    if engine.dialect.name == "postgresql":
        event.listen(engine, "connect", lambda connection, _: connection.add_notify_handler(_drop))


def _drop(notice: object) -> None:
    pass


def listen(engine: Engine, heard: Callable[[], object]) -> threading.Event:
    """Call `heard` from a thread, which has a connection of its own, until the event is set."""
    stop = threading.Event()
    if engine.dialect.name == "postgresql":
        arguments = (engine, heard, stop)
        threading.Thread(target=_listen, args=arguments, name="listener", daemon=True).start()
    return stop


def _listen(engine: Engine, heard: Callable[[], object], stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            pooled = engine.raw_connection()
            connection: Any = pooled.driver_connection
            pooled.detach()
            with closing(connection):
                connection.remove_notify_handler(_drop)
                connection.execute(f"LISTEN {_CHANNEL}")
                connection.commit()
                while not stop.is_set():
                    for _ in connection.notifies(timeout=_LOOK_UP_SECONDS):
                        heard()
        except Exception as error:  # an outage, which the store's own work reports
            log.debug("not listening: %s", error)
            stop.wait(_REST_SECONDS)
