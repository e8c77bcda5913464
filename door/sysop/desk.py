"""What a command works on. Each part is opened only when it is asked for."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from door.catalog import Games, installed_games
from door.settings import LiveSettings, Settings, find_settings

if TYPE_CHECKING:
    from door.store.store import Store


class Desk:
    config: Path | None = None  # from --config or TRAPDOOR_CONFIG

    @property
    def settings_path(self) -> Path | None:
        return find_settings(self.config)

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
    def store(self) -> "Store":
        from door.store.store import Store

        return Store(self.live, self.games)

    def close(self) -> None:
        if "store" in vars(self):
            self.store.close()


def desk() -> Desk:
    """The running command's desk."""
    root = click.get_current_context().find_root()
    if Desk.__name__ not in root.meta:
        root.meta[Desk.__name__] = opened = Desk()
        root.call_on_close(opened.close)
    found: Desk = root.meta[Desk.__name__]
    return found
