"""Records each play's screens, and sends them to the store a chunk at a time."""

from collections.abc import Sequence

from door.kit import Page, Seat
from door.replays.recording import CHUNK_BYTES, MOST_CHUNKS, OPENING, Recorder, pack
from door.store.db.worker import Database
from door.store.plays import replays, shown_names
from door.store.plays.game_requests import PlayContext
from door.store.plays.tables import SharedTable

LEAD_IN = 700  # milliseconds of a replay for the screen before its first move


class GameRecorder:
    """Starts and stops the recording as a game's plays begin and end."""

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


class PlayRecorder:
    """Records one call's part of a play. `name` is the one that the game has for its player."""

    __slots__ = ("_chunks", "_database", "_play", "_recorder", "_seats")

    def __init__(self, database: Database, play: int, name: str) -> None:
        self._database, self._play = database, play
        self._recorder = Recorder()
        self._chunks = 0
        self._seats: Sequence[Seat] = ()
        database.post(shown_names.note, play, name, {})
        database.post(replays.add_chunk, play, OPENING)

    def see_seats(self, seats: Sequence[Seat]) -> None:
        if seats != self._seats:
            self._seats = seats
            seated = {seat.name: place for place, seat in enumerate(seats)}
            self._database.post(shown_names.note, self._play, None, seated)

    def lead_in(self, at: int, page: Page) -> None:
        """Record the screen that was showing before the move made at this time."""
        self._recorder.add(at - LEAD_IN, page)

    def add(self, at: int, page: Page) -> None:
        if self._chunks < MOST_CHUNKS:
            self._recorder.add(at, page)
            # The first screen is stored at once, or it would be most of a short play's memory.
            if len(self._recorder.steps) > CHUNK_BYTES or not self._chunks:
                self.store()

    def store(self, last: bool = False) -> None:
        self._database.post(replays.add_chunk, self._play, pack(self._recorder.take(), last))
        self._chunks += 1
