"""What the line that holds a game may write. Each write is refused once another line has it."""

from collections.abc import Sequence

from msgspec.structs import replace

from door import kit
from door.base.endings import Cause
from door.store.db import schema
from door.store.db.transaction import Transaction
from door.store.journals import ending, journals, tails
from door.store.journals.ending import LastRequests
from door.store.journals.journals import HELD, Batch
from door.store.plays import game_requests, plays
from door.store.plays.game_requests import PlayContext


def commit(
    tx: Transaction, context: PlayContext, batch: Batch, requests: Sequence[kit.Request]
) -> tuple[PlayContext, bool]:
    """An event and what it asked for are stored together, or not at all. It is safe to repeat."""
    if not journals.append(tx, batch):
        return _as_committed(tx, context, batch.journal), True
    after, granted = game_requests.commit(tx, context, requests)
    if after.latest and (after.latest != context.latest or after.table):
        journals.link(tx, batch.journal, after.latest, batch.position + len(batch.lines))
    if after.table and batch.table is None:
        journals.seat(tx, batch.journal, after.table.id)
    return after, granted


def save(tx: Transaction, context: PlayContext, journal: str | None, request: kit.Save) -> None:
    """Store a game's progress, unless another line has taken the game over."""
    if journal is None or journals.is_held_by(tx, journal, context.node):
        game_requests.commit(tx, context, [request])


def leave(tx: Transaction, batch: Batch, cause: Cause, last: LastRequests) -> None:
    """Let go of a game that has heard `Left`. It waits for its player, or else ends now."""
    journals.append(tx, batch)
    cut_off(tx, batch.journal, batch.node, cause)
    ending.keep_last_requests(tx, batch.journal, last)
    if ending.is_overdue(tx, tx.get(schema.journals, id=batch.journal)):
        # With no waiting at all, a notice would follow every hang-up.
        end = ending.end_with_notice if tx.settings.board.resume_minutes else ending.end
        end(tx, batch.journal)


def cut_off(tx: Transaction, journal: str, node: int, cause: Cause) -> None:
    """Let go of a game that has not heard `Left`."""
    if row := tx.get(schema.journals, id=journal, state=HELD, node_id=node):
        journals.let_go(tx, row, cause)


def finish(tx: Transaction, batch: Batch) -> None:
    """Close the journal of a game that has asked to end, and any play that is still open."""
    if journals.is_held_by(tx, batch.journal, batch.node):
        if play := journals.open_play(tx, batch.journal):
            plays.end(tx, play, Cause.QUIT)
        journals.append(tx, batch)
        journals.close(tx, batch.journal)
    tails.remove(tx.settings, batch.journal, batch.node)


def _as_committed(tx: Transaction, before: PlayContext, journal: str) -> PlayContext:
    """Work out the context after a commit that reached the database, but whose reply was lost."""
    after = ending.context_of(tx, tx.get(schema.journals, id=journal))
    latest = tx.get(schema.plays, id=journals.latest_play(tx, journal) or 0)
    too_fast = latest.id if latest and latest.too_fast else before.too_fast
    return replace(after, latest=latest.id if latest else None, too_fast=too_fast)
