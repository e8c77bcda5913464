"""Ends a game that no line holds, as the table in `door.base.endings` says."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import and_, bindparam, or_, select

from door import kit
from door.base import endings
from door.base.clock import MINUTE
from door.base.endings import Cause, Fate, Kind
from door.base.errors import Refused
from door.kit.checks import GameMistake
from door.store.db import schema
from door.store.db.transaction import Transaction
from door.store.halls import folding
from door.store.journals import journals
from door.store.journals.entries import CannotRebuild, read_heading
from door.store.journals.journals import ENDING, WAITING, Journal
from door.store.players import news, players
from door.store.plays import game_requests, plays, tables
from door.store.plays.game_requests import Choice, PlayContext, Saves

_REQUESTS: dict[str, type[Any]] = {kind.__name__: kind for kind in game_requests.STORED}
_AT_ONCE = 20
_rows = schema.journals
_LET_GO = select(_rows.c.id).where(_rows.c.state.in_((WAITING, ENDING))).order_by(_rows.c.at)
_UNSCORED = _LET_GO.where(_rows.c.last_requests.is_(None)).limit(_AT_ONCE)
_OVERDUE = _LET_GO.where(
    or_(
        _rows.c.state == ENDING,
        and_(
            _rows.c.at <= bindparam("since"),
            or_(_rows.c.last_day.is_(None), _rows.c.last_day < bindparam("today")),
        ),
    )
)
_READY_TO_END = _OVERDUE.where(_rows.c.last_requests.is_not(None)).limit(_AT_ONCE)
_READY_OF_PLAYER = _READY_TO_END.where(_rows.c.player_id == bindparam("player"))
_THIS_IF_OVERDUE = _OVERDUE.where(_rows.c.id == bindparam("journal"))


class LastRequests(Struct, frozen=True):
    """What a game asked for on hearing `Left`. They are granted only if nobody comes back."""

    at: int = 0  # by the game's own clock
    table_version: int = 0
    requests: list[tuple[str, Any]] = []

    @classmethod
    def of(cls, at: int, table_version: int, requests: Sequence[kit.Request]) -> "LastRequests":
        stored = [_storable(each) for each in requests if isinstance(each, game_requests.STORED)]
        return cls(at, table_version, [(type(each).__name__, each) for each in stored])


class Ended(Struct, frozen=True):
    """What was done with a play that its player did not finish."""

    title: str  # its game's title
    result: kit.Result | None  # None if it was given back
    lanterns: int | None = None

    @property
    def sentence(self) -> str:
        lead = f"Your unfinished game of {self.title}"
        if self.result is None:
            return f"{lead} was given back, as that was not your doing."
        figures = self.result.figures
        score = figures.get("score", next(iter(figures.values()), None))
        said = f"{lead} ended with no score" if score is None else f"{lead} scored {score:,}"
        if self.lanterns == 1:
            said += ", and lit a lantern"
        elif self.lanterns:
            said += f", and lit {self.lanterns} lanterns"
        return f"{said}."


def unscored(tx: Transaction) -> list[str]:
    """List some of the games that were cut off before they could hear `Left`, the oldest first."""
    return list(tx.values(_UNSCORED))


def to_score(tx: Transaction, journal: str) -> Journal | None:
    """Load a journal, or give None if it no longer has to be scored."""
    if tx.value(_UNSCORED.where(_rows.c.id == journal)) is None:
        return None
    return journals.load(tx, journal)


def keep_last_requests(
    tx: Transaction, journal: str, last: LastRequests, length: int | None = None
) -> None:
    """Store what a cut-off game asked for on hearing `Left`.

    With a `length`, nothing is stored if the journal has since grown beyond it.
    """
    row = tx.get(_rows, id=journal)
    if row is None or row.state not in (WAITING, ENDING) or row.last_requests is not None:
        return
    if length not in (None, row.length):
        return
    if not is_offered(tx, row):  # its player may go on elsewhere, so nothing is held back
        _grant(tx, row, last)
        last = LastRequests(last.at)
    tx.update(_rows, {"id": journal}, last_requests=msgspec.json.encode(last))


def end(tx: Transaction, journal: str, cause: Cause | None = None) -> Ended | None:
    """End a game that no line holds. Gives what became of its open play, if it had one.

    A `cause` takes the place of the one that cut it off.
    """
    row = tx.get(_rows, id=journal)
    if row is None or row.state not in (WAITING, ENDING):
        return None
    if cause:
        tx.update(_rows, {"id": journal}, cause=cause.value)
        row = tx.get(_rows, id=journal)
    play = journals.open_play(tx, journal)
    if row.last_requests is not None:
        _grant(tx, row, msgspec.json.decode(row.last_requests, type=LastRequests))
    elif play and cause is Cause.CHANGED:  # nothing can tell any more how it stood
        plays.give_back(tx, play)
    if play:
        plays.end(tx, play, Cause(row.cause))
    journals.close(tx, journal)
    return _ended(tx, row.game, play) if play else None


def end_with_notice(tx: Transaction, journal: str, cause: Cause | None = None) -> None:
    """End the game, and leave its player a notice for their next call."""
    row = tx.get(_rows, id=journal)
    if ended := end(tx, journal, cause):
        news.notify(tx, row.player_id, f"unfinished {row.game}", ended.sentence)


def end_overdue(tx: Transaction, player: int | None = None) -> None:
    """End the games whose time is up. An unscored one waits until its last requests are known."""
    query = _READY_TO_END if player is None else _READY_OF_PLAYER
    for journal in tx.values(query, player=player, **_deadline(tx)):
        end_with_notice(tx, journal)


def is_overdue(tx: Transaction, row: Any) -> bool:
    return tx.value(_THIS_IF_OVERDUE, journal=row.id, **_deadline(tx)) is not None


def is_offered(tx: Transaction, row: Any) -> bool:
    """Whether the journal's player has something to come back to."""
    if row.table_id is None:
        return bool(row.offered or journals.open_play(tx, row.id))
    table = tables.load(tx, row.table_id)
    if table is None or (seat := table.seat_of(row.player_id)) is None:
        return False
    return not (table.status.over or seat in table.status.gone)


def kind_of(tx: Transaction, row: Any) -> Kind:
    if row.table_id is not None:
        return Kind.TABLE
    play = journals.open_play(tx, row.id)
    return plays.kind_of(tx, play) if play else Kind.ORDINARY


def context_of(tx: Transaction, row: Any) -> PlayContext:
    """Work out where the journal's player stands in its game."""
    heading, play = read_heading(row.heading), journals.open_play(tx, row.id)
    progress = deepcopy(players.progress_in(tx, row.player_id, row.game))
    context = PlayContext(
        game=tx.games[row.game],
        node=row.node_id,
        process=row.process_id,
        level=heading.level,
        choice=msgspec.json.decode(heading.choice, type=Choice),
        daily_of=heading.daily_of,
        play=play,
        latest=play,
        # Other games of the same kind may be played while a room waits all day.
        saves=Saves(progress, shared=row.last_day is not None),
    )
    if row.table_id is None:
        return context
    return game_requests.at_table(tx, context, row.player_id, row.table_id)


def _deadline(tx: Transaction) -> dict[str, int]:
    return {"since": tx.running - tx.settings.board.resume_minutes * MINUTE, "today": tx.today}


def _storable(request: kit.Request) -> kit.Request:
    if isinstance(request, kit.Record):
        return replace(request, result=folding.stored_result(folding.as_stored(request.result)))
    return request


def _grant(tx: Transaction, row: Any, last: LastRequests) -> None:
    """Grant a game's last requests, as far as its fate allows. Progress is always saved."""
    if row.game not in tx.games:
        return
    fate: Fate = endings.fate_of(Cause(row.cause), kind_of(tx, row))
    # A game's mistake here must not stop every other overdue game from ending.
    with suppress(Refused, CannotRebuild, GameMistake, msgspec.DecodeError):
        context = context_of(tx, row)
        asked = [msgspec.convert(fields, _REQUESTS[kind]) for kind, fields in last.requests]
        requests = [each for each in asked if fate.counts or isinstance(each, kit.Save)]
        if context.table:
            context = replace(context, table=replace(context.table, version=last.table_version))
        if requests:
            granted, _ = game_requests.grant(tx, context, row.player_id, requests)
            if granted.play and granted.play != context.play and granted.table is None:
                plays.end(tx, granted.play, Cause.QUIT)


def _ended(tx: Transaction, name: str, play: int) -> Ended:
    title = tx.games[name].title if name in tx.games else name
    query = select(plays.LAST_RESULT.label("result"), schema.plays.c.lanterns)
    if (row := tx.first(query.where(schema.plays.c.id == play))) is None:
        return Ended(title, None)
    return Ended(title, folding.stored_result(row.result or {}), row.lanterns)
