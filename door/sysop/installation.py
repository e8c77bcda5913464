"""What a command works on. Each part is opened only when it is asked for."""

from functools import cached_property
from pathlib import Path

import click

from door.base.errors import Unavailable
from door.catalog import Games, installed_games
from door.kit import progress_bar
from door.settings import LiveSettings, Settings, find_settings
from door.store.db.sessions import Answer, Arguments, Store, Work
from door.store.db.transaction import HALLS_CHANGED, JOBS_WAITING
from door.store.jobs.working import finish_jobs
from door.sysop.failures import warn
from door.sysop.options import named_config
from door.upkeep.bulletins import keep_bulletins


class Installation:
    def __init__(self, config: Path | None) -> None:
        self._config = config

    @property
    def settings_path(self) -> Path | None:
        return find_settings(self._config)

    @property
    def games(self) -> Games:
        return installed_games()

    @cached_property
    def live(self) -> LiveSettings:
        return LiveSettings(self.settings_path, self.games)

    @property
    def settings(self) -> Settings:
        return self.live.current

    @cached_property
    def store(self) -> Store:
        return Store(self.live, self.games)

    def change(
        self, work: Work[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        """Write to the store, finish any job that this starts, and keep the bulletins in step."""
        answer = self.store.write(work, *args, **kwargs)
        if JOBS_WAITING in self.store.announcements:
            with progress_bar("Updating the halls") as progress:
                finish_jobs(self.store, progress)
        if HALLS_CHANGED in self.store.announcements:
            self.store.announcements.discard(HALLS_CHANGED)
            self.rewrite_bulletins()
        return answer

    def rewrite_bulletins(self) -> None:
        """The command's own work is done by now, so a failure here is only a warning."""
        try:
            keep_bulletins(self.store)
        except (OSError, Unavailable) as error:
            warn(f"the bulletins were not written: {error}")

    def close(self) -> None:
        if "store" in vars(self):
            self.store.close()


def installation() -> Installation:
    """The running command's installation."""
    root = click.get_current_context().find_root()
    if Installation.__name__ not in root.meta:
        root.meta[Installation.__name__] = opened = Installation(named_config())
        root.call_on_close(opened.close)
    found: Installation = root.meta[Installation.__name__]
    return found
