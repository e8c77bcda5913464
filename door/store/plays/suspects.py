"""Plays that are worth the sysop's look. Being listed costs a player nothing."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from sqlalchemy import exists, select

from door.base.addresses import household_of
from door.base.clock import MINUTE
from door.base.names import with_board
from door.store.db.schema import journal_plays, journals, players, plays, recordings
from door.store.db.transaction import Transaction
from door.store.halls import folding
from door.store.journals import pace
from door.store.plays import modes
from door.store.plays.plays import LAST_RESULT

_PLAYS = (
    select(
        plays,
        players.c.name,
        players.c.board,
        journals.c.address,
        LAST_RESULT.label("document"),
        exists().where(recordings.c.play_id == plays.c.id).label("recorded"),
    )
    .join_from(plays, players)
    .join(journal_plays, journal_plays.c.play_id == plays.c.id)
    .join(journals, journals.c.id == journal_plays.c.journal_id)
    .where(journals.c.table_id.is_(None))
)


class Suspect(Struct, frozen=True):
    play: int
    player: str
    game: str
    began_at: int
    reasons: list[str]
    recorded: bool


def since(tx: Transaction, days: int) -> list[Suspect]:
    """List the suspect plays of the last few `days`, the newest first, less any that are struck."""
    rows = tx.all(_PLAYS.where(plays.c.day > tx.today - days - 1))
    tries: defaultdict[tuple[object, ...], list[Any]] = defaultdict(list)
    found = []
    for row in sorted(rows, key=lambda row: row.id):
        earlier = []
        if modes.is_a_days_deal(row) and row.address:
            deal = (row.game, row.slot_day, row.mode == modes.MAKE_UP)
            tried = tries[*deal, household_of(row.address)]
            earlier = [each for each in tried if each.player_id != row.player_id]
            tried.append(row)
        listed = row.day > tx.today - days and not row.struck
        if listed and (reasons := [*_reasons(tx, row, earlier)]):
            name = with_board(row.name, row.board)
            found.append(Suspect(row.id, name, row.game, row.began_at, reasons, row.recorded))
    return found[::-1]


def _reasons(tx: Transaction, row: Any, earlier: list[Any]) -> Iterator[str]:
    game = tx.games.get(row.game)
    gained = bool(row.lanterns or (row.document or {}).get("won"))
    if row.too_fast or (gained and game and folding.is_pace_checked(game, row)):
        judged = pace.of_play(tx, row.id)
        keys = f"{judged.inputs} keys in {judged.took / 1000:.1f} s"
        if row.too_fast and not judged.checked:
            yield "Too long to check. It is out of the timed halls and won no lanterns."
        elif row.too_fast:
            yield f"Too fast for hands: {keys}. It is out of the timed halls and won no lanterns."
        elif judged.mostly_one_burst:
            yield f"Most of its {keys} came within one second, as after lag or a paste."
    if earlier and gained:
        other = earlier[-1]
        minutes = max(0, row.began_at - other.began_at) // MINUTE
        gap = f"{minutes} min" if minutes < 120 else f"{minutes // 60} hours"
        yield (
            f"{with_board(other.name, other.board)} began the same deal {gap} before"
            f" (play {other.id}), from the same address, {row.address}."
        )
