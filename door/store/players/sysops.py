"""Who has the sysop's menu, by [sysop] in the settings."""

import re

from sqlalchemy import select

from door.base.names import name_key
from door.base.visit import Visit
from door.store.db import schema
from door.store.db.transaction import Transaction
from door.store.players import players

_TAGGED = re.compile(r"(.+) \(([\w-]+)\)")


def is_sysop(tx: Transaction, player: int, visit: Visit, way: str) -> bool:
    if way == "rlogin":  # another sysop hands out those levels and names
        return False
    level, names = tx.settings.sysop.level, tx.settings.sysop.players
    if level and visit.vouched and (visit.level or 0) >= level:
        return True
    return any(named(tx, name) == [player] for name in names)


def named(tx: Transaction, name: str) -> list[int]:
    """The players that a name in the settings could mean. It counts only if there is just one.

    A bare name is a handle. Were it also a board's caller, a stranger could sign up with it.
    """
    key = name_key(name)
    if re.fullmatch("#[0-9]{1,9}", key):
        found = [row] if (row := tx.get(schema.players, id=int(key[1:]))) else []
    elif tagged := _TAGGED.fullmatch(key):
        rows = tx.all(select(schema.players).filter_by(board=tagged[2].upper()))
        found = [row for row in rows if name_key(row.name) == tagged[1]]
    else:
        found = [holder] if (holder := players.by_handle(tx, name)) else []
    league = {board.tag.upper() for board in tx.settings.rlogin.boards}
    return [each.id for each in found if each.board not in league]


def is_kept_for_a_sysop(tx: Transaction, handle: str) -> bool:
    """Whoever signed up with it would get the menu."""
    return name_key(handle) in map(name_key, tx.settings.sysop.players)


def mistakes(tx: Transaction) -> list[str]:
    return [
        f'[sysop] `players`: "{name}" is {"more than one player" if found else "nobody here"};'
        ' write a name as `trapdoor players` lists it, with any tag, or a number as in "#7"'
        for name in tx.settings.sysop.players
        if len(found := named(tx, name)) != 1
    ]
