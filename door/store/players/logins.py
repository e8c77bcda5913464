"""Passwords and sign-ups, and the limits on both. Hashing is the caller's job: it is slow."""

from msgspec import Struct
from sqlalchemy import func, select

from door.base.addresses import household_of
from door.base.clock import DAY, MINUTE
from door.base.errors import Refused
from door.base.names import handle_key
from door.base.reasons import Reason
from door.base.visit import WayIn
from door.store.db.schema import KEY_LIMIT, attempts, identities
from door.store.db.transaction import Transaction
from door.store.players import feedback, guests, players, sysops

WINDOWS = {"password": 15 * MINUTE, "sign-up": DAY, "note": DAY}
NOTE_LIMIT = 200
_NOTES_PER_DAY = 3  # from one address, and about one handle
_KNOWN_ADDRESSES = 5


class Attempt(Struct, frozen=True):
    id: int
    identity: int | None
    password_hash: str | None


def attempt(tx: Transaction, handle: str, address: str) -> Attempt:
    """Count a try as wrong until it `succeeded`, so that many at once gain nothing."""
    key, source, limits = handle_key(handle)[:KEY_LIMIT], household_of(address), tx.settings.limits
    identity = tx.get(identities, handle=key)
    if _count(tx, "password", address=source) >= limits.wrong_passwords_per_address:
        raise Refused(Reason.TOO_MANY_TRIES)
    # Strangers can use up a handle's tries, but never the first try from the owner's address.
    if (
        identity is not None
        and source not in identity.addresses
        and _count(tx, "password", handle=key) >= limits.wrong_passwords_per_handle
        and _count(tx, "password", handle=key, address=source)
    ):
        raise Refused(Reason.TOO_MANY_TRIES)
    noted = _note(tx, "password", source, key)
    return Attempt(noted, identity and identity.id, identity and identity.password)


def succeeded(tx: Transaction, tried: Attempt, address: str) -> WayIn:
    tx.delete(attempts, id=tried.id)
    if (identity := tx.get(identities, id=tried.identity)) is None:
        raise Refused(Reason.PLAYER_DELETED)
    if identity.password != tried.password_hash:
        raise Refused(Reason.PASSWORD_CHANGED)
    known = list(dict.fromkeys([household_of(address), *identity.addresses]))[:_KNOWN_ADDRESSES]
    if known != identity.addresses:
        tx.update(identities, {"id": identity.id}, addresses=known)
    return WayIn(identity.id)


def check_sign_up(tx: Transaction, handle: str, address: str) -> None:
    limit = tx.settings.limits.sign_ups_per_address
    if not tx.settings.board.sign_up:
        raise Refused(Reason.SIGN_UP_CLOSED)
    if limit and _count(tx, "sign-up", address=household_of(address)) >= limit:
        raise Refused(Reason.TOO_MANY_SIGN_UPS)
    if sysops.is_kept_for_a_sysop(tx, handle):
        raise Refused(Reason.HANDLE_KEPT)
    if guests.is_their_name(handle):
        raise Refused(Reason.HANDLE_TAKEN)


def sign_up(tx: Transaction, handle: str, password_hash: str, address: str) -> WayIn:
    check_sign_up(tx, handle, address)
    player = players.register(tx, handle, password_hash)
    tx.update(identities, {"player_id": player.id}, addresses=[household_of(address)])
    _note(tx, "sign-up", household_of(address), handle_key(handle))
    return WayIn(players.identity_of_handle(tx, handle).id)


def leave_note(tx: Transaction, handle: str, address: str, text: str) -> None:
    """Leave a note from a caller who cannot log in, marked so that the sysop doubts it."""
    key, source = handle_key(handle)[:KEY_LIMIT], household_of(address)
    if (identity := tx.get(identities, handle=key)) is None:
        raise Refused(Reason.PLAYER_DELETED)
    sent = max(_count(tx, "note", address=source), _count(tx, "note", handle=key))
    known = "a known" if source in identity.addresses else "an unknown"
    letter = f"(Lost password. Not logged in, from {known} address.) {text[:NOTE_LIMIT]}"
    if sent >= _NOTES_PER_DAY or not feedback.leave(tx, identity.player_id, "", letter):
        raise Refused(Reason.TOO_MANY_NOTES)
    _note(tx, "note", source, key)


def _count(tx: Transaction, kind: str, **key: str) -> int:
    query = select(func.count()).select_from(attempts).filter_by(kind=kind, **key)
    count: int = tx.value(
        query.where(attempts.c.at.between(tx.running - WINDOWS[kind] + 1, tx.running + MINUTE))
    )
    return count


def _note(tx: Transaction, kind: str, source: str, key: str) -> int:
    tx.delete(attempts, attempts.c.at < tx.running - max(WINDOWS.values()))
    return tx.insert(attempts, kind=kind, address=source, handle=key, at=tx.running)
