"""Stores a caller's line, within the limits, and signals it to whoever should hear it now."""

from msgspec import Struct
from sqlalchemy import bindparam, func, select

from door.base.clock import DAY, MINUTE
from door.base.errors import Refused
from door.base.names import clean_text
from door.base.reasons import Reason
from door.store.board_tags import shown_name
from door.store.db import schema
from door.store.db.schema import notices, players, plays, remarks, seats
from door.store.db.transaction import Transaction
from door.store.nodes import signals
from door.store.players import guests
from door.store.talk import voices
from door.store.talk.hearing import CHALLENGE, PAGE, RECORD, TABLE, WALL

LINE_LIMIT = 60
_PLAYS_AT_A_SITTING = 30
_LATEST_PLAYS = (
    select(plays.c.id)
    .filter_by(player_id=bindparam("player"), game=bindparam("game"))
    .order_by(plays.c.id.desc())
    .limit(_PLAYS_AT_A_SITTING)
)
_RECORDS_TAKEN = (
    select(notices.c.player_id, players.c.name, players.c.board, notices.c.topic)
    .join_from(notices, players, players.c.id == notices.c.player_id)
    .where(notices.c.record_play.in_(_LATEST_PLAYS), notices.c.about_id == bindparam("player"))
    .where(notices.c.at >= bindparam("since"), notices.c.remark_id.is_(None))
    .order_by(notices.c.at)
)


class TakenRecord(Struct, frozen=True):
    loser: int
    name: str
    topic: str  # of the loser's notice


def why_not_now(tx: Transaction, player: int, kind: str) -> str:
    """Why they cannot say such a line now, or "". Asked before they type, and again after."""
    talk = tx.settings.talk
    if not talk.enabled:
        return Reason.TALK_OFF
    if guests.is_guest(tx, player):
        return Reason.NOT_FOR_GUESTS
    if kind == PAGE and not talk.pages:
        return Reason.PAGES_OFF
    if kind == WALL and not talk.has_wall:
        return Reason.WALL_OFF
    if voices.is_silenced(tx, player):
        return Reason.SILENCED
    if _said_within(tx, player, MINUTE) >= talk.lines_per_minute:
        return Reason.TALKING_TOO_FAST
    if kind == WALL and has_filled_the_wall(tx, player):
        return Reason.WALL_FULL_TODAY
    return ""


def has_filled_the_wall(tx: Transaction, player: int) -> bool:
    return _said_within(tx, player, DAY, kind=WALL) >= tx.settings.talk.wall_lines_per_day


def on_the_wall(tx: Transaction, player: int, text: str) -> None:
    _say(tx, player, WALL, text)


def check_may_page(tx: Transaction, player: int, to: int) -> None:
    if to == player:
        raise Refused(Reason.PAGING_ONESELF)
    if reason := why_not_now(tx, player, PAGE):
        raise Refused(reason)
    if tx.get(schema.nodes, player_id=to) is None:
        raise Refused(Reason.NOT_ONLINE)
    if voices.refuses_pages(tx, to) or guests.is_guest(tx, to):
        raise Refused(Reason.PAGES_REFUSED)


def page(tx: Transaction, player: int, to: int, text: str) -> None:
    """A sender whom the other has muted is not told, and their page is never shown."""
    check_may_page(tx, player, to)
    signals.send_to_player(tx, to, signals.REMARK, str(_say(tx, player, PAGE, text, to=to)))


def at_table(tx: Transaction, player: int, table: int, text: str) -> None:
    sitters = set(tx.values(select(seats.c.player_id).filter_by(table_id=table)))
    if player not in sitters:
        raise Refused(Reason.NOT_SEATED)
    remark = _say(tx, player, TABLE, text, subject=table)
    for sitter in sitters - {None}:
        signals.send_to_player(tx, sitter, signals.REMARK, str(remark))


def with_challenge(tx: Transaction, player: int, challenge: int, text: str) -> int:
    return _say(tx, player, CHALLENGE, text, subject=challenge)


def records_taken(tx: Transaction, player: int, game: str, since: int) -> list[TakenRecord]:
    """The records that a player has just taken, and could leave the former holder a line for."""
    rows = tx.all(_RECORDS_TAKEN, player=player, game=game, since=since)
    if not rows or why_not_now(tx, player, RECORD):
        return []
    by_loser = {
        loser: TakenRecord(loser, shown_name(tx, name, board), topic)
        for loser, name, board, topic in rows
    }
    return [*by_loser.values()]


def with_record(tx: Transaction, player: int, record: TakenRecord, text: str) -> None:
    if tx.get(players, id=record.loser):
        remark = _say(tx, player, RECORD, text, to=record.loser)
        notice = {"player_id": record.loser, "topic": record.topic, "about_id": player}
        tx.update(notices, notice, remark_id=remark)


def remove(tx: Transaction, remark: int) -> None:
    """Its row stays, emptied, and still counts towards its writer's limits."""
    if tx.get(remarks, id=remark, removed=False) is None:
        raise Refused(f"there is no line {remark}; `trapdoor talk` lists them")
    tx.update(remarks, {"id": remark}, removed=True, text="")
    signals.send(tx, None, signals.TALK_HIDDEN)


def _say(
    tx: Transaction,
    player: int,
    kind: str,
    text: str,
    to: int | None = None,
    subject: int | None = None,
) -> int:
    if len(text) > LINE_LIMIT:
        raise Refused(Reason.LINE_TOO_LONG, limit=LINE_LIMIT, length=len(text))
    if not (line := clean_text(text)):
        raise Refused(Reason.LINE_EMPTY)
    if reason := why_not_now(tx, player, kind):
        raise Refused(reason)
    when = {"at": tx.now, "running": tx.running}
    return tx.insert(
        remarks, player_id=player, kind=kind, to_id=to, subject=subject, text=line, **when
    )


def _said_within(tx: Transaction, player: int, time: int, **of: str) -> int:
    theirs = select(func.count()).select_from(remarks).filter_by(player_id=player, **of)
    count: int = tx.value(theirs.where(remarks.c.running > tx.running - time))
    return count
