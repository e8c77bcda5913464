"""Starts and stops the recording as a game's plays begin and end."""

from door.kit import Page
from door.replays.recorder import PlayRecorder
from door.store.db.worker import Database
from door.store.plays.game_requests import PlayContext

_LEAD_IN = 700  # milliseconds of a replay for the screen before its first move


class Tape:
    __slots__ = ("_database", "_over", "_play", "_recorder")

    def __init__(self, database: Database) -> None:
        self._database = database
        self._play: int | None = None
        self._recorder: PlayRecorder | None = None
        self._over = False  # the play has ended, so the next screen is its last

    def follow(self, context: PlayContext, at: int, shown: Page | None) -> None:
        self._over = context.play is None
        if context.latest and context.latest != self._play:
            self.end()
            self._play = context.latest
            self._recorder = PlayRecorder(self._database, context.latest)
            if shown:
                self._recorder.add(at - _LEAD_IN, shown)

    def add(self, at: int, page: Page) -> None:
        if self._recorder:
            self._recorder.add(at, page)
            if self._over:
                self.end()

    def end(self) -> None:
        if self._recorder:
            self._recorder.store()
        self._recorder = None
