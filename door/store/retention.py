"""How long each table keeps its rows. The daily job removes what has had its time, in batches.

Every table must be in `RETENTION`. An age is never taken straight from `tx.now`, which may be
years ahead: use `tx.ago` for a column of system times, and `tx.running` for running times.
"""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from sqlalchemy import Column, select

from door.base.clock import DAY
from door.store.db import batches, schema
from door.store.db.schema import shared_tables
from door.store.db.sessions import Store
from door.store.db.transaction import Transaction
from door.store.players import deleting
from door.store.plays import tables

FINISHED_TABLE_DAYS = 7
IDLE_TABLE_DAYS = 90
JOURNAL_DAYS = 90
ROOM_DAYS = 31
INTERBBS_DAYS = 45
CHALLENGE_DAYS = 30
REMARK_DAYS = 30
WALL_LENGTH = 100
_TABLES_AT_ONCE = 5  # each may have results to enter


class Rule(Struct, frozen=True):
    stated: str  # as docs/developers/storage.md gives it
    remove_some: Callable[[Transaction], bool] | None = None  # says whether any may be left


def _older_than(days: int, stamp: Column[Any], *conditions: Any) -> Callable[[Transaction], bool]:
    """Make a `remove_some` for a column of system times."""

    def remove_some(tx: Transaction) -> bool:
        old = stamp < tx.ago(days * DAY)
        return batches.delete_some(tx, stamp.table, old, *conditions) == batches.ROWS

    return remove_some


def _expired(stamp: Column[Any], age: int) -> Callable[[Transaction], bool]:
    """Make a `remove_some` for a column of running times."""
    return lambda tx: batches.delete_some(tx, stamp.table, stamp < tx.running - age) > 0


def _remove_tables(tx: Transaction) -> bool:
    def idle(days: int) -> Any:
        return shared_tables.c.moved_at < tx.running - days * DAY

    finished = (shared_tables.c.over, idle(FINISHED_TABLE_DAYS))
    if batches.delete_some(tx, shared_tables, *finished, most=batches.ROWS // 4):
        return True
    query = select(shared_tables.c.id).where(idle(IDLE_TABLE_DAYS)).limit(_TABLES_AT_ONCE)
    abandoned = tx.values(query)
    for table in abandoned:
        tables.clear_away(tx, table)
    return bool(abandoned)


def _remove_rooms(tx: Transaction) -> bool:
    old = schema.rooms.c.day < tx.settings.day(tx.ago(ROOM_DAYS * DAY)).toordinal()
    return batches.delete_some(tx, schema.rooms, old) == batches.ROWS


def _remove_challenges(tx: Transaction) -> bool:
    old = schema.challenges.c.end_day < tx.settings.day(tx.ago(CHALLENGE_DAYS * DAY)).toordinal()
    return batches.delete_some(tx, schema.challenges, old, most=batches.ROWS // 4) > 0


def _remove_remarks(tx: Transaction) -> bool:
    rows = schema.remarks
    wall = select(rows.c.id).filter_by(kind="wall", removed=False).order_by(rows.c.id.desc())
    off_the_wall = rows.c.id.not_in(tx.values(wall.limit(WALL_LENGTH)))
    old = rows.c.running < tx.running - REMARK_DAYS * DAY
    return batches.delete_some(tx, rows, old, off_the_wall) > 0


def _remove_journals(tx: Transaction) -> bool:
    rows = schema.journals
    old = (rows.c.state == "closed", rows.c.at < tx.running - JOURNAL_DAYS * DAY)
    return batches.delete_some(tx, rows, *old, most=batches.ROWS // 4) > 0


_FOR_GOOD = Rule("For good, since the halls are worked out from them")
_WITH_PLAYER = Rule("Until the player is deleted")
_IN_USE = Rule("While in use")

RETENTION: dict[str, Rule] = {
    "plays": _FOR_GOOD,
    "results": _FOR_GOOD,
    "seasons": _FOR_GOOD,
    "rates": _FOR_GOOD,
    "calls": Rule("For good, for `trapdoor stats`"),
    "players": Rule(_WITH_PLAYER.stated, deleting.delete_departed_guests),
    "identities": _WITH_PLAYER,
    "misreadings": _WITH_PLAYER,
    "sysops": _IN_USE,
    "progress": _WITH_PLAYER,
    "grants": _WITH_PLAYER,
    "standings": _WITH_PLAYER,
    "champions": _WITH_PLAYER,
    "links": _WITH_PLAYER,
    "awards": _WITH_PLAYER,
    "rooms": Rule(f"{ROOM_DAYS} days", _remove_rooms),
    "challenges": Rule(f"{CHALLENGE_DAYS} days after they close", _remove_challenges),
    "takes": Rule("With their challenge"),
    "rivalries": _WITH_PLAYER,
    "mutes": _WITH_PLAYER,
    "voices": _WITH_PLAYER,
    "remarks": Rule(
        f"{REMARK_DAYS} days, but the wall keeps its latest {WALL_LENGTH}", _remove_remarks
    ),
    "recordings": Rule(
        "While a hall shows them or they are a player's last three; the rest while they fit in"
        " `replay_megabytes`"
    ),
    "shared_tables": Rule(
        f"{FINISHED_TABLE_DAYS} days after the end, or {IDLE_TABLE_DAYS} days after the last move",
        _remove_tables,
    ),
    "journals": Rule(f"{JOURNAL_DAYS} days after the game", _remove_journals),
    "journal_batches": Rule("Until the game ends"),
    "journal_plays": Rule("With their journal"),
    "shown_names": Rule("With their play"),
    "seats": Rule("With their table"),
    "feedback": Rule(
        "Until it is answered or closed, and a year old",
        _older_than(365, schema.feedback.c.at, schema.feedback.c.answer.is_not(None)),
    ),
    "notices": Rule("Until they are read, or a year old", _older_than(365, schema.notices.c.at)),
    "feed": Rule("The latest 50"),
    "attempts": Rule("A day", _expired(schema.attempts.c.at, DAY)),
    "link_codes": Rule("Until they expire", _expired(schema.link_codes.c.expires_at, 0)),
    "tokens": Rule(
        "A day from their last use, or 30 to stay signed in",
        _expired(schema.tokens.c.expires_at, 0),
    ),
    "signals": Rule("A day at most", _older_than(1, schema.signals.c.at)),
    "processes": _IN_USE,
    "nodes": _IN_USE,
    "jobs": _IN_USE,
    "facts": _IN_USE,
    "shelves": Rule("Until you change them"),
    "shelf_pieces": Rule("Until you change them"),
    # Each sync sees to these, in door/interbbs/store/pruning.py.
    **dict.fromkeys(
        ("interbbs_entries", "interbbs_unchecked", "interbbs_set_aside", "interbbs_faults"),
        Rule(f"{INTERBBS_DAYS} days"),
    ),
    **dict.fromkeys(
        ("interbbs_places", "interbbs_days", "interbbs_months", "interbbs_copies"),
        Rule("This month and the last, but all-time bests stay"),
    ),
    **dict.fromkeys(
        (f"interbbs_{name}" for name in ("boards", "players", "withdrawn", "told", "routes")),
        Rule("Until you leave the league"),
    ),
}


def enforce(store: Store) -> None:
    for rule in RETENTION.values():
        if rule.remove_some:
            store.write_in_batches(rule.remove_some)
