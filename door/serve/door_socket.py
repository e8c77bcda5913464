"""The socket that thin doors call. Its permissions admit only users who could write the database.

A door says who its caller is, the sysop included, so it must have that power already.
"""

import asyncio
import logging
import os
import socket
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from door.lines import handover
from door.settings import Settings

assert sys.platform != "win32"

log = logging.getLogger(__name__)

_BACKLOG = 1024


class DoorSocket:
    def __init__(self, settings: Settings, answer: Callable[[], asyncio.Protocol]) -> None:
        self._settings, self._answer = settings, answer
        self._path = settings.data_folder / handover.SOCKET_NAME
        self._listener: asyncio.Server | None = None
        self._file: tuple[int, int] | None = None
        self.group: int | None = None  # to which the socket is open
        self._trouble = ""

    def admits(self, group: int | None) -> bool:
        """False if the database's permissions have changed since it was opened to this group."""
        return group == writing_group(self._settings)

    async def keep_open(self) -> None:
        """Make the socket again if it has gone, or if the database's permissions have changed.

        The latest server to start has the socket. When it stops, an earlier one takes it.
        """
        try:
            if self._listener is None or not self._path.exists() or not self.admits(self.group):
                await self._open()
        except OSError as error:
            if self._trouble != (trouble := error.strerror or str(error)):
                self._trouble = trouble
                log.warning("doors run by themselves: %s cannot be made: %s", self._path, trouble)

    def close(self) -> None:
        if self._listener:
            self._listener.close()
            self._listener = None
            with suppress(OSError):
                if _file_at(self._path) == self._file:
                    self._path.unlink()

    async def _open(self) -> None:
        self.close()
        self.group = writing_group(self._settings)
        draft = self._path.with_name(f".door.{os.urandom(2).hex()}")
        listening = socket.socket(socket.AF_UNIX)
        try:
            with handover.address(str(draft.parent), draft.name) as address:
                listening.bind(address)
            # Nobody can connect before it listens.
            draft.chmod(0o600)
            if self.group is not None:
                with suppress(PermissionError):  # this user is not in that group
                    os.chown(draft, -1, self.group)
                    draft.chmod(0o660)
            listening.listen(_BACKLOG)
            self._file = _file_at(draft)
            draft.replace(self._path)
        except OSError:
            listening.close()
            draft.unlink(missing_ok=True)
            raise
        loop = asyncio.get_running_loop()
        self._listener = await loop.create_unix_server(
            self._answer, sock=listening, backlog=_BACKLOG
        )
        log.info("doors hand their callers over at %s", self._path)


def writing_group(settings: Settings) -> int | None:
    """The Unix group whose members can all write the database, if there is one."""
    if settings.sqlite_path:
        key, needed = settings.sqlite_path, stat.S_IRGRP | stat.S_IWGRP
    elif settings.path and _has_password(settings.board.database):
        key, needed = settings.path, stat.S_IRGRP
    else:  # PostgreSQL knows its users in some way that cannot be seen from here
        return None
    try:
        facts = key.stat()
    except OSError:
        return None
    return facts.st_gid if facts.st_mode & needed == needed and not _has_acl(key) else None


def _has_password(url: str) -> bool:
    with suppress(ValueError):
        return bool(urlsplit(url).password)
    return False


def _has_acl(path: Path) -> bool:
    """Whether the file has an access control list, which makes its group bits unreliable."""
    if sys.platform == "linux":
        with suppress(OSError):
            return "system.posix_acl_access" in os.listxattr(path)
    return False


def _file_at(path: Path) -> tuple[int, int]:
    facts = path.stat()
    return facts.st_ino, facts.st_mtime_ns
