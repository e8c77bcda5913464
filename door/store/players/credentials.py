"""A player's passwords and SSH keys, and which of them a call may change.

Each handle has its own. A call never reaches those of a handle with more rights than its own way
in has, or linking would be a way to take that handle over.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from door.base.errors import Refused
from door.base.reasons import Reason
from door.base.visit import WayIn
from door.store.db import schema
from door.store.db.schema import attempts, identities, link_codes
from door.store.db.transaction import Transaction
from door.store.nodes import nodes, signals
from door.store.players import players, sysops, tokens

MOST_SSH_KEYS = 5


def handles_of(tx: Transaction, player: int) -> list[str]:
    return [row.handle for row in _handles(tx, player)]


def handles_in_reach(tx: Transaction, player: int, way_in: WayIn) -> list[str]:
    return [row.handle for row in _in_reach(tx, player, way_in)]


def handle_to_prove(tx: Transaction, player: int, way_in: WayIn) -> str | None:
    """Whose password a call is asked for: its own handle's, or else any that the player has."""
    handles = _own_first(_handles(tx, player), way_in)
    return next((row.handle for row in handles if row.password), None)


def change_password(tx: Transaction, node: int, way_in: WayIn, password_hash: str) -> None:
    """The player on this node changes their own password."""
    player = nodes.player_on(tx, node)
    _set_password(tx, player, _in_reach(tx, player, way_in), password_hash, sparing=node)


def reset_password(tx: Transaction, player: int, password_hash: str) -> None:
    """The sysop sets the password of every handle that the player has."""
    _set_password(tx, player, _handles(tx, player), password_hash, sparing=None)


def _set_password(
    tx: Transaction, player: int, handles: Sequence[Any], password_hash: str, sparing: int | None
) -> None:
    """Also ends the player's tokens, link codes, SSH keys and other calls, in case of theft."""
    if not handles:
        raise Refused(Reason.NO_PASSWORD)
    for row in handles:
        tx.update(identities, {"id": row.id}, password=password_hash, ssh_keys=[])
        tx.delete(attempts, handle=row.handle, kind="password")
    tokens.end_all(tx, player)
    tx.delete(link_codes, player_id=player)
    for node in tx.values(select(schema.nodes.c.id).filter_by(player_id=player)):
        if node != sparing:
            signals.send(tx, node, signals.KICK, Reason.SIGNED_OUT)


def ssh_keys_of_handle(tx: Transaction, handle: str) -> list[str] | None:
    """The keys' fingerprints, which are all that is kept. None if nobody has the handle."""
    identity = players.identity_of_handle(tx, handle)
    return list(identity.ssh_keys) if identity else None


def log_in_by_ssh_key(tx: Transaction, handle: str, fingerprint: str) -> WayIn | None:
    """None if the key has been removed since the client was asked for it."""
    identity = players.identity_of_handle(tx, handle)
    return WayIn(identity.id) if identity and fingerprint in identity.ssh_keys else None


def ssh_keys_in_reach(tx: Transaction, player: int, way_in: WayIn) -> list[str]:
    return list(dict.fromkeys(key for row in _in_reach(tx, player, way_in) for key in row.ssh_keys))


def add_ssh_key(tx: Transaction, player: int, way_in: WayIn, fingerprint: str) -> None:
    if len({*ssh_keys_in_reach(tx, player, way_in), fingerprint}) > MOST_SSH_KEYS:
        raise Refused(Reason.TOO_MANY_SSH_KEYS, count=MOST_SSH_KEYS)
    for row in _in_reach(tx, player, way_in):
        if fingerprint not in row.ssh_keys:
            tx.update(identities, {"id": row.id}, ssh_keys=[*row.ssh_keys, fingerprint])


def remove_ssh_key(tx: Transaction, player: int, way_in: WayIn, fingerprint: str) -> None:
    for row in _in_reach(tx, player, way_in):
        kept = [key for key in row.ssh_keys if key != fingerprint]
        tx.update(identities, {"id": row.id}, ssh_keys=kept)


def _handles(tx: Transaction, player: int) -> Sequence[Any]:
    query = select(identities).filter_by(player_id=player).where(identities.c.handle.is_not(None))
    return tx.all(query.order_by(identities.c.id))


def _in_reach(tx: Transaction, player: int, way_in: WayIn) -> list[Any]:
    above = set() if sysops.is_sysop(tx, way_in) else sysops.listed_identities(tx)
    return [row for row in _own_first(_handles(tx, player), way_in) if row.id not in above]


def _own_first(handles: Sequence[Any], way_in: WayIn) -> list[Any]:
    return sorted(handles, key=lambda row: row.id != way_in.identity)
