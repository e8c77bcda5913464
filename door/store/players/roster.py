"""What the sysop sees of players, and does to them."""

import re
from itertools import islice
from typing import Any

from msgspec import Struct
from sqlalchemy import func, select

from door.base.errors import Refused
from door.base.names import (
    NAME_LIMIT,
    as_keyed,
    clean_name,
    handle_key,
    is_handle,
    name_key,
)
from door.base.reasons import Reason
from door.kit import Result
from door.store.db import schema
from door.store.db.schema import identities, plays
from door.store.db.transaction import HALLS_CHANGED, Transaction
from door.store.halls import folding
from door.store.jobs import queue
from door.store.nodes import signals
from door.store.players import credentials, deleting, players, sysops, tokens
from door.store.players.players import Player
from door.store.plays import allotments, shown_names
from door.store.plays.plays import LAST_RESULT


class Played(Struct, frozen=True):
    id: int
    game: str
    began_at: int
    struck: bool
    too_fast: bool
    result: Result | None  # its last

    @property
    def described(self) -> str:
        words = []
        if self.struck:
            words.append("STRUCK")
        if self.too_fast:
            words.append("TOO FAST")
        if self.result is None:
            return " ".join([*words, "in play"])
        figures = (f"{name}={value}" for name, value in self.result.figures.items())
        return " ".join(filter(None, [*words, self.result.outcome, *figures]))


def everyone(tx: Transaction, afar_too: bool = False) -> list[Player]:
    """`afar_too` takes in the players of the other boards in an InterBBS league."""
    found = (Player(*row) for row in tx.all(_staying(afar_too)))
    return sorted(found, key=lambda player: (name_key(player.name), player.board, player.id))


def _staying(afar_too: bool) -> Any:
    """A query for every player who is neither a guest nor being merged or deleted."""
    staying = select(schema.players).filter_by(guest=False)
    if not afar_too:
        staying = staying.filter_by(afar=False)
    return staying.where(schema.players.c.id.not_in(queue.LEAVING))


def play_counts(tx: Transaction) -> dict[int, int]:
    return dict(tx.all(select(plays.c.player_id, func.count()).group_by(plays.c.player_id)))


def find(tx: Transaction, who: str, afar_too: bool = False) -> Player:
    """Find a player by number, by name, or by name and board. It never guesses between two."""
    key = handle_key(who)
    if re.fullmatch("#[0-9]+", key):
        found = [player for player in everyone(tx, afar_too) if key == f"#{player.id}"]
    else:
        found = [
            player
            for player in everyone(tx, afar_too)
            if key in (str(player.id), handle_key(player.name), handle_key(player.full_name))
        ]
    if not found:
        raise Refused(f'there is no player "{who}"; `trapdoor players` lists them')
    if len(found) > 1:
        choices = " or ".join(f"'#{player.id}' for {player.full_name}" for player in found)
        raise Refused(f'"{who}" is more than one player; write {choices}')
    return found[0]


def search(tx: Transaction, part: str, limit: int, afar_too: bool = False) -> list[Player]:
    """The players with this number, or this in their name or tag, the latest to call first."""
    key, columns = handle_key(part), schema.players.c
    query = _staying(afar_too).order_by(
        columns.last_call_at.desc().nulls_last(),
        func.lower(columns.name),
        columns.board,
        columns.id,
    )
    if afar_too and not key.startswith("#"):
        # A league has thousands of players, so the database sifts them first. It can ignore the
        # case of plain letters alone, and is given the longest run of those. It cannot see that
        # "ss" finds a ß.
        letters = max(re.findall("[a-z0-9]*", as_keyed(part).lower()), key=len)
        may_match = columns.name.icontains(letters) | columns.name.contains("ß")
        query = query.where(~columns.afar | may_match)
    with tx.db.execute(query) as rows:
        candidates = (Player(*row) for row in rows)
        found = (p for p in candidates if key == f"#{p.id}" or key in handle_key(p.full_name))
        return list(islice(found, limit))


def games_left(tx: Transaction, player: int) -> dict[str, int | None]:
    """How many plays they have of each game. None is no limit."""
    games = tx.games.values()
    return {game.name: allotments.allotment(tx, player, game, None).total for game in games}


def ways_in(tx: Transaction, player: int) -> list[str]:
    rows = tx.all(select(identities).filter_by(player_id=player).order_by(identities.c.id))
    listed = sysops.listed_identities(tx)
    return [f"{_way_in(row)} (sysop)" if row.id in listed else _way_in(row) for row in rows]


def _way_in(identity: Any) -> str:
    if identity.handle:
        return f"handle {identity.handle}"
    known_as = identity.number or identity.alias or identity.name or "(gone from the board)"
    return f"{identity.board} user {known_as}"


def latest_plays(tx: Transaction, player: int, limit: int, skipped: int = 0) -> list[Played]:
    theirs = select(plays.c.id).filter_by(player_id=player).order_by(plays.c.id.desc())
    latest = theirs.limit(limit).offset(skipped)
    rows = tx.all(
        select(plays.c.id, plays.c.game, plays.c.began_at, plays.c.struck, plays.c.too_fast)
        .add_columns(LAST_RESULT)
        .where(plays.c.id.in_(latest.correlate(None)))
        .order_by(plays.c.id.desc())
    )
    return [
        Played(play, game, at, struck, too_fast, document and folding.stored_result(document))
        for play, game, at, struck, too_fast, document in rows
    ]


def rename(tx: Transaction, player: int, name: str) -> Player:
    """A direct caller logs in by the new name. A board's caller is still known by the old."""
    sysops.tie_new_entries(tx)
    old = players.get(tx, player)
    if not old.board:
        name = as_keyed(name)
        _change_handle(tx, old, name)
    elif not name or name != clean_name(name):
        raise Refused(f"a name is 1 to {NAME_LIMIT} characters, with no | or @ and no stray spaces")
    for other in everyone(tx):
        is_namesake = other.board == old.board and name_key(other.name) == name_key(name)
        if is_namesake and other.id != player:
            raise Refused(f"there is already a {other.full_name}; choose another name, or merge")
    tx.update(schema.players, {"id": player}, name=clean_name(name))
    shown_names.disown_labels(tx, player)
    signals.send_to_player(tx, player, signals.RELOAD)
    tx.announcements.add(HALLS_CHANGED)
    return players.get(tx, player)


def _change_handle(tx: Transaction, player: Player, handle: str) -> None:
    if not is_handle(handle):
        raise Refused(Reason.BAD_HANDLE)
    holder = players.by_handle(tx, handle)
    if holder is None:
        theirs, shown = credentials.handles_of(tx, player.id), name_key(player.name)
        replaced = shown if shown in theirs else theirs[0]
        tx.update(identities, {"handle": replaced}, handle=name_key(handle))
    elif holder.id != player.id:
        raise Refused(f"{holder.full_name} has that handle; choose another name, or merge")


def set_banned(tx: Transaction, player: int, banned: bool) -> None:
    tx.update(schema.players, {"id": player}, banned=banned)
    if banned:
        tokens.end_all(tx, player)
        signals.send_to_player(tx, player, signals.KICK, Reason.BANNED)
        signals.send(tx, None, signals.TALK_HIDDEN)


def delete(tx: Transaction, player: int) -> None:
    sysops.tie_new_entries(tx)
    signals.send_to_player(tx, player, signals.KICK, Reason.YOU_ARE_DELETED)
    signals.send(tx, None, signals.TALK_HIDDEN)
    deleting.delete(tx, player)
