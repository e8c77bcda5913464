"""sysop.toml, read and checked."""

from door.settings.live import LiveSettings
from door.settings.reading import FILE_NAME, find_settings, read_settings
from door.settings.sections import LeagueBoard, Settings

__all__ = [
    "FILE_NAME",
    "LeagueBoard",
    "LiveSettings",
    "Settings",
    "find_settings",
    "read_settings",
]
