"""Shared tables: versioned JSON, changed by compare-and-swap."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import bindparam, exists, func, null, select, union_all

from door.base.clock import DAY
from door.base.errors import Refused
from door.base.names import with_board
from door.base.reasons import Reason
from door.kit import Move, Seat, Table, TableStatus
from door.store.db import schema
from door.store.db.schema import seats, shared_tables
from door.store.db.transaction import FOR_SWITCHBOARDS, Transaction
from door.store.players import guests, players
from door.store.plays import plays
from door.store.plays.shown_names import DELETED_NAME

WAITING_LIMIT = 3
UNFINISHED_LIMIT = 30
FINISHED_LISTED = 10
_AT_ONCE = 50
_FINISHED_STAYS = 3 * DAY  # in its players' lists, for those who missed the end

_LISTED = select(*(shared_tables.c[name] for name in ("id", "game", "status", "moved_at")))
_JOINABLE = _LISTED.where(shared_tables.c.joinable)
_LAST_MOVE = select(func.max(shared_tables.c.moved_at))
_SEATED = (
    _LISTED.add_columns(seats.c.seat)
    .join_from(seats, shared_tables)
    .where(seats.c.player_id == bindparam("player"))
)
_UNFINISHED = _SEATED.where(~shared_tables.c.over)
_FINISHED = _SEATED.where(shared_tables.c.over).order_by(shared_tables.c.moved_at.desc())
_LATELY_FINISHED = _FINISHED.where(shared_tables.c.moved_at >= bindparam("since")).limit(
    FINISHED_LISTED
)
_UNSEATED = _JOINABLE.add_columns(null().label("seat"))
_LISTED_FOR = union_all(_UNFINISHED, _LATELY_FINISHED.subquery().select(), _UNSEATED)
_SITTERS = (
    select(seats, schema.players.c.name.label("name_now"), schema.players.c.board)
    .outerjoin_from(seats, schema.players)
    .where(seats.c.table_id.in_(bindparam("tables", expanding=True)))
    .order_by(seats.c.seat)
)
_VERSIONS = select(shared_tables.c.id, shared_tables.c.version).where(
    shared_tables.c.id.in_(bindparam("tables", expanding=True))
)


class SharedTable(Struct, frozen=True):
    id: int
    game: str
    version: int
    state: bytes  # JSON, so that each caller gets a copy of their own
    status: TableStatus
    seats: tuple[Seat, ...]
    players: tuple[int | None, ...]  # who holds each seat now
    plays: tuple[int | None, ...]

    def seat_of(self, player: int) -> int | None:
        """After a merge one player may hold two seats, and plays whichever is due."""
        held = [seat for seat, holder in enumerate(self.players) if holder == player]
        return self.status.turn if self.status.turn in held else next(iter(held), None)

    def seen_by(self, player: int) -> Table:
        state = msgspec.json.decode(self.state)
        return Table(self.id, self.version, state, self.seats, self.seat_of(player))


class Listing(Struct, frozen=True):
    id: int
    game: str
    status: TableStatus
    seated: bool
    due: bool  # it is this player's turn, or they can move it past someone who is overdue


def load(tx: Transaction, table: int) -> SharedTable | None:
    if (row := tx.get(shared_tables, id=table)) is None:
        return None
    sitters = tx.all(_SITTERS, tables=[table])
    return SharedTable(
        row.id,
        row.game,
        row.version,
        msgspec.json.encode(row.state),
        _status_now(row, sitters),
        tuple(map(_seat_now, sitters)),
        tuple(sitter.player_id for sitter in sitters),
        tuple(sitter.play_id for sitter in sitters),
    )


def _seat_now(sitter: Any) -> Seat:
    if sitter.player_id is None:
        return Seat(sitter.sitter, DELETED_NAME, deleted=True)
    return Seat(sitter.sitter, with_board(sitter.name_now, sitter.board))


def _status_now(row: Any, sitters: Sequence[Any]) -> TableStatus:
    """A table's status, with deleted players' seats gone. It is due until its game has heard."""
    status = msgspec.convert(row.status, TableStatus)
    deleted = [sitter.seat for sitter in sitters if sitter.player_id is None]
    if unheard := [seat for seat in deleted if seat not in status.gone]:
        deadline = 0 if status.turn in unheard else status.deadline
        return replace(status, gone=(*status.gone, *unheard), deadline=deadline)
    return status


def _with_names(status: TableStatus, sitters: Sequence[Any]) -> TableStatus:
    """Put today's names in a table's line. A game may have written seat marks, or the names."""
    if "{seat " not in status.line:
        marks = {
            name: f"{{seat {sitter.seat}}}"
            for sitter in sitters
            if _seat_now(sitter).name != sitter.name
            for name in (sitter.name, sitter.name.rpartition(" (")[0])
            if name
        }
        if names := "|".join(map(re.escape, sorted(marks, key=len, reverse=True))):
            line = re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda name: marks[name[0]], status.line)
            status = replace(status, line=line)
    return replace(status, line=status.described([*map(_seat_now, sitters)]))


def last_move(tx: Transaction) -> int | None:
    """The time of the latest move at any table."""
    at: int | None = tx.value(_LAST_MOVE)
    return at


def changed(tx: Transaction, versions: Mapping[int, int]) -> list[SharedTable]:
    """Those of these tables that have moved on from the version given."""
    rows = tx.all(_VERSIONS, tables=list(versions)) if versions else []
    return list(filter(None, (load(tx, id_) for id_, version in rows if version != versions[id_])))


def move(tx: Transaction, table: SharedTable | None, game: str, player: int, made: Move) -> int:
    """Apply a move to the table as it was just loaded, or open one. Gives the table's id."""
    values: dict[str, Any] = {
        "state": made.state,
        "status": msgspec.to_builtins(made.status),
        "joinable": made.status.joinable and not made.status.over,
        "over": made.status.over,
        "moved_at": tx.running,
    }
    if values["joinable"] or (table and made.sit):  # a guest may only play the computer
        guests.check_not_guest(tx, player)
    if table is None:
        _make_room(tx, player, values["joinable"])
        table_id = tx.insert(shared_tables, game=game, version=1, **values)
    else:
        table_id = table.id
        tx.update(shared_tables, {"id": table_id}, version=table.version + 1, **values)
        tx.announcements.add(FOR_SWITCHBOARDS)
    if made.sit:
        name = players.get(tx, player).full_name
        seat = len(table.seats) if table else 0
        tx.insert(seats, table_id=table_id, seat=seat, player_id=player, sitter=player, name=name)
    return table_id


def _make_room(tx: Transaction, player: int, joinable: bool) -> None:
    """Refuse a player who has too many tables, after clearing their old unplayed ones."""
    seat = seats.alias()
    played = exists().where(seat.c.table_id == shared_tables.c.id, seat.c.play_id.is_not(None))
    never_played = _FINISHED.where(~played)
    if unplayed := tx.values(never_played.offset(FINISHED_LISTED).limit(_AT_ONCE), player=player):
        tx.delete(shared_tables, shared_tables.c.id.in_(unplayed))
    held = [each.status for each in listed_for(tx, player) if each.seated and not each.status.over]
    if len(held) >= UNFINISHED_LIMIT:
        raise Refused(Reason.TOO_MANY_TABLES, count=len(held))
    waiting = [status for status in held if joinable and status.joinable]
    if sum(not _is_overdue(tx, status) for status in waiting) >= WAITING_LIMIT:
        raise Refused(Reason.TOO_MANY_WAITING, count=WAITING_LIMIT)


def _is_overdue(tx: Transaction, status: TableStatus) -> bool:
    return status.deadline is not None and status.deadline < tx.running


def charge_seat(tx: Transaction, table: SharedTable, seat: int, play: int) -> None:
    tx.update(seats, {"table_id": table.id, "seat": seat}, play_id=play)
    tx.update(schema.plays, {"id": play}, table_id=table.id)


def close_finished_seats(tx: Transaction, table: SharedTable) -> None:
    for seat, play in enumerate(table.plays):
        if play and (table.status.over or seat in table.status.gone):
            plays.record(tx, play, plays.UNFINISHED)


def vacate_seats(tx: Transaction, player: int) -> None:
    """Empty a deleted player's seats. The others hear of it as they would of a move."""
    for table_id in {row.id for row in tx.all(_UNFINISHED, player=player)}:
        tx.update(seats, {"table_id": table_id, "player_id": player}, player_id=None)
        table = load(tx, table_id)
        assert table
        if len(table.status.gone) >= len(table.seats):
            clear_away(tx, table_id)
        else:
            tx.update(shared_tables, {"id": table_id}, version=table.version + 1)
            tx.announcements.add(FOR_SWITCHBOARDS)


def clear_away(tx: Transaction, table: int) -> None:
    """Delete a table. Whatever was still being played there ends unfinished."""
    for play in filter(None, tx.values(select(seats.c.play_id).filter_by(table_id=table))):
        plays.record(tx, play, plays.UNFINISHED)
    tx.delete(shared_tables, id=table)


def due_for(tx: Transaction, player: int) -> int:
    """How many tables wait for this player's move."""
    if tx.first(_UNFINISHED, player=player) is None:
        return 0
    return sum(listing.due for listing in listed_for(tx, player))


def listed_for(tx: Transaction, player: int) -> list[Listing]:
    """The tables that a player sits at or could join, the most pressing first."""
    found, seats_at = {}, defaultdict(set)
    for row in tx.all(_LISTED_FOR, player=player, since=tx.running - _FINISHED_STAYS):
        found[row.id] = row
        if row.seat is not None:
            seats_at[row.id].add(row.seat)
    sitters = defaultdict(list)
    for sitter in tx.all(_SITTERS, tables=list(found)) if found else ():
        sitters[sitter.table_id].append(sitter)
    listings = []
    for row in sorted(found.values(), key=lambda row: (-row.moved_at, row.id)):
        status = _with_names(_status_now(row, sitters[row.id]), sitters[row.id])
        places = seats_at[row.id].difference(status.gone)
        overdue = _is_overdue(tx, status)
        if places or (status.joinable and not overdue):
            due = bool(places) and not status.over and (status.turn in places or overdue)
            listings.append(Listing(row.id, row.game, status, bool(places), due))
    return sorted(listings, key=lambda each: (not each.due, each.status.over, not each.seated))
