"""Records one play's screens, and sends them to the store a chunk at a time."""

from door.kit import Page
from door.store.db.worker import Database
from door.store.plays import replays
from door.terminal.recording import CHUNK_BYTES, Recorder, pack

_MOST_CHUNKS = 512  # of one replay, so that endless keys fill neither memory nor the disk


class PlayRecorder:
    __slots__ = ("_chunks", "_database", "_play", "_recorder")

    def __init__(self, database: Database, play: int) -> None:
        self._database, self._play = database, play
        self._recorder = Recorder()
        self._chunks = 0

    def add(self, at: int, page: Page) -> None:
        if self._chunks < _MOST_CHUNKS:
            self._recorder.add(at, page)
            if len(self._recorder.steps) > CHUNK_BYTES:
                self.store()

    def store(self) -> None:
        if self._recorder.steps:
            self._database.post(replays.add_chunk, self._play, pack(self._recorder.take()))
            self._chunks += 1
