"""Shared tables: versioned JSON, changed by compare-and-swap."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import or_, select

from door.base.clock import DAY
from door.base.errors import Refused
from door.kit import Move, Seat, Table, TableStatus
from door.store.db.schema import seats, shared_tables
from door.store.db.transaction import Transaction
from door.store.players import players
from door.store.plays import plays

WAITING_LIMIT = 3
_FINISHED_STAYS = 3 * DAY  # in its players' lists, for those who missed the end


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
    sitters = tx.all(select(seats).where(seats.c.table_id == table).order_by(seats.c.seat))
    return SharedTable(
        row.id,
        row.game,
        row.version,
        msgspec.json.encode(row.state),
        msgspec.convert(row.status, TableStatus),
        tuple(Seat(sitter.sitter, sitter.name) for sitter in sitters),
        tuple(sitter.player_id for sitter in sitters),
        tuple(sitter.play_id for sitter in sitters),
    )


def changed(tx: Transaction, versions: Mapping[int, int]) -> list[SharedTable]:
    """Those of these tables that have moved on from the version given."""
    query = select(shared_tables.c.id, shared_tables.c.version)
    rows = tx.all(query.where(shared_tables.c.id.in_(list(versions)))) if versions else []
    return list(filter(None, (load(tx, id_) for id_, version in rows if version != versions[id_])))


def move(tx: Transaction, table: SharedTable | None, game: str, player: int, made: Move) -> int:
    """Apply a move to the table as it was just loaded, or open one. Gives the table's id."""
    values: dict[str, Any] = {
        "state": made.state,
        "status": msgspec.to_builtins(made.status),
        "joinable": made.status.joinable and not made.status.over,
        "moved_at": tx.now,
    }
    if table is None:
        if values["joinable"]:
            _check_waiting(tx, player)
        table_id = tx.insert(shared_tables, game=game, version=1, **values)
    else:
        table_id = table.id
        tx.update(shared_tables, {"id": table_id}, version=table.version + 1, **values)
    if made.sit:
        name = players.get(tx, player).full_name
        seat = len(table.seats) if table else 0
        tx.insert(seats, table_id=table_id, seat=seat, player_id=player, sitter=player, name=name)
    return table_id


def _check_waiting(tx: Transaction, player: int) -> None:
    """Opening a table is free, so one player could otherwise fill everyone's list."""
    held = [each.status for each in listed_for(tx, player) if each.seated]
    waiting = [status for status in held if status.joinable and not status.over]
    if sum(not _is_overdue(tx, status) for status in waiting) >= WAITING_LIMIT:
        raise Refused(
            f"You already have {WAITING_LIMIT} tables waiting for players. Leave one first."
        )


def _is_overdue(tx: Transaction, status: TableStatus) -> bool:
    return status.deadline is not None and status.deadline < tx.now


def charge_seat(tx: Transaction, table: SharedTable, seat: int, play: int) -> None:
    tx.update(seats, {"table_id": table.id, "seat": seat}, play_id=play)


def close_finished_seats(tx: Transaction, table: SharedTable) -> None:
    for seat, play in enumerate(table.plays):
        if play and (table.status.over or seat in table.status.gone):
            plays.record(tx, play, plays.UNFINISHED)


def listed_for(tx: Transaction, player: int) -> list[Listing]:
    """The tables that a player sits at or could join, the most pressing first."""
    mine = select(seats.c.table_id, seats.c.seat).where(seats.c.player_id == player)
    held = tx.all(mine)
    wanted = or_(shared_tables.c.joinable, shared_tables.c.id.in_([row[0] for row in held]))
    columns = (shared_tables.c[name] for name in ("id", "game", "status", "moved_at"))
    listings = []
    for row in tx.all(select(*columns).where(wanted).order_by(shared_tables.c.moved_at.desc())):
        status = msgspec.convert(row.status, TableStatus)
        places = {seat for table, seat in held if table == row.id and seat not in status.gone}
        overdue = _is_overdue(tx, status)
        if status.over and (not places or row.moved_at < tx.now - _FINISHED_STAYS):
            continue
        if places or (status.joinable and not overdue):
            due = bool(places) and not status.over and (status.turn in places or overdue)
            listings.append(Listing(row.id, row.game, status, bool(places), due))
    return sorted(listings, key=lambda each: (not each.due, each.status.over, not each.seated))
