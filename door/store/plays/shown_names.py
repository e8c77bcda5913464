"""The names that each play showed, so that a replay can hide one that has since been given up."""

from collections.abc import Mapping

from sqlalchemy import bindparam, select

from door.base.former_names import FormerNames
from door.base.names import with_board
from door.store.db.schema import players, plays, seats, shown_names, standings
from door.store.db.transaction import Transaction

DELETED_NAME = "A former player"

_SHOWN = (
    select(shown_names.c.name, players.c.name, players.c.board)
    .outerjoin_from(shown_names, players)
    .where(shown_names.c.play_id == bindparam("play"))
)
_HELD = select(seats.c.seat, seats.c.player_id).filter_by(table_id=bindparam("table"))


def note(tx: Transaction, play_id: int, own: str | None, seated: Mapping[str, int]) -> None:
    """Store the names on a play's screens: its player's `own`, and those `seated` at its table.

    `seated` gives the seat of each name.
    """
    if (play := tx.get(plays, id=play_id)) is None:  # it may have been given back
        return
    holders = dict(tx.all(_HELD, table=play.table_id)) if seated else {}
    if own:
        _add(tx, play_id, own, play.player_id)
    for name, seat in seated.items():
        _add(tx, play_id, name, holders.get(seat))


def disown_labels(tx: Transaction, player: int) -> None:
    """Take the names that a player typed for the halls as former names of theirs."""
    known = select(shown_names).filter_by(play_id=standings.c.play_id, name=standings.c.label)
    labels = (
        select(standings.c.play_id, standings.c.label, standings.c.player_id)
        .join_from(standings, plays, plays.c.id == standings.c.play_id)
        .where(standings.c.player_id == player, standings.c.label != "", ~known.exists())
        .distinct()
    )
    tx.db.execute(shown_names.insert().from_select(["play_id", "name", "player_id"], labels))


def names_now(tx: Transaction, play: int) -> dict[str, str]:
    """For each name shown, with its board and without, what its player is called today."""
    bare, tagged = dict[str, str](), dict[str, str]()
    for shown, name, board in tx.all(_SHOWN, play=play):
        name = name or DELETED_NAME
        before_tag = shown.rpartition(" (")[0] if shown.endswith(")") and shown != name else ""
        if before_tag:
            tagged[shown] = with_board(name, board or "")
        short = before_tag or shown
        if bare.get(short, short) == short:  # of two who shared a name, one may have given it up
            bare[short] = name
    return bare | tagged


def label_now(tx: Transaction, play: int, label: str) -> str:
    """A play's label as it may be shown today, or "" if it holds a former name."""
    if not label:
        return ""
    names = names_now(tx, play)
    former = [old.casefold() for old, new in names.items() if old != new]
    is_inside = any(old in label.casefold() for old in former) and label not in names.values()
    return "" if is_inside or any(FormerNames(names).find(label)) else label


def _add(tx: Transaction, play: int, name: str, player: int | None) -> None:
    if tx.get(shown_names, play_id=play, name=name) is None:
        tx.insert(shown_names, play_id=play, name=name, player_id=player)
