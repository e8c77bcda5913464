"""What to accept: the rules for each kind of item, and its effect on the tables.

Every member applies its own log in the same way as the others', so all come to the same halls.
"""

from collections import defaultdict
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import bindparam, select

from door import RELEASE
from door.base.clock import DAY, HOUR
from door.catalog.guard import HookFailed
from door.interbbs.core import items
from door.interbbs.core.items import SetAside, Standing
from door.interbbs.referee import Case, Verdict
from door.interbbs.store import boards, copies, faults, logs, membership, people, places
from door.interbbs.store.places import Source
from door.store import all_boards
from door.store.db import interbbs_schema as tables
from door.store.db.interbbs_schema import set_aside
from door.store.db.transaction import Transaction
from door.store.rivals.challenges import Run

DATED_AHEAD = "is dated ahead"
_FURTHEST_EAST = 14 * HOUR
_IN_ENTRY: dict[str, Any] = {"board_id": bindparam("board"), "number": bindparam("number")}
_UNCHECKED = select(tables.unchecked).order_by(tables.unchecked.c.number)
_CHECKED = tables.unchecked.delete().filter_by(**_IN_ENTRY)
_TRIED_AGAIN = set_aside.delete().filter_by(**_IN_ENTRY, place=bindparam("place"))


class Batch(Struct, frozen=True):
    """Some or all of the items in one entry."""

    board: int
    number: int
    places: list[int] | None = None  # the items to try again, or None for all of a new entry


class Checked(Struct, frozen=True):
    item: items.WithPlay
    verdict: Verdict


Finding = items.Item | Checked | SetAside | None  # None if it does not concern this board


def unchecked(tx: Transaction) -> list[Batch]:
    """List the entries that have not been looked at, the oldest first."""
    return [Batch(*row) for row in tx.all(_UNCHECKED)]


def own_unchecked(tx: Transaction) -> list[Batch]:
    return [Batch(*row) for row in tx.all(_UNCHECKED.filter_by(board_id=boards.own(tx).id))]


def to_try_again(tx: Transaction) -> list[Batch]:
    """List the items that were set aside only because they came early."""
    early = defaultdict(list)
    query = select(set_aside).filter_by(standing=Standing.EARLY.value).order_by(set_aside.c.number)
    for row in tx.all(query):
        early[row.board_id, row.number].append(row.place)
    return [Batch(board, number, sorted(each)) for (board, number), each in early.items()]


def notice_an_upgrade(tx: Transaction) -> None:
    """After an upgrade, have the items that the last release could not check tried again."""
    rules = " ".join(f"{game.name}={game.rules_version}" for game in tx.games.values())
    if (now := f"{RELEASE} {rules}") != membership.get(tx).checked_under:
        membership.change(tx, checked_under=now)
        waiting = {"standing": Standing.OTHER_RELEASE.value}
        tx.update(set_aside, waiting, standing=Standing.EARLY.value)


def look_at(tx: Transaction, batch: Batch) -> dict[int, Finding | Case]:
    """Decode a batch's items, by their places in the entry. A `Case` must go to the referee."""
    found: dict[int, Finding | Case] = {}
    is_member = tx.get(tables.boards, id=batch.board, state=boards.MEMBER) is not None
    for place, data in enumerate(logs.items_in(tx, batch.board, batch.number)):
        if batch.places is None or place in batch.places:
            try:
                found[place] = _look_at(tx, batch.board, items.decode(data)) if is_member else None
            except SetAside as fault:
                found[place] = fault
    return found


def _look_at(tx: Transaction, board: int, item: items.Item) -> Finding | Case:
    if isinstance(item, items.Line) and item.at > tx.now + DAY:
        raise SetAside(DATED_AHEAD, Standing.EARLY)
    if not isinstance(item, items.WithPlay):
        return item
    day = max(item.played.day, item.day if isinstance(item, items.RoomTry) else 0)
    # It may be our own clock that is wrong, so the item waits for its day.
    if day > all_boards.day_in_utc(tx.now + _FURTHEST_EAST) or item.played.at > tx.now + DAY:
        raise SetAside(DATED_AHEAD, Standing.EARLY)
    spell = tx.once(all_boards.current)
    assert spell
    if isinstance(item, items.Take):
        challenge = copies.our_challenge(tx, item)
        return Case(item, spell, msgspec.convert(challenge.run, Run)) if challenge else None
    if isinstance(item, items.Challenge) and not copies.is_for_us(tx, board, item):
        return item
    return Case(item, spell)


def take(tx: Transaction, batch: Batch, findings: dict[int, Finding]) -> None:
    """Apply a batch's findings to the tables, and mark the batch as checked."""
    where = {"board": batch.board, "number": batch.number}
    if batch.places is None:
        tx.db.execute(_CHECKED, where)
    else:
        tx.db.execute(_TRIED_AGAIN, [where | {"place": place} for place in batch.places])
    if tx.get(tables.boards, id=batch.board) is None:  # this board has just left
        return
    taking = _Taking(tx, batch)
    for place, finding in findings.items():
        try:
            taking.take(finding, Source(batch.board, batch.number, place))
        except SetAside as fault:
            taking.set_aside(place, fault)
        except HookFailed:  # uncaught, it would stop every later sync at this entry
            taking.set_aside(place, SetAside("makes its game fail", Standing.OTHER_RELEASE))
    taking.finish()


class _Taking:
    """Applies one batch, and adds up the totals that it has changed only once, in `finish`."""

    def __init__(self, tx: Transaction, batch: Batch) -> None:
        self._tx, self._batch = tx, batch
        self._board = tx.get(tables.boards, id=batch.board)
        self._us = membership.get(tx)
        self._taken = 0
        self._refused = set[str]()
        self._players: dict[bytes, Any] = {}  # by key, since an entry is mostly one player's
        self._days: set[tuple[int, int]] = set()  # the (player, day) totals to add up again

    def take(self, finding: Finding, source: Source) -> None:
        tx, board = self._tx, self._board
        if board.state != boards.MEMBER:
            return
        match finding:
            case SetAside():
                raise finding
            case items.Member():
                boards.describe(tx, board, finding, source.number)
                self._board = tx.get(tables.boards, id=board.id)
            case items.PutOut():
                self._put_out(finding.board)
            case items.Withdrawn():
                self._withdraw(finding.key)
            case items.Player() if not people.is_withdrawn(tx, board.id, finding.key):
                people.name(tx, board, finding, source.number, board.key == self._us.public_key)
            case items.Line() if player := self._player_of(finding):
                copies.add_line(tx, player, finding)
            case items.Challenge() if player := self._player_of(finding):
                copies.add_challenge(tx, player, finding, None)
            case Checked() if player := self._player_of(finding.item):
                self._taken += self._enter(player, finding, source)

    def set_aside(self, place: int, fault: SetAside) -> None:
        where = {"board_id": self._batch.board, "number": self._batch.number, "place": place}
        self._tx.put(set_aside, where, standing=fault.standing.value, reason=fault.reason)
        is_news = fault.reason == DATED_AHEAD and self._batch.places is None
        if fault.standing is Standing.REFUSED or is_news:
            self._refused.add(fault.reason)

    def finish(self) -> None:
        tx, board = self._tx, self._board
        self._add_up()
        if self._taken:
            tx.update(tables.boards, {"id": board.id}, taken=board.taken + self._taken)
        for reason in self._refused:
            text = f"A result from {board.shown_tag} is set aside, as it {reason}."
            if reason == DATED_AHEAD:
                text += " One of the two boards has a wrong clock."
            faults.note(tx, f"{board.id} {tx.today} {reason}", text)

    def _player_of(self, item: items.WithPlay | items.Line) -> Any:
        """Give the row of an item's player, or None if either has been withdrawn."""
        tx, board = self._tx, self._board.id
        if player := self._players.get(item.player) or people.find(tx, board, item.player):
            self._players[item.player] = player
            return None if people.is_withdrawn(tx, board, item.key) else player
        if people.is_withdrawn(tx, board, item.player):
            return None
        raise SetAside("has come before its player's name", Standing.EARLY)

    def _enter(self, player: Any, checked: Checked, source: Source) -> bool:
        """Store a checked play wherever its kind belongs. Says whether it is a new result."""
        tx, item, verdict = self._tx, checked.item, checked.verdict
        match item:
            case items.RoomTry():
                self._days.add((player.id, item.day))
                return places.enter_try(tx, player, item, verdict.scored, source)
            case items.Best():
                return places.enter_best(
                    tx, player, item, verdict.scored, verdict.is_variant, source
                )
            case items.Challenge():
                return copies.add_challenge(tx, player, item, verdict.run)
            case items.Take():
                return copies.add_take(tx, player, item, verdict.scored)

    def _add_up(self) -> None:
        for player, day in self._days:
            places.add_up(self._tx, player, day)
        for day in {day for _, day in self._days}:
            places.score_day(self._tx, self._board.id, day)
        self._days.clear()

    def _withdraw(self, key: bytes) -> None:
        tx, board = self._tx, self._board.id
        if people.is_withdrawn(tx, board, key):
            return
        tx.insert(tables.withdrawn, board_id=board, key=key)
        self._add_up()
        self._players.clear()
        if player := people.find(tx, board, key):
            people.remove(tx, player)
        else:
            places.withdraw(tx, board, key)
            copies.withdraw(tx, board, key)

    def _put_out(self, key: bytes) -> None:
        tx = self._tx
        if self._board.key != self._us.league.founder:
            raise SetAside("puts a board out, which only the founder can do")
        if key == self._us.public_key:
            cure = "Run `trapdoor interbbs leave`."
            faults.note(tx, "put out", f"The founder has put this board out of the league. {cure}")
        elif other := boards.known_as(tx, key):
            boards.set_state(tx, other.id, boards.PUT_OUT)
