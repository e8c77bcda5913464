"""What the line that holds a game may write. Each write is refused once another line has it."""

from collections.abc import Sequence

from door import kit
from door.store.db.transaction import Transaction
from door.store.journals import journals, tails, waiting
from door.store.journals.journals import Batch
from door.store.journals.waiting import Parting
from door.store.plays import game_requests
from door.store.plays.game_requests import PlayContext


def commit(
    tx: Transaction, context: PlayContext, batch: Batch, requests: Sequence[kit.Request]
) -> tuple[PlayContext, bool]:
    """An event and what it asked for are stored together, or not at all."""
    journals.append(tx, batch)
    after, granted = game_requests.commit(tx, context, requests)
    if after.latest and (after.latest != context.latest or after.table):
        journals.link(tx, batch.journal, after.latest, batch.position + len(batch.lines))
    if after.table and batch.table is None:
        journals.seat(tx, batch.journal, after.table.id)
    return after, granted


def save(tx: Transaction, context: PlayContext, journal: str | None, request: kit.Save) -> None:
    if journal is None or journals.is_held_by(tx, journal, context.node):
        game_requests.commit(tx, context, [request])


def leave(tx: Transaction, batch: Batch, parting: Parting, giving_back: bool, waits: bool) -> None:
    """The call has ended. Unless the game `waits`, so does that."""
    journals.append(tx, batch)
    waiting.begin(tx, batch.journal, parting, giving_back)
    minutes = tx.settings.board.resume_minutes
    if not (waits and minutes and batch.whole):
        waiting.end(tx, batch.journal, notify=minutes > 0)


def finish(tx: Transaction, batch: Batch, play: int | None, giving_back: bool) -> None:
    """The game is over on its own line, perhaps with a play still open."""
    if journals.is_held_by(tx, batch.journal, batch.node):
        if play:
            waiting.close_play(tx, play, giving_back)
        journals.append(tx, batch)
        journals.close(tx, batch.journal)
    tails.remove(tx.settings, batch.journal, batch.node)
