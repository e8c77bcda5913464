"""How the league stands, for the sysop."""

from collections import Counter, defaultdict

from msgspec import Struct
from sqlalchemy import func, select

from door.interbbs.core.items import Standing
from door.interbbs.store import boards, faults, membership
from door.interbbs.store.faults import Fault
from door.interbbs.store.taking import DATED_AHEAD
from door.store.db import interbbs_schema as tables
from door.store.db.interbbs_schema import set_aside
from door.store.db.transaction import Transaction

_KINDS = (set_aside.c.board_id, set_aside.c.standing, set_aside.c.reason)
_SET_ASIDE = select(*_KINDS, func.count()).group_by(*_KINDS)
_UNCHECKED = select(tables.unchecked.c.board_id, func.count()).group_by(tables.unchecked.c.board_id)


class BoardStatus(Struct, frozen=True):
    tag: str
    name: str
    state: str
    is_own: bool
    is_founder: bool
    heard_at: int | None
    release: str
    taken: int
    waiting: Counter[str]  # this and the next count items by their reason
    refused: Counter[str]
    unchecked: int  # entries, each of several items


class Status(Struct, frozen=True):
    league: str
    boards: list[BoardStatus]
    faults: list[Fault]


def read_status(tx: Transaction) -> Status:
    us, unchecked = membership.get(tx), dict(tx.all(_UNCHECKED))
    waiting: dict[int, Counter[str]] = defaultdict(Counter)
    refused: dict[int, Counter[str]] = defaultdict(Counter)
    for board, standing, reason, count in tx.all(_SET_ASIDE):
        is_refused = standing == Standing.REFUSED or reason == DATED_AHEAD
        (refused if is_refused else waiting)[board][reason] += count
    members = [
        BoardStatus(
            tag=board.shown_tag,
            name=board.name,
            state=board.state,
            is_own=board.key == us.public_key,
            is_founder=board.key == us.league.founder,
            heard_at=board.heard_at,
            release=board.release,
            taken=board.taken,
            waiting=waiting[board.id],
            refused=refused[board.id],
            unchecked=unchecked.get(board.id, 0),
        )
        for board in boards.every(tx)
    ]
    return Status(us.league.name, members, faults.latest(tx))
