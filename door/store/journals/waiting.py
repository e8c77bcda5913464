"""Games whose line has gone: offering one to its player, and handing it to a new line."""

from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import bindparam, select

from door.base import endings
from door.base.clock import MINUTE
from door.base.endings import Cause, Fate
from door.base.errors import Refused
from door.base.reasons import Reason
from door.store.db import schema
from door.store.db.transaction import Transaction
from door.store.journals import ending, journals
from door.store.journals.ending import Ended, LastRequests
from door.store.journals.entries import CannotRebuild, read_heading
from door.store.journals.journals import ENDING, HELD, WAITING, Journal
from door.store.nodes import nodes, signals
from door.store.plays.game_requests import Choice, PlayContext

_rows = schema.journals
_UNFINISHED = (
    select(_rows)
    .where(_rows.c.player_id == bindparam("player"), _rows.c.state.in_((HELD, WAITING, ENDING)))
    .order_by(_rows.c.at.desc())
)


class Unfinished(Struct, frozen=True, kw_only=True):
    journal: str
    game: str
    choice: Choice
    node: int  # the id of the node that holds it, or last did
    held: bool  # it is still open on that node's line
    offered: bool  # False if nothing hangs on it, so that only a redial goes back to it
    overdue: bool
    time_left: int  # in milliseconds, unless it waits all day
    waits_all_day: bool
    put_down: bool
    fate: Fate  # if it is not resumed


class Collected(Struct, frozen=True):
    """A game that has been taken from its old line, and is ready to be rebuilt."""

    journal: Journal
    cause: Cause
    dropped_at: int | None  # by the game's clock; unknown if it has not heard `Left`


def of_player(tx: Transaction, node: int, game: str | None = None) -> list[Unfinished]:
    """List the unfinished games of the player on this node, the latest first."""
    may_take_over = tx.settings.board.resume_minutes > 0
    return [
        _unfinished(tx, row)
        for row in tx.all(_UNFINISHED, player=nodes.player_on(tx, node))
        if row.game in tx.games and game in (None, row.game)
        if row.state != HELD or (may_take_over and row.node_id != node)
    ]


def has_any(tx: Transaction, player: int) -> bool:
    return tx.first(_UNFINISHED, player=player) is not None


def left_by(tx: Transaction, player: int) -> list[str]:
    """Name the games that a player who is not in the door could come back to."""
    return [
        row.game
        for row in tx.all(_UNFINISHED, player=player)
        if row.state == WAITING and row.game in tx.games
        if ending.is_offered(tx, row) and not ending.is_overdue(tx, row)
    ]


def ask_for(tx: Transaction, journal: str, node: int) -> bool:
    """Tell the line that holds a game to hang up. Gives False if no line holds it."""
    row = _own(tx, journal, node)
    if row.state == HELD:
        signals.send(tx, row.node_id, signals.TAKE_OVER)
    return bool(row.state == HELD)


def is_held(tx: Transaction, journal: str) -> bool:
    return tx.get(_rows, id=journal, state=HELD) is not None


def collect(tx: Transaction, journal: str, node: int, asked: bool) -> Collected:
    """Take a game from any line that holds it. `asked` says that the line had time to let go."""
    if ask_for(tx, journal, node):
        row = tx.get(_rows, id=journal)
        process = tx.get(schema.processes, id=row.process_id)
        is_silent = asked and process and process.server
        journals.let_go(tx, row, Cause.NO_ANSWER if is_silent else Cause.HANG_UP)
    row = tx.get(_rows, id=journal)
    last = row.last_requests and msgspec.json.decode(row.last_requests, type=LastRequests)
    return Collected(journals.load(tx, journal), Cause(row.cause), last.at if last else None)


def hand_over(tx: Transaction, journal: str, length: int, node: int, process: int) -> PlayContext:
    """Give a waiting game to a new line, which has rebuilt it from `length` bytes of journal."""
    row = tx.get(_rows, id=journal, state=WAITING, length=length)
    if row is None or ending.is_overdue(tx, row):
        raise Refused(Reason.NOT_WAITING)
    holder = {"node_id": node, "process_id": process}
    tx.update(_rows, {"id": journal}, state=HELD, cause="", last_requests=None, **holder)
    if play := journals.open_play(tx, journal):
        tx.update(schema.plays, {"id": play}, process_id=process)
        tx.log_lines.append(f"play {play}: resumed")
    return ending.context_of(tx, tx.get(_rows, id=journal))


def abandon(tx: Transaction, journal: str, node: int) -> Ended | None:
    """End a collected game that its player will not resume, unless another line has resumed it."""
    if _own(tx, journal, node).state == HELD:
        raise Refused(Reason.NOT_WAITING)
    return ending.end(tx, journal)


def _own(tx: Transaction, journal: str, node: int) -> Any:
    row = tx.first(_UNFINISHED.filter_by(id=journal), player=nodes.player_on(tx, node))
    if row is None:
        raise Refused(Reason.NOT_WAITING)
    return row


def _unfinished(tx: Transaction, row: Any) -> Unfinished:
    held, wait = row.state == HELD, tx.settings.board.resume_minutes * MINUTE
    cause = Cause.HANG_UP if held else Cause(row.cause)
    return Unfinished(
        journal=row.id,
        game=row.game,
        choice=_choice_in(row.heading),
        node=row.node_id,
        held=held,
        offered=ending.is_offered(tx, row),
        overdue=ending.is_overdue(tx, row),
        time_left=wait if held else row.at + wait - tx.running,
        waits_all_day=row.last_day is not None and row.last_day >= tx.today,
        put_down=cause is Cause.PUT_DOWN,
        fate=endings.fate_of(cause, ending.kind_of(tx, row)),
    )


def _choice_in(heading: bytes) -> Choice:
    try:
        return msgspec.json.decode(read_heading(heading).choice, type=Choice)
    except CannotRebuild:  # its player is told why when they try to resume it
        return Choice()
