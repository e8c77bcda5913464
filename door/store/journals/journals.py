"""Stored journals: adding to one, reading it, and who holds it.

A journal covers one game from its first screen to its last, so it may span several plays.
"""

import zlib
from typing import Any

from msgspec import Struct
from sqlalchemy import bindparam, func, select

from door.base import endings
from door.base.endings import Cause
from door.base.errors import Refused
from door.base.reasons import Reason
from door.store.db.schema import journal_batches, journal_plays, journals, nodes, plays
from door.store.db.transaction import Transaction
from door.store.journals import tails
from door.store.journals.entries import Heading, read_heading
from door.store.plays import modes

HELD = "held"  # by one line
WAITING = "waiting"  # for its player to resume it
ENDING = "ending"  # it does not wait, and ends as soon as it has been scored
CLOSED = "closed"
_NO_PROCESS = 2**31 - 1  # a waiting play is still open, but no process has it to close
_FROM_A_BOARD = ("door", "rlogin")  # ways in where the address is the board's, not the caller's

_BATCHES = (
    select(journal_batches.c.lines)
    .where(journal_batches.c.journal_id == bindparam("journal"))
    .order_by(journal_batches.c.position)
)
_LENGTH = select(journals.c.length, journals.c.state, journals.c.node_id).where(
    journals.c.id == bindparam("journal")
)
_NEXT_PLAY = select(func.min(journal_plays.c.position)).where(
    journal_plays.c.journal_id == bindparam("journal"),
    journal_plays.c.position > bindparam("after"),
)
_LATEST_PLAY = select(func.max(journal_plays.c.play_id)).where(
    journal_plays.c.journal_id == bindparam("journal")
)
_OPEN_PLAY = (
    select(plays.c.id)
    .join_from(journal_plays, plays)
    .where(journal_plays.c.journal_id == bindparam("journal"), plays.c.process_id > 0)
)


class Batch(Struct, frozen=True, kw_only=True):
    """What a line adds to its journal in one write. The first batch makes the journal."""

    journal: str
    game: str
    heading: bytes
    node: int
    position: int  # the journal's length before it
    lines: bytes
    table: int | None
    offered: bool  # with no play open and no table, there is still something to come back to
    whole: bool  # False once the game has outgrown its journal


class Journal(Struct, frozen=True):
    heading: Heading
    lines: bytes
    whole: bool = True


def append(tx: Transaction, batch: Batch) -> bool:
    """Add a batch to its journal. Gives False if the journal had it already.

    It refuses a line that no longer holds the journal, which undoes the rest of that line's write.
    """
    facts: dict[str, Any] = {
        "table_id": batch.table,
        "offered": batch.offered,
        "whole": batch.whole,
    }
    row = tx.first(_LENGTH, journal=batch.journal)
    if row is None and not batch.position and (node := tx.get(nodes, id=batch.node)):
        tx.insert(
            journals,
            id=batch.journal,
            player_id=node.player_id,
            game=batch.game,
            heading=batch.heading,
            length=len(batch.lines),
            state=HELD,
            node_id=node.id,
            process_id=node.process_id,
            address=node.address if node.way not in _FROM_A_BOARD else "",
            at=tx.running,
            **facts,
        )
        _add(tx, batch.journal, 0, batch.lines)
        return True
    if row is None or (row.state, row.node_id) != (HELD, batch.node):
        raise Refused(Reason.TAKEN_OVER)
    if batch.position < row.length:
        return False
    if batch.position > row.length:  # an earlier batch was lost
        facts["whole"] = False
    else:
        facts["length"] = _add(tx, batch.journal, row.length, batch.lines)
    tx.update(journals, {"id": batch.journal}, **facts)
    return True


def link(tx: Transaction, journal: str, play: int, position: int) -> None:
    """Note that a play belongs to a journal, and where in the journal it began."""
    if tx.get(journal_plays, play_id=play, journal_id=journal) is None:
        tx.insert(journal_plays, play_id=play, journal_id=journal, position=position)


def seat(tx: Transaction, journal: str, table: int) -> None:
    """Note that a journal's game is being played at a table."""
    tx.update(journals, {"id": journal}, table_id=table)


def load(tx: Transaction, journal: str) -> Journal:
    row = tx.get(journals, id=journal)
    return Journal(read_heading(row.heading), _lines(tx, row), row.whole)


def of_play(tx: Transaction, play: int) -> list[Journal]:
    """Load a finished play's journals, the oldest first. Only a play at a table has several.

    Each stops short of the event that began any later play.
    """
    found = tx.all(
        select(journal_plays)
        .join(journals)
        .join(plays, plays.c.id == journal_plays.c.play_id)
        .where(plays.c.id == play, plays.c.ended_at.is_not(None))
        .order_by(journals.c.at)
    )
    read = []
    for each in found:
        journal = load(tx, each.journal_id)
        lines = journal.lines
        if begun_by := next_play_at(tx, each.journal_id, each.position):
            # The last two lines are the event that began the next play, and its check.
            lines = b"".join(lines[:begun_by].splitlines(keepends=True)[:-2])
        read.append(Journal(journal.heading, lines, journal.whole))
    return read


def next_play_at(tx: Transaction, journal: str, after: int) -> int | None:
    position: int | None = tx.value(_NEXT_PLAY, journal=journal, after=after)
    return position


def open_play(tx: Transaction, journal: str) -> int | None:
    """Find the journal's open play. One at a table belongs to its seat, and is not counted."""
    play: int | None = tx.value(_OPEN_PLAY, journal=journal)
    return play


def latest_play(tx: Transaction, journal: str) -> int | None:
    play: int | None = tx.value(_LATEST_PLAY, journal=journal)
    return play


def let_go_of_all(tx: Transaction, process: int, cause: Cause, died_at: int | None) -> None:
    """Release every game that a process held.

    Each waits from the moment that the process died. One that was held up by an outage of the
    database waits from now, as its player could not have come back sooner.
    """
    since = tx.running if died_at is None else tx.running - max(0, tx.now - died_at)
    for row in tx.all(select(journals).filter_by(state=HELD, process_id=process)):
        if tails.marks_outage(tx.settings, row.id, row.node_id):
            let_go(tx, row, Cause.OUTAGE)
        else:
            let_go(tx, row, cause, since)


def let_go(tx: Transaction, row: Any, cause: Cause, since: int | None = None) -> None:
    """Take a journal from its line, with whatever that line had not yet sent."""
    last_day = None
    if play := open_play(tx, row.id):
        tx.update(plays, {"id": play}, process_id=_NO_PROCESS)
        last_day = _last_day(tx, tx.get(plays, id=play), cause)
    unsent = tails.after(tx.settings, row.id, row.node_id, row.length)
    waits = row.whole and endings.waits(cause, untimed=last_day is not None)
    tx.update(
        journals,
        {"id": row.id},
        length=_add(tx, row.id, row.length, unsent),
        state=WAITING if waits else ENDING,
        at=tx.running if since is None else since,
        cause=cause.value,
        last_day=last_day,
    )


def _last_day(tx: Transaction, play: Any, cause: Cause) -> int | None:
    """A room with no clock waits until the end of the day on which it was begun."""
    room = tx.games[play.game].room if play.game in tx.games else None
    is_untimed = cause is Cause.PUT_DOWN or bool(room and room.untimed)
    return play.day if is_untimed and play.mode in (modes.ROOM, modes.MAKE_UP) else None


def close(tx: Transaction, journal: str) -> None:
    """Pack the journal away, or delete it if it had no play."""
    if tx.get(journal_plays, journal_id=journal) is None:
        tx.delete(journals, id=journal)
        return
    packed = zlib.compress(_lines(tx, tx.get(journals, id=journal)))
    tx.delete(journal_batches, journal_id=journal)
    closed = {"state": CLOSED, "last_requests": None, "at": tx.running}
    tx.update(journals, {"id": journal}, packed=packed, **closed)


def is_held_by(tx: Transaction, journal: str, node: int) -> bool:
    row = tx.first(_LENGTH, journal=journal)
    return row is not None and (row.state, row.node_id) == (HELD, node)


def forget_used_tails(tx: Transaction) -> None:
    """Delete the tail files that no node needs.

    Call this before the transaction clears any node, since a rollback cannot bring a file back.
    """
    if files := tails.every_file(tx.settings):
        holders = tx.values(select(journals.c.node_id).filter_by(state=HELD))
        tails.remove_all_but(files, {*tx.values(select(nodes.c.id)), *holders})


def _add(tx: Transaction, journal: str, length: int, lines: bytes) -> int:
    if lines:
        tx.insert(journal_batches, journal_id=journal, position=length, lines=lines)
    return length + len(lines)


def _lines(tx: Transaction, row: Any) -> bytes:
    if row.packed is not None:
        return zlib.decompress(row.packed)
    return b"".join(tx.values(_BATCHES, journal=row.id))
