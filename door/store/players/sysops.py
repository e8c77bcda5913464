"""Who has the sysop's menu, by [sysop] in the settings.

Numbers and names pass from one person to another. So each entry of `players` is looked up only
once, when the board first sees it, and is then tied to the ways in which that player had.
"""

import re
from collections.abc import Collection
from typing import Any

from sqlalchemy import select

from door.base.errors import Refused
from door.base.names import handle_key, name_key
from door.base.visit import WayIn
from door.store.db.schema import identities, players, sysops
from door.store.db.transaction import Transaction

_NUMBERED = re.compile("#([0-9]{1,9})")
_TAGGED = re.compile(r"(.+) \(([\w-]+)\)")
_TIES = select(sysops)


def is_sysop(tx: Transaction, way_in: WayIn) -> bool:
    level = tx.settings.sysop.level
    if level and way_in.level is not None and way_in.level >= level:
        return True
    return way_in.identity in listed_identities(tx)


def listed_identities(tx: Transaction) -> set[int]:
    entries = _entries(tx)
    ties = tx.all(_TIES) if entries else []
    return {tie.identity_id for tie in ties if tie.identity_id and tie.entry in entries}


def tie_new_entries(tx: Transaction) -> None:
    """Call this before any player is made, renamed or removed, and when the settings change."""
    entries, tied = _entries(tx), {tie.entry for tie in tx.all(_TIES)}
    for removed in tied - entries.keys():
        tx.delete(sysops, entry=removed)
    for entry in entries.keys() - tied:
        found = _named(tx, entry)
        if found or not _may_wait(tx, entry):
            _tie(tx, entry, found[0] if len(found) == 1 else None)


def tie_again(tx: Transaction, player: int) -> None:
    """The sysop says that the list does mean this player, by all the ways in that they have now."""
    tie_new_entries(tx)
    theirs = select(sysops.c.entry).join(identities).where(identities.c.player_id == player)
    entries = {entry for entry in _entries(tx) if _named(tx, entry) == [player]}
    entries.update(tx.values(theirs))
    if not entries:
        raise Refused(
            "no entry of [sysop] `players` names that player and no other;"
            f' add "#{player}" to it, which is all that it takes'
        )
    if not _sure_ways_in(tx, player):
        raise Refused(
            "that player comes only from a league, or by a dropfile with no user number;"
            " use [sysop] `level`, or a handle"
        )
    for entry in entries:
        _tie(tx, entry, player)


def distrust_new_entries(tx: Transaction, written_for_it: Collection[str] = ()) -> list[str]:
    """Tie new entries to nobody, as the list was written for a database that this one replaces.

    Gives a line of advice to the sysop for each.
    """
    trusted = {tie.entry for tie in tx.all(_TIES)} | set(map(_key, written_for_it))
    advice = []
    for entry, written in _entries(tx).items():
        if entry not in trusted:
            _tie(tx, entry, None)
            advice.append(
                f'[sysop] `players`: "{written}" could now be a stranger, so gives nobody the'
                " menu until you name the right player with `trapdoor players sysop`."
            )
    return advice


def untie(tx: Transaction, identity: int) -> None:
    tx.update(sysops, {"identity_id": identity}, identity_id=None)


def is_kept_for_a_sysop(tx: Transaction, handle: str) -> bool:
    return _key(handle) in _entries(tx)


def mistakes(tx: Transaction) -> list[str]:
    ties = tx.all(_TIES)
    tied, working = {tie.entry for tie in ties}, {tie.entry for tie in ties if tie.identity_id}
    return [
        f'[sysop] `players`: "{written}" {mistake}'
        for entry, written in _entries(tx).items()
        if entry not in working and (mistake := _mistake_in(tx, entry, entry in tied))
    ]


def _mistake_in(tx: Transaction, entry: str, is_tied: bool) -> str:
    found = _named(tx, entry)
    if len(found) != 1:
        return (
            f"is {'more than one player' if found else 'nobody here'}; write a name as"
            ' `trapdoor players` lists it, with any tag, or a number as in "#7"'
        )
    if not _sure_ways_in(tx, found[0]):
        return "is known only by name, which anyone could take; use `level`, or DOOR32.SYS"
    if is_tied:
        return (
            "may no longer be the person that you meant, so gives nobody the menu; if it is,"
            f" run `trapdoor players sysop '#{found[0]}'`"
        )
    return ""


def _entries(tx: Transaction) -> dict[str, str]:
    """The entries of [sysop] `players` as they were written, by their keys."""
    return {_key(entry): entry for entry in tx.settings.sysop.players}


def _key(entry: str) -> str:
    return name_key(entry) if _TAGGED.fullmatch(entry) else handle_key(entry)


def _named(tx: Transaction, entry: str) -> list[int]:
    """The players that it could mean today. A bare name is a handle, never a board's caller."""
    found: list[Any]
    if numbered := _NUMBERED.fullmatch(entry):
        found = [*tx.all(select(players).filter_by(id=int(numbered[1])))]
    elif tagged := _TAGGED.fullmatch(entry):
        rows = tx.all(select(players).filter_by(board=tagged[2].upper()))
        found = [row for row in rows if name_key(row.name) == tagged[1]]
    else:
        found = [*tx.all(select(players).join(identities).where(identities.c.handle == entry))]
    return [row.id for row in found if not row.guest and row.board not in _league(tx)]


def _may_wait(tx: Transaction, entry: str) -> bool:
    """Whether an entry that names nobody may go to the first player that it does name.

    A sysop is their own board's first caller, and nobody can sign up with a listed handle.
    """
    if tagged := _TAGGED.fullmatch(entry):
        return tx.get(players, board=tagged[2].upper(), guest=False) is None
    return not _NUMBERED.fullmatch(entry)


def _tie(tx: Transaction, entry: str, player: int | None) -> None:
    tx.delete(sysops, entry=entry)
    ways_in = _sure_ways_in(tx, player) if player else []
    for identity in ways_in:
        tx.insert(sysops, entry=entry, identity_id=identity)
    if ways_in:
        tx.log_lines.append(f'[sysop] `players`: "{entry}" is player #{player}')
    else:
        tx.insert(sysops, entry=entry, identity_id=None)
        tx.log_lines.append(f'[sysop] `players`: "{entry}" is nobody; `trapdoor check` says why')


def _sure_ways_in(tx: Transaction, player: int) -> list[int]:
    """The identities that nobody else could take: handles, and numbers on the sysop's boards."""
    rows = tx.all(select(identities).filter_by(player_id=player))
    return [row.id for row in rows if (row.handle or row.number) and row.board not in _league(tx)]


def _league(tx: Transaction) -> set[str]:
    """The tags of the boards that call by RLogin, whose names other sysops hand out."""
    return {board.tag.upper() for board in tx.settings.rlogin.boards}
