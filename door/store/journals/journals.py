"""Stored journals: adding to one, reading it, and who holds it.

A journal covers one game from its first screen to its last, so it may span several plays.
"""

import zlib
from typing import Any

from msgspec import Struct
from sqlalchemy import bindparam, func, select

from door.base.errors import Refused
from door.store.db.schema import journal_batches, journal_plays, journals, nodes, plays
from door.store.db.transaction import Transaction
from door.store.journals import tails
from door.store.journals.entries import Heading, read_heading
from door.store.plays import refund_markers

HELD, WAITING, CLOSED = "held", "waiting", "closed"
_NO_PROCESS = 2**31 - 1  # a waiting play is still open, but no process has it to close
_FROM_A_BOARD = ("door", "rlogin")  # all of whose callers share its address
TAKEN_OVER = "Your game has been taken over by a newer call of yours."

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
_OPEN_PLAY = (
    select(plays.c.id)
    .join_from(journal_plays, plays)
    .where(journal_plays.c.journal_id == bindparam("journal"), plays.c.process_id > 0)
)


class Batch(Struct, frozen=True, kw_only=True):
    """What a line adds to its journal. The first makes the journal."""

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


def append(tx: Transaction, batch: Batch) -> None:
    """Refuses a line that no longer holds the journal, which undoes all else that it wrote."""
    facts = {"table_id": batch.table, "offered": batch.offered, "whole": batch.whole}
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
        return
    if row is None or (row.state, row.node_id) != (HELD, batch.node):
        raise Refused(TAKEN_OVER)
    length = row.length
    if batch.position > length:
        facts["whole"] = False
    elif batch.position == length:  # or it was written though the database did not say so
        length = _add(tx, batch.journal, length, batch.lines)
    tx.update(journals, {"id": batch.journal}, length=length, **facts)


def link(tx: Transaction, journal: str, play: int, position: int) -> None:
    if tx.get(journal_plays, play_id=play, journal_id=journal) is None:
        tx.insert(journal_plays, play_id=play, journal_id=journal, position=position)


def seat(tx: Transaction, journal: str, table: int) -> None:
    tx.update(journals, {"id": journal}, table_id=table)


def load(tx: Transaction, journal: str) -> Journal:
    row = tx.get(journals, id=journal)
    return Journal(read_heading(row.heading), _lines(tx, row), row.whole)


def of_play(tx: Transaction, play: int) -> list[Journal]:
    """The oldest first: one for each visit to a table, or else at most one.

    Each stops short of the event that began any later play. A play that is not over gives none.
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
            lines = b"".join(lines[:begun_by].splitlines(keepends=True)[:-2])  # and its check
        read.append(Journal(journal.heading, lines, journal.whole))
    return read


def next_play_at(tx: Transaction, journal: str, after: int) -> int | None:
    position: int | None = tx.value(_NEXT_PLAY, journal=journal, after=after)
    return position


def open_play(tx: Transaction, journal: str) -> int | None:
    """A play at a table belongs to its seat, and is not counted."""
    play: int | None = tx.value(_OPEN_PLAY, journal=journal)
    return play


def let_go_of_all(tx: Transaction, process: int, giving_back: bool, died_at: int | None) -> None:
    """The games of a process that died wait from then. Any others are over."""
    for row in tx.all(select(journals).filter_by(state=HELD, process_id=process)):
        play = open_play(tx, row.id)
        refunded = play and refund_markers.is_made(tx.settings, process, play)
        if died_at is None or refunded or not tx.settings.board.resume_minutes:
            close(tx, row.id)
        else:
            let_wait(tx, row, tx.running - max(0, tx.now - died_at), giving_back)


def let_wait(
    tx: Transaction, row: Any, since: int, giving_back: bool, parting: bytes | None = None
) -> None:
    """Take it from its line, with whatever that line had not yet sent."""
    if play := open_play(tx, row.id):
        tx.update(plays, {"id": play}, process_id=_NO_PROCESS)
    unsent = tails.after(tx.settings, row.id, row.node_id, row.length)
    tx.update(
        journals,
        {"id": row.id},
        length=_add(tx, row.id, row.length, unsent),
        state=WAITING,
        at=since,
        giving_back=giving_back,
        parting=parting,
    )


def close(tx: Transaction, journal: str) -> None:
    """One that had no play is not kept."""
    if tx.get(journal_plays, journal_id=journal) is None:
        tx.delete(journals, id=journal)
        return
    packed = zlib.compress(_lines(tx, tx.get(journals, id=journal)))
    tx.delete(journal_batches, journal_id=journal)
    tx.update(journals, {"id": journal}, state=CLOSED, packed=packed, parting=None, at=tx.running)


def is_held_by(tx: Transaction, journal: str, node: int) -> bool:
    row = tx.first(_LENGTH, journal=journal)
    return row is not None and (row.state, row.node_id) == (HELD, node)


def forget_used_tails(tx: Transaction) -> None:
    """Before the transaction clears any node, since it may yet be undone."""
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
