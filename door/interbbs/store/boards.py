"""The league's members, their tags, and those that are no longer among them."""

from typing import Any

import msgspec
from sqlalchemy import func, select

from door.base.errors import Refused
from door.base.names import clean_name, clean_text
from door.interbbs.core.items import Member
from door.interbbs.core.logs import UNWANTED, Holding, Summary
from door.interbbs.core.packets import MOST_BOARDS
from door.interbbs.store import faults, membership, people
from door.store.db import batches
from door.store.db import interbbs_schema as tables
from door.store.db.interbbs_schema import boards
from door.store.db.transaction import HALLS_CHANGED, Transaction

MEMBER, LEFT, PUT_OUT, BLOCKED = "member", "left", "put out", "blocked"
SHUT_OUT = (PUT_OUT, BLOCKED)  # nothing of theirs is let in, or passed on
_COUNT = select(func.count()).select_from(boards)
_HOLDINGS = select(boards.c.key, boards.c.state, boards.c.holding)


def every(tx: Transaction) -> list[Any]:
    return list(tx.all(select(boards).order_by(boards.c.shown_tag)))


def own(tx: Transaction) -> Any:
    """Give this board's own row."""
    return tx.get(boards, key=membership.get(tx).public_key)


def known_as(tx: Transaction, key: bytes) -> Any:
    """Give the row of the board with this key, made if need be, or None if the league is full."""
    if tx.get(boards, key=key) is None and tx.value(_COUNT) < MOST_BOARDS:
        tx.insert(boards, key=key, shown_tag=_marked("", key))
    return tx.get(boards, key=key)


def find_other(tx: Transaction, tag: str) -> Any:
    """Give the row of another board, by its tag as the sysop typed it."""
    found = tx.get(boards, shown_tag=tag.strip().upper())
    if found is None:
        raise Refused(f'no board has the tag "{tag}"; `trapdoor interbbs status` lists them')
    if found.id == own(tx).id:
        raise Refused(f"{found.shown_tag} is this board; `trapdoor interbbs leave` takes it out")
    return found


def holding(board: Any) -> Holding:
    return UNWANTED if board.state in SHUT_OUT else msgspec.convert(board.holding, Holding)


def summary(tx: Transaction) -> Summary:
    return {board.key: holding(board) for board in tx.all(_HOLDINGS)}


def describe(tx: Transaction, board: Any, member: Member, number: int) -> None:
    """Store what a board says of itself in entry `number`, unless a later entry has said more."""
    if number > board.number:
        tx.update(
            boards,
            {"id": board.id},
            tag=member.tag.upper(),
            name=clean_name(member.name),
            release=clean_text(member.release)[:20],
            offset=member.offset,
            joined_at=member.joined_at,
            number=number,
        )
    if member.has_left:
        set_state(tx, board.id, LEFT)
    elif member.tag.upper() != board.tag:
        settle_tags(tx)


def set_state(tx: Transaction, board: int, state: str) -> None:
    """Change a board's state. If it is no longer a member, `clear_some` later removes its rows."""
    tx.update(boards, {"id": board}, state=state)
    settle_tags(tx)


def unblock(tx: Transaction, board: Any) -> None:
    """Make a board a member again, and ask for its whole log afresh."""
    if board.state != BLOCKED:
        raise Refused(f"{board.shown_tag} is not blocked")
    tx.update(boards, {"id": board.id}, holding=[], number=0, taken=0)
    set_state(tx, board.id, MEMBER)


def settle_tags(tx: Transaction) -> None:
    """Decide which tag each board is shown with.

    A tag stays with the board that already has it. Any other board that wants it is shown with a
    mark, and the sysop is told.
    """
    described = [board for board in every(tx) if board.tag]
    members = [board for board in described if board.state == MEMBER]
    holders = {board.tag: board for board in members if board.shown_tag == board.tag}
    for board in members:
        holders.setdefault(board.tag, board)
    for board in described:
        holder = holders.get(board.tag, board)
        shown = board.tag if holder.id == board.id else _marked(board.tag, board.key)
        if shown != board.shown_tag:
            tx.update(boards, {"id": board.id}, shown_tag=shown)
            people.retag(tx, board.id, shown)
            tx.announcements.add(HALLS_CHANGED)
        topic = f"tag of {board.key.hex()}"
        if holder.id != board.id and board.state == MEMBER:
            faults.note(tx, topic, _clash(tx, holder, board, shown))
        else:
            faults.clear(tx, topic)


def note_westmost(tx: Transaction) -> None:
    """Note the westmost time zone among the other boards, where each day ends last."""
    us = membership.get(tx)
    others = [each for each in every(tx) if each.tag and each.key != us.public_key]
    if others or us.is_founder:
        offsets = [each.offset for each in others if each.state in (MEMBER, BLOCKED)]
        membership.set_westmost(tx, min(offsets, default=None))


def clear_some(tx: Transaction) -> bool:
    """Delete one batch of what former members have left behind. Says whether any may be left."""
    former = select(boards.c.id).where(boards.c.state != MEMBER)
    if player := tx.first(select(tables.players).where(tables.players.c.board_id.in_(former))):
        people.remove(tx, player)
        return True
    shut_out = select(boards.c.id).where(boards.c.state.in_(SHUT_OUT))
    return any(
        batches.delete_some(tx, table, table.c.board_id.in_(whose))
        for table, whose in (
            (tables.days, former),
            (tables.months, former),
            (tables.set_aside, former),
            (tables.unchecked, shut_out),
            (tables.entries, shut_out),
        )
    )


def _marked(tag: str, key: bytes) -> str:
    return f"{tag}~{key[:3].hex().upper()}"


def _clash(tx: Transaction, holder: Any, other: Any, shown: str) -> str:
    later = max(holder, other, key=lambda board: (board.joined_at, board.key))
    who = "This board" if later.id == own(tx).id else later.name
    return (
        f"{holder.name} and {other.name} have both chosen the tag {other.tag}, so the second is"
        f" shown as {shown}. {who} joined later, and should run `trapdoor interbbs tag NEW`."
    )
