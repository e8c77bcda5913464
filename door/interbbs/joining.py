"""What the sysop does to the board's membership, and to other boards'."""

import secrets
import time

from msgspec.structs import replace

from door.base.errors import Refused
from door.base.names import HOME_BOARD, NAME_LIMIT, clean_name, is_tag
from door.base.progress import Progress, unwatched
from door.interbbs import syncing
from door.interbbs.core import items
from door.interbbs.core.league import Invitation, League
from door.interbbs.store import boards, faults, logs, membership, pruning, telling
from door.interbbs.store.membership import Membership
from door.settings.reading import is_site
from door.store.db import interbbs_schema as tables
from door.store.db.sessions import REST_SECONDS, Store
from door.store.db.transaction import Transaction


def create(tx: Transaction, name: str, tag: str) -> int:
    """Found a league. Gives the first day whose rooms are the league's."""
    if not name.strip() or clean_name(name) != " ".join(name.split()):
        raise Refused(f"a league's name is 1 to {NAME_LIMIT} characters, with no | or @")
    key = membership.new_private_key()
    games = tuple(game.name for game in tx.games.values() if game.room)
    league = League(clean_name(name), secrets.token_bytes(32), b"", games)
    public = membership.keys_for(league, key).public
    league = replace(league, founder=public)
    return membership.begin(tx, Membership(league, key, public, _as_tag(tag), tx.now))


def join(tx: Transaction, invitation: Invitation, tag: str) -> int:
    """Join a league. Gives the first day whose rooms are the league's."""
    league, tag = invitation.league, _as_tag(tag)
    if league.name != clean_name(league.name):
        raise Refused("that invitation has a name that cannot be shown; ask for another")
    if tag == invitation.tag.upper():
        raise Refused(f"{tag} is the tag of the board that invited you; choose another")
    if missing := [name for name in league.games if name not in tx.games]:
        raise Refused(f"{league.name} plays {', '.join(missing)}, which this board lacks")
    key = membership.new_private_key()
    public, address = membership.keys_for(league, key).public, _as_address(invitation.address)
    return membership.begin(tx, Membership(league, key, public, tag, tx.now, address))


def invitation(tx: Transaction, address: str | None) -> Invitation:
    """Make an invitation that names a meeting point, if one is known.

    That is the last `address` that the sysop gave, or else this board's web site, or else the
    meeting point that this board calls.
    """
    if address is not None:
        membership.change(tx, invites_to=_as_address(address))
    us, web = membership.get(tx), tx.settings.web
    known = (us.invites_to, web.public_url if web.enabled else "", *syncing.meeting_points(tx))
    return Invitation(us.league, us.tag, next(filter(None, known), ""))


def change_tag(tx: Transaction, tag: str) -> str:
    tag, our_key = _as_tag(tag), membership.get(tx).public_key
    for board in boards.every(tx):
        if board.key != our_key and board.state == boards.MEMBER and board.tag == tag:
            raise Refused(f"{board.name} has the tag {tag}; choose another")
    membership.change(tx, tag=tag)
    return tag


def block(store: Store, tag: str) -> str:
    """Shut another board out of this one alone. Gives its tag as it is shown."""
    with syncing.turn(store):
        board = store.read(boards.find_other, tag)
        if board.state != boards.MEMBER:
            raise Refused(f"{board.shown_tag} is no member: it is marked as {board.state}")
        store.write(boards.set_state, board.id, boards.BLOCKED)
        syncing.tidy(store)
    return str(board.shown_tag)


def unblock(store: Store, tag: str) -> str:
    """Let a blocked board in again. Gives its tag as it is shown."""
    with syncing.turn(store):
        board = store.read(boards.find_other, tag)
        syncing.tidy(store)
        store.write(boards.unblock, board)
    return str(board.shown_tag)


def put_out(tx: Transaction, tag: str) -> str:
    """Shut a board out of the whole league. Gives its tag as it is shown."""
    if not membership.get(tx).is_founder:
        raise Refused("only the founder can put a board out; you can `block` it here")
    board = boards.find_other(tx, tag)
    logs.append(tx, [items.PutOut(board.key)])
    return str(board.shown_tag)


def leave(store: Store, progress: Progress = unwatched) -> list[str]:
    """Say goodbye to the league, and then forget it. Gives whatever went wrong in saying it."""
    with syncing.turn(store):
        store.write(_say_goodbye)
        syncing.send(store, in_any_case=True)
        went_wrong = store.write(faults.report)
        _forget(store, progress)
        store.write(membership.end)
    return went_wrong


def _forget(store: Store, progress: Progress) -> None:
    """Delete the league's rows. Progress counts the players, who are nearly all of the work."""
    at_first = max(1, store.read(pruning.players_to_forget))
    while store.write(pruning.forget_some):
        progress(1 - store.read(pruning.players_to_forget) / at_first)
        time.sleep(REST_SECONDS)


def _say_goodbye(tx: Transaction) -> None:
    tx.delete(tables.faults)
    logs.append(tx, [telling.description(tx, has_left=True)])


def _as_tag(typed: str) -> str:
    if not is_tag(tag := typed.strip().upper()):
        raise Refused("a tag is 1 to 8 letters, digits, - or _")
    if tag == HOME_BOARD:
        raise Refused(f"every board knows its own callers as {HOME_BOARD}; choose another tag")
    return tag


def _as_address(address: str) -> str:
    if address and not is_site(address):
        raise Refused('an address is a whole one, as in "http://example.org:8023"')
    return address
