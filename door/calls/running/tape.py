"""Starts and stops the recording as a game's plays begin and end."""

from door.kit import Page
from door.replays.recorder import PlayRecorder
from door.store.db.worker import Database
from door.store.plays.game_requests import PlayContext
from door.store.plays.tables import SharedTable


class Tape:
    __slots__ = ("_database", "_name", "_over", "_play", "_recorder")

    def __init__(self, database: Database, name: str) -> None:
        self._database, self._name = database, name
        self._play: int | None = None
        self._recorder: PlayRecorder | None = None
        self._over = False  # the play has ended, so the next screen is its last

    def follow(self, context: PlayContext, at: int, shown: Page | None) -> None:
        self._over = context.play is None
        if context.latest and context.latest != self._play:
            self.end()
            self._play = context.latest
            self._recorder = PlayRecorder(self._database, context.latest, self._name)
            if shown:
                self._recorder.lead_in(at, shown)
        if context.table and self._recorder:
            self._recorder.see_seats(context.table.seats)

    def add(self, at: int, page: Page, table: SharedTable | None) -> None:
        if self._recorder:
            if table:
                self._recorder.see_seats(table.seats)
            self._recorder.add(at, page)
            if self._over:
                self.end()

    def end(self) -> None:
        if self._recorder:
            self._recorder.store(last=True)
        self._recorder = None
