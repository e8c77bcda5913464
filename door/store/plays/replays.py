"""The recordings of plays, and who may see them."""

from datetime import date
from itertools import islice
from typing import Any

from msgspec import Struct
from sqlalchemy import LargeBinary, bindparam, exists, select

from door.base.errors import Refused
from door.base.names import with_board
from door.base.reasons import Reason
from door.descent.game import DESCENT
from door.kit import Progress, Result
from door.store import all_boards
from door.store.board_tags import shown_tag
from door.store.db.schema import plays, recordings, standings
from door.store.db.transaction import Transaction
from door.store.halls import halls
from door.store.halls.folding import stored_result
from door.store.journals.journals import Journal
from door.store.players import players
from door.store.plays import secrecy, shown_names
from door.store.plays.plays import LAST_RESULT

LISTED = 12
_RECENT_PLAYS = 200  # or a veteran whose replays are pruned would have their whole past searched
_WITH_RESULTS = select(plays, LAST_RESULT.label("result"))

_ADD_CHUNK = recordings.insert().from_select(
    ["play_id", "chunk"],
    select(plays.c.id, bindparam("chunk", type_=LargeBinary)).filter_by(id=bindparam("play")),
)


class Replay(Struct, frozen=True, kw_only=True):
    play: int
    game: str
    name: str
    began_at: int
    ended_on: date
    chunks: list[bytes]
    journal: Journal | None = None  # a play on another board has this, and no chunks
    result: Result | None
    lanterns: int | None
    struck: bool
    could_become_a_challenge: bool = False  # until someone else has seen it
    at_table: bool
    opponents: list[tuple[str, Result | None]]  # a result is None while they play on
    names_now: dict[str, str]  # today's name for each name on its screens
    progress: Progress  # the viewer's, which decides the spoilers that they may see
    viewer: int | None = None
    is_own: bool


class Recent(Struct, frozen=True):
    play: int
    game: str
    began_at: int
    result: Result | None
    struck: bool


def add_chunk(tx: Transaction, play: int, chunk: bytes) -> None:
    """Add to a play's recording, unless the play has been given back meanwhile."""
    tx.db.execute(_ADD_CHUNK, {"play": play, "chunk": chunk})


def load(tx: Transaction, play_id: int, viewer: int | None) -> Replay:
    """A replay, even if its player forbids watching. For callers, use `load_as_allowed`."""
    query = select(recordings.c.chunk).filter_by(play_id=play_id).order_by(recordings.c.id)
    if tx.get(plays, id=play_id) is None or not (chunks := list(tx.values(query))):
        raise Refused(Reason.NO_REPLAY)
    play = tx.first(_WITH_RESULTS.where(plays.c.id == play_id))
    _check_may_see(tx, play, viewer)
    has_challenges = play.game in tx.games and tx.games[play.game].challenge is not None
    others = _WITH_RESULTS.where(plays.c.table_id == play.table_id, plays.c.id != play_id)
    return Replay(
        play=play_id,
        game=play.game,
        name=_name(tx, play.player_id, viewer),
        began_at=play.began_at,
        ended_on=tx.settings.day(play.ended_at),
        chunks=chunks,
        result=_result(play),
        lanterns=play.lanterns,
        struck=play.struck,
        could_become_a_challenge=has_challenges and play.day == tx.today and not play.seen,
        at_table=play.table_id is not None,
        opponents=[
            (_name(tx, other.player_id, viewer), _result(other))
            for other in (tx.all(others.order_by(plays.c.id)) if play.table_id else ())
        ],
        names_now=shown_names.names_now(tx, play_id),
        progress={} if viewer is None else players.progress_in(tx, viewer, play.game),
        viewer=viewer,
        is_own=viewer == play.player_id,
    )


def load_as_allowed(tx: Transaction, play_id: int, viewer: int | None) -> Replay:
    """A replay for a caller. If its player forbids watching, it must be one that is in a hall."""
    replay, play = load(tx, play_id, viewer), tx.get(plays, id=play_id)
    if not (replay.is_own or players.get(tx, play.player_id).watchable or _is_in_a_hall(tx, play)):
        raise Refused(Reason.NOT_WATCHABLE)
    return replay


def note_seen(tx: Transaction, play_id: int, viewer: int | None) -> None:
    """Note that a play is about to be shown to someone else, so it can be no challenge."""
    if not secrecy.reveal(tx, play_id, viewer):
        raise Refused(Reason.OPEN_CHALLENGE)


def recent(tx: Transaction, player: int, game: str, viewer: int | None) -> tuple[str, list[Recent]]:
    """Give a player's name, and their finished plays that still have a recording, newest first.

    For the Descent, those are their rooms. Only the player is shown the ones that are still shut.
    """
    if not players.get(tx, player).watchable and viewer != player:
        raise Refused(Reason.NOT_WATCHABLE)
    theirs = [plays.c.player_id == player]
    if game != DESCENT.name:
        theirs.append(plays.c.game == game)
    latest = select(plays.c.id).where(*theirs).order_by(plays.c.id.desc())
    oldest = tx.value(latest.offset(_RECENT_PLAYS - 1).limit(1)) or 0
    query = (
        _WITH_RESULTS.where(*theirs, plays.c.id >= oldest, plays.c.ended_at.is_not(None))
        .where(exists().where(recordings.c.play_id == plays.c.id))
        .order_by(plays.c.id.desc())
    )
    if game == DESCENT.name:
        query = query.where(plays.c.lanterns.is_not(None))
    with tx.db.execute(query) as rows:  # only as many are fetched as it takes to fill the list
        shown = (r for r in rows if viewer == player or not secrecy.hidden_deal(tx, r.id, viewer))
        listed = list(islice(shown, LISTED))
    found = [Recent(row.id, row.game, row.began_at, _result(row), row.struck) for row in listed]
    return _name(tx, player, viewer), found


def _check_may_see(tx: Transaction, play: Any, viewer: int | None) -> None:
    match secrecy.hidden_deal(tx, play.id, viewer):
        case secrecy.ChallengeDeal():
            raise Refused(Reason.OPEN_CHALLENGE)
        case secrecy.DaysDeal(make_up=True):
            raise Refused(Reason.OPEN_MAKE_UP)
        case secrecy.DaysDeal(day=day) if all_boards.earliest_day(tx) <= day < tx.today:
            raise Refused(Reason.OPEN_ELSEWHERE)
        case secrecy.DaysDeal(name):
            has_daily = name in tx.games and tx.games[name].daily
            raise Refused(Reason.OPEN_ROOM if play.mode and not has_daily else Reason.OPEN_DAILY)
    if play.ended_at is None:
        raise Refused(Reason.STILL_PLAYING)


def _name(tx: Transaction, player: int, viewer: int | None) -> str:
    found = players.get(tx, player)
    return found.full_name if viewer is None else with_board(found.name, shown_tag(tx, found.board))


def _result(play: Any) -> Result | None:
    return None if play.ended_at is None else stored_result(play.result or {})


def _is_in_a_hall(tx: Transaction, play: Any) -> bool:
    if (game := tx.games.get(play.game)) is None:
        return False
    by_key = {hall.key: hall for hall in game.every_hall()}
    places = select(standings.c.hall, standings.c.period).filter_by(
        player_id=play.player_id, game=play.game, play_id=play.id
    )
    return any(
        entry.play == play.id
        for key, period in tx.all(places)
        if key in by_key
        for entry in halls.top(tx, game, by_key[key], period)
    )
