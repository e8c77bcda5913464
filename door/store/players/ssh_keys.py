"""The SSH keys that log a player in with no password. Only their fingerprints are kept."""

from sqlalchemy import select

from door.base.errors import Refused
from door.base.names import name_key
from door.store.db.schema import KEY_LIMIT, identities
from door.store.db.transaction import Transaction
from door.store.players import players
from door.store.players.players import Player

MOST = 5


def of_handle(tx: Transaction, handle: str) -> list[str]:
    identity = tx.get(identities, handle=name_key(handle)[:KEY_LIMIT])
    return [] if identity is None else of_player(tx, identity.player_id)


def of_player(tx: Transaction, player: int) -> list[str]:
    """Linked handles share their keys, as they share a password."""
    query = select(identities.c.ssh_keys).filter_by(player_id=player).order_by(identities.c.id)
    return list(dict.fromkeys(key for keys in tx.values(query) for key in keys))


def owner(tx: Transaction, handle: str, fingerprint: str) -> Player | None:
    """None if the key has been removed since the client was asked for it."""
    identity = tx.get(identities, handle=name_key(handle)[:KEY_LIMIT])
    if identity is None or fingerprint not in of_player(tx, identity.player_id):
        return None
    return players.get(tx, identity.player_id)


def add(tx: Transaction, player: int, fingerprint: str) -> None:
    keys = list(dict.fromkeys([*of_player(tx, player), fingerprint]))
    if len(keys) > MOST:
        raise Refused(f"You have {MOST} keys already. Remove one first.")
    _keep(tx, player, keys)


def remove(tx: Transaction, player: int, fingerprint: str) -> None:
    _keep(tx, player, [key for key in of_player(tx, player) if key != fingerprint])


def _keep(tx: Transaction, player: int, keys: list[str]) -> None:
    tx.update(identities, {"player_id": player, "board": ""}, ssh_keys=keys)
