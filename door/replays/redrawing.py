"""Plays a finished play again from its journals, for the views that its recording lacks."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from door import kit
from door.base.former_names import FormerNames
from door.catalog.guarded_play import GuardedPlay
from door.replays.rebuilding import Rebuilding
from door.replays.recorder import LEAD_IN
from door.replays.recording import CHUNK_BYTES, MOST_CHUNKS, Recorder, pack
from door.replays.spectating import as_guarded_as
from door.store.journals.entries import CannotRebuild
from door.store.journals.journals import Journal


class Redrawing:
    """Raises `CannotRebuild` unless all the journals give the game that was played."""

    def __init__(
        self, game: kit.Game, content: Any, digest: str, journals: Sequence[Journal], at_table: bool
    ) -> None:
        if not journals:
            raise CannotRebuild("it has no journal")
        self._game, self._content, self._digest = game, content, digest
        self._at_table = at_table
        self._parts = [(journal, *self._beginning(journal)) for journal in journals]

    def _beginning(self, journal: Journal) -> tuple[int, int]:
        """The number and time of the event that began the play, as earlier plays may precede it."""
        found = (0, journal.heading.at)
        for number, (event, requests) in enumerate(self._rebuilding(journal).steps()):
            if any(isinstance(each, kit.Begin) for each in requests):
                found = (number, event.at)
        return found

    def _rebuilding(self, journal: Journal) -> Rebuilding:
        return Rebuilding(self._game, self._content, self._digest, journal)

    def moments(self, former: FormerNames | None = None) -> Iterator[tuple[int, GuardedPlay]]:
        """Yield the time and the game after each event of the play, with no `former` name."""
        for journal, first, began_at in self._parts:
            rebuilding = self._rebuilding(journal)
            twin = _RenamedTwin(self._game, rebuilding.start, former) if former else None
            for number, (event, requests) in enumerate(rebuilding.steps()):
                if twin:
                    twin.follow(event, requests)
                if number >= first - 1:
                    yield max(event.at, began_at - LEAD_IN), (twin or rebuilding).guarded
                if number >= first and not self._at_table and _ends_a_play(requests):
                    return

    def recording(self, cells: int, former: FormerNames) -> list[bytes]:
        """Record the play afresh at this width, and return the chunks."""
        recorder, chunks = Recorder(), list[bytes]()
        for at, guarded in self.moments(former):
            page = guarded.draw()
            if cells != kit.WIDTH:
                page = as_guarded_as(page, guarded.draw("draw_narrow"))
            recorder.add(at, page)
            if len(recorder.steps) > CHUNK_BYTES:
                chunks.append(pack(recorder.take()))
                if len(chunks) == MOST_CHUNKS:
                    break
        return [*chunks, pack(recorder.take())]


class _RenamedTwin:
    """A second copy of the game, which is given its players' present names.

    Names cannot be replaced on the page afterwards, since a narrow page may cut one short. The
    journal's checks can depend on names, so only the copy with the old names is checked.
    """

    def __init__(self, game: kit.Game, start: kit.Start, former: FormerNames) -> None:
        self._former = former
        table = self._renamed(start.table) if start.table else None
        self.guarded = GuardedPlay(
            game, replace(start, name=former.replaced_in(start.name), table=table)
        )

    def follow(self, event: kit.Event, original: Sequence[kit.Request]) -> None:
        if isinstance(event, kit.TableChanged):
            event = replace(event, table=self._renamed(event.table))
        if [*map(type, self.guarded.handle(event))] != [*map(type, original)]:
            raise CannotRebuild("other names did not give the same game")

    def _renamed(self, table: kit.Table) -> kit.Table:
        seats = (replace(seat, name=self._former.replaced_in(seat.name)) for seat in table.seats)
        return replace(table, seats=tuple(seats))


def _ends_a_play(requests: Sequence[kit.Request]) -> bool:
    marks = [each for each in requests if isinstance(each, kit.Begin | kit.Record)]
    return bool(marks) and isinstance(marks[-1], kit.Record) and marks[-1].final
