"""Plays a journal into a fresh game. Nothing that the game asks for is granted."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from door import kit
from door.catalog.guarded_play import GuardedPlay
from door.kit.checks import GameMistake
from door.store.journals.entries import CannotRebuild, Check, GameChanged, read_entries
from door.store.journals.journals import Journal

Step = tuple[kit.Event, Sequence[kit.Request]]


class Rebuilding:
    """Plays a journal's events into `guarded`, as `steps` is read.

    It raises `CannotRebuild` as soon as the game differs from the one that was played.
    """

    def __init__(self, game: kit.Game, content: Any, digest: str, journal: Journal) -> None:
        """`digest` is the digest of `content`, to compare with the journal's."""
        heading = journal.heading
        if not journal.whole:
            raise CannotRebuild("it was too long for its journal")
        if heading.rules != game.rules_version:
            raise GameChanged("its rules have changed")
        try:
            start = msgspec.json.decode(heading.start, type=kit.Start)
            options = msgspec.convert(start.options, game.options, str_keys=True)
        except msgspec.DecodeError:
            raise GameChanged("its settings have changed") from None
        if heading.content != digest and _needs_content(game, start):
            raise GameChanged("what it is dealt from has changed")
        self.start = replace(start, options=options, content=content)
        self.at = heading.at  # the latest event's time
        self.wake_at: int | None = None  # the `Tick` that it is waiting for
        self.table_version = start.table.version if start.table else 0
        self.over = False  # it has asked to end
        self._entries = read_entries(heading.at, journal.lines)
        try:
            self.guarded = GuardedPlay(game, self.start)
        except GameMistake as mistake:
            raise CannotRebuild(str(mistake)) from None

    def steps(self) -> Iterator[Step]:
        """Hand each event to the game, and yield it with what the game asked for."""
        try:
            for entry in self._entries:
                if not isinstance(entry, Check):
                    yield entry, self._handle(entry)
                elif entry.requests != self.guarded.requests_sum:
                    raise CannotRebuild("the same keys did not give the same game")
        except GameMistake as mistake:
            raise CannotRebuild(str(mistake)) from None

    def _handle(self, event: kit.Event) -> Sequence[kit.Request]:
        self.at = event.at
        if isinstance(event, kit.Tick | kit.Resumed):
            self.wake_at = None
        elif isinstance(event, kit.TableChanged):
            self.table_version = event.table.version
        requests = self.guarded.handle(event)
        for request in requests:
            if isinstance(request, kit.Wake):
                self.wake_at = request.at
            self.over |= isinstance(request, kit.Again | kit.Exit)
        return requests


def _needs_content(game: kit.Game, start: kit.Start) -> bool:
    return not (start.plays_room and game.room and game.room.self_contained)
