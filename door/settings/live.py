"""Settings that follow the file as it is edited, and outlast a broken edit."""

import logging
import os
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from door.base.errors import SettingsError
from door.base.files import file_mode, readers_of_copy, replace_file
from door.base.system import system
from door.kit import Game
from door.settings.reading import parse_settings, read_bytes, read_settings
from door.settings.sections import Settings

log = logging.getLogger(__name__)


class LiveSettings:
    """A door is a new process for each call, so the last good file is also kept on disk.

    With `forgiving`, a broken file at the start gives way to that copy.
    """

    def __init__(
        self, path: Path | None, games: Mapping[str, Game] | None, forgiving: bool = False
    ) -> None:
        self._path, self._games = path, games
        self._seen: bytes | None = None
        self._permissions: tuple[int, int] | None = None  # the file's mode and group
        self.mistake = ""
        self.current: Settings
        if path is None:
            self.current = read_settings(None)
            return
        self._follow_permissions(path)
        try:
            self._seen = read_bytes(path)
            self._adopt(path, self._seen)
        except SettingsError as mistake:
            if not (forgiving and os.access(_last_good(path), os.R_OK)):
                raise
            self.current = parse_settings(read_bytes(_last_good(path)), path, games)
            self.mistake = str(mistake)

    def refresh(self) -> Settings:
        """Take in any edit since the last look."""
        if self._path is None:
            return self.current
        self._follow_permissions(self._path)
        try:
            seen, self._seen = self._seen, None  # a file that goes and comes back is read afresh
            self._seen = data = read_bytes(self._path)
            # An editor empties the file for a moment as it saves.
            if data and data != seen:
                database = self.current.board.database
                self._adopt(self._path, data)
                log.info("settings reloaded from %s", self._path)
                if self.current.board.database != database:
                    log.warning("the new `database` is used from the next start")
        except SettingsError as mistake:
            if str(mistake) != self.mistake:
                self.mistake = str(mistake)
                self.log_mistake()
        return self.current

    def log_mistake(self) -> None:
        if self.mistake:
            log.error("%s (the last good settings stay)", self.mistake)

    def _follow_permissions(self, path: Path) -> None:
        with suppress(OSError):
            status = path.stat()
            if (permissions := (status.st_mode, status.st_gid)) != self._permissions:
                _keep_copy_private(path)
                self._permissions = permissions

    def _adopt(self, path: Path, data: bytes) -> None:
        self.current = parse_settings(data, path, self._games)
        self.mistake = ""
        copy = _last_good(path)
        with suppress(OSError):  # the folder may be read-only
            if self._games is not None and (not copy.exists() or copy.read_bytes() != data):
                replace_file(copy, data, readers_of_copy([path], copy.parent))


def _keep_copy_private(path: Path) -> None:
    """The copy holds the same secrets, so it follows a `chmod` that closes the settings."""
    copy = _last_good(path)
    if system.WINDOWS or not copy.exists():
        return
    readers = readers_of_copy([path], copy.parent)
    is_too_open = stat.S_IMODE(copy.stat().st_mode) & ~file_mode(copy.parent, readers)
    if is_too_open:
        replace_file(copy, copy.read_bytes(), readers)  # it may be another user's to chmod


def _last_good(path: Path) -> Path:
    return path.with_name(f".{path.name}.last-good")
