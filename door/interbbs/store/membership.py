"""This board's place in its league: its keys, and joining and leaving."""

import secrets
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import select

from door.base.errors import Refused, needs_extra
from door.interbbs.core.league import League
from door.store import all_boards
from door.store.all_boards import Spell
from door.store.db import interbbs_schema as tables
from door.store.db import schema
from door.store.db.transaction import HALLS_CHANGED, Transaction
from door.store.descent import rooms
from door.store.nodes import nodes
from door.store.plays import daily
from door.store.plays.allotments import DAILY_NUMBER

if TYPE_CHECKING:
    from door.interbbs.core.sealing import Keys

NOT_A_MEMBER = "this board is in no league; see `trapdoor interbbs create` and `join`"
FURTHEST_WEST = -12 * 60
_FACT = "interbbs membership"


class Membership(Struct, frozen=True):
    league: League
    private_key: bytes
    public_key: bytes
    tag: str
    joined_at: int
    address: str = ""  # the meeting point in the invitation that this board joined by
    invites_to: str = ""  # the meeting point for its own invitations, if the sysop gave one
    announced_at: int = 0  # when it last described itself, in running time
    repeated_at: int = 0  # when it last repeated all that still stands, in running time
    checked_under: str = ""  # the release and the games' rules at the last sync

    @property
    def is_founder(self) -> bool:
        return self.public_key == self.league.founder


def new_private_key() -> bytes:
    return secrets.token_bytes(32)


def keys_for(league: League, private_key: bytes) -> "Keys":
    try:
        from door.interbbs.core.sealing import Keys
    except ImportError:
        raise Refused(needs_extra("InterBBS", "interbbs")) from None
    return Keys(league, private_key)


def keys(tx: Transaction) -> "Keys":
    us = get(tx)
    return keys_for(us.league, us.private_key)


def find(tx: Transaction) -> Membership | None:
    return tx.json_fact(_FACT, Membership)


def get(tx: Transaction) -> Membership:
    if (membership := tx.once(find)) is None:
        raise Refused(NOT_A_MEMBER)
    return membership


def change(tx: Transaction, **changes: object) -> None:
    tx.set_json_fact(_FACT, replace(get(tx), **changes))


def begin(tx: Transaction, membership: Membership) -> int:
    """Make this board a member. Gives the first day whose rooms are the league's."""
    if other := find(tx):
        raise Refused(f"this board is already in {other.league.name}; leave that first")
    daily.make_secret(tx)
    tx.set_json_fact(_FACT, replace(membership, repeated_at=tx.running))
    tx.insert(tables.boards, key=membership.public_key, shown_tag=membership.tag)
    league, first_day = membership.league, _deal_afresh(tx)
    # Until a new member has heard from the others, they might be in any time zone.
    westmost = None if membership.is_founder else FURTHEST_WEST
    spell = Spell(
        league.name, league.derived("rooms").hex(), league.games, first_day, None, westmost
    )
    earlier = [
        replace(each, end_day=min(each.end_day or first_day, first_day))
        for each in all_boards.spells(tx)
    ]
    all_boards.set_spells(tx, [*earlier, spell])
    rooms.deal_ahead(tx)
    return first_day


def end(tx: Transaction) -> None:
    """Leave the league. Call it once the league's own rows have been cleared away."""
    *earlier, spell = all_boards.spells(tx)
    all_boards.set_spells(tx, [*earlier, replace(spell, end_day=_deal_afresh(tx))])
    all_boards.set_news(tx, {})
    tx.delete(tables.boards)
    tx.delete(schema.facts, name=_FACT)
    tx.update(schema.players, {"travels": True}, travels=None)
    rooms.deal_ahead(tx)
    tx.announcements.add(HALLS_CHANGED)


def set_westmost(tx: Transaction, westmost: int | None) -> None:
    *earlier, spell = all_boards.spells(tx)
    if spell.westmost != westmost:
        all_boards.set_spells(tx, [*earlier, replace(spell, westmost=westmost)])


def _deal_afresh(tx: Transaction) -> int:
    """Forget the rooms that are dealt ahead. Gives the first day to be dealt again.

    That is today or, if anyone may have seen today's rooms, tomorrow.
    """
    plays = schema.plays
    begun = select(plays.c.id).filter_by(day=tx.today, slot_day=tx.today, slot_number=DAILY_NUMBER)
    nodes.reap(tx)
    first_day = tx.today + 1 if nodes.count(tx) or tx.value(begun.limit(1)) else tx.today
    tx.delete(schema.rooms, schema.rooms.c.day >= first_day)
    return first_day
