"""What all the calls in one process share."""

import asyncio
import logging
import threading
from collections.abc import Callable, Mapping
from hashlib import blake2b
from typing import Any

import msgspec

from door.base.errors import Refused
from door.calls.shared_views import SharedViews
from door.catalog.guard import HookFailed
from door.kit import Game
from door.settings import Settings
from door.store.db.sessions import Store
from door.store.db.transaction import HALLS_CHANGED
from door.store.db.worker import Database, RationedDatabase
from door.store.players import calls
from door.store.plays import game_content
from door.store.plays.tables import SharedTable

log = logging.getLogger(__name__)


class Host:
    def __init__(self, store: Store) -> None:
        self.database = Database(store)
        self.newcomers_database = RationedDatabase(self.database)
        self.clock, self.games = store.clock, store.games
        self.process = 0  # its id in the database, which the switchboard keeps
        self.views = SharedViews(self.database, self.clock)
        self.unsettled: set[int] = set()  # the nodes that the switchboard's next exchange looks at
        self.hurry = asyncio.Event()  # brings that exchange forward
        self.table_moved: Callable[[SharedTable], None] = lambda _: None  # the switchboard hears
        self._live = store.settings
        self._in_force: tuple[Settings, object] | None = None
        self._content: dict[str, tuple[int, Any, str]] = {}
        self._loading = asyncio.Lock()
        self._warmed: set[str] = set()

    @property
    def settings(self) -> Settings:
        return self._live.current

    def refresh(self) -> None:
        """Take in an edit to the settings, or a new day."""
        settings = self._live.refresh()
        before, self._in_force = self._in_force, (settings, settings.day(self.clock.now()))
        if before not in (None, self._in_force):
            self.database.post(calls.open_day)
            self.database.store.announcements.add(HALLS_CHANGED)

    def open_games(self) -> list[Game]:
        return [game for game in self.games.values() if self.settings.options(game).enabled]

    def descent_is_open(self) -> bool:
        return self.settings.descent.enabled and any(game.room for game in self.open_games())

    async def content(self, game: Game) -> Any:
        """Give a game's content. It is loaded once for all, and again if the sysop changes it."""
        loaded = await self._content_of(game)
        if game.warm_up and game.name not in self._warmed:
            self._warmed.add(game.name)
            # A daemon, so that a door never waits for it in order to exit.
            threading.Thread(target=game.warm_up, name=f"warm {game.name}", daemon=True).start()
        return loaded

    async def _content_of(self, game: Game) -> Any:
        if game.content is None:
            return None
        async with self._loading:
            version = await self.database.read(game_content.version, game.name)
            if game.name not in self._content or self._content[game.name][0] != version:
                documents = await self.database.read(game_content.documents, game.name)
                try:
                    loaded = await asyncio.to_thread(game.content, documents)
                except HookFailed:
                    raise Refused(
                        f"{game.title} is out of order. The log tells the sysop why."
                    ) from None
                digest = await asyncio.to_thread(digest_of, documents, loaded)
                self._content[game.name] = (version, loaded, digest)
        return self._content[game.name][1]

    def content_digest(self, game: Game) -> str:
        """The digest of the content that `content` last loaded for this game."""
        return self._content[game.name][2] if game.content else ""


def digest_of(documents: Mapping[str, str], loaded: Any) -> str:
    """A digest of a game's loaded content or, if that is not JSON, of the sysop's documents."""
    try:
        text = msgspec.json.encode(loaded, order="deterministic")
    except (TypeError, ValueError, RecursionError):
        text = msgspec.json.encode(documents, order="deterministic")
    return blake2b(text, digest_size=8).hexdigest()
