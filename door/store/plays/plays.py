"""A play from its slot to its result."""

from datetime import date
from typing import Any

from msgspec.structs import replace
from sqlalchemy import select

from door.base import endings
from door.base.endings import Cause, Fate, Kind
from door.base.errors import Refused
from door.base.names import clean_name, clean_text, with_board
from door.base.reasons import Reason
from door.descent.game import DESCENT
from door.kit import Game, Result
from door.store.db.schema import feed, players, plays, results
from door.store.db.transaction import Transaction
from door.store.descent import awards, climbs, scoring, tries
from door.store.halls import champions, folding, rebuilding, seasons, standings
from door.store.players import guests
from door.store.plays import allotments, daily, modes
from door.store.plays.allotments import DAILY_NUMBER, Slot
from door.store.rivals import challenges, takes

UNFINISHED = Result(outcome="unfinished")
_CORRECTION = "corrected by the sysop"
LAST_RESULT = (  # a column for a query of plays
    select(results.c.document)
    .where(results.c.play_id == plays.c.id)
    .where(results.c.document["outcome"].as_string().is_distinct_from(_CORRECTION))
    .order_by(results.c.id.desc())
    .limit(1)
    .scalar_subquery()
)


def begin(
    tx: Transaction,
    player: int,
    game: Game,
    level: int | None = None,
    process: int | None = None,
    daily_of: int | None = None,
    mode: str = "",
    challenge: int | None = None,
) -> int:
    """Spend a slot on a new play, and give its id.

    `process` is None at a table. `daily_of` is the day of a daily or a room.
    """
    if mode or daily_of or challenge:
        guests.check_not_guest(tx, player)
    season = seasons.turn(tx)
    slot: Slot | None
    if challenge is not None:
        takes.check_may_take(tx, player, game, challenge)
        slot = Slot(takes.SLOT_DAY, takes.next_slot_number(tx, player, game), allotted=False)
    elif daily_of is None:
        allotments.note_rates(tx)
        slot = allotments.allotment(tx, player, game, level).next
        if slot is None:
            raise Refused(Reason.NO_GAMES_LEFT)
    elif mode:
        tries.check_may_take(tx, player, game, daily_of, mode)
        slot = Slot(daily_of, DAILY_NUMBER, allotted=False)
    elif daily_of != tx.today:
        raise Refused(Reason.NEW_DAILY)
    elif daily.tried(tx, player, game):
        raise Refused(Reason.DAILY_TRIED)
    else:
        slot = Slot(tx.today, DAILY_NUMBER, allotted=False)
    play = tx.insert(
        plays,
        player_id=player,
        game=game.name,
        slot_day=slot.day,
        slot_number=slot.number,
        allotted=slot.allotted,
        season_id=season.id,
        day=tx.today,
        began_at=tx.now,
        process_id=process,
        mode=modes.GUEST if guests.is_guest(tx, player) else mode,
        challenge_id=challenge,
    )
    if challenge is not None:
        takes.begin(tx, player, challenge, play)
    return play


def record(tx: Transaction, play_id: int, result: Result, final: bool = True) -> bool:
    """Enter a result in the halls. False means that the play was no longer open."""
    play = tx.get(plays, id=play_id)
    if play is None or play.ended_at is not None:
        return False
    # A game begun before midnight counts for its own season. A table may run for weeks.
    season = play.season_id if play.process_id else seasons.turn(tx).id
    day = play.slot_day if play.slot_number == DAILY_NUMBER else tx.today
    result = replace(
        result,
        label=clean_name(result.label),
        outcome=clean_text(result.outcome),
        day=date.fromordinal(day).isoformat(),
    )
    _enter(tx, play, season, result)
    champions.count_late_result(tx, play, season)
    if final:
        tx.update(plays, {"id": play_id}, ended_at=tx.now, process_id=None)
        if play.mode == modes.CHALLENGE:
            takes.settle(tx, play, result)
        figures = "".join(f" {name}={value}" for name, value in result.figures.items())
        _log(tx, play, (result.outcome or "ended") + figures)
    return True


def correct(tx: Transaction, result_id: int, correction: Result) -> None:
    """Enter one more result beside this one, in its season, even if the play has ended."""
    if (earlier := tx.get(results, id=result_id)) is not None:
        correction = replace(correction, outcome=_CORRECTION, day=earlier.document.get("day", ""))
        _enter(tx, tx.get(plays, id=earlier.play_id), earlier.season_id, correction)


def _enter(tx: Transaction, play: Any, season: int, result: Result) -> None:
    champions.name_if_over(tx, season)
    document = folding.as_stored(result)
    result_id = tx.insert(results, play_id=play.id, season_id=season, at=tx.now, document=document)
    if play.game in tx.games and not play.struck and play.mode != modes.GUEST:
        scored = folding.Scored(result_id, tx.now, season, result, play)
        standings.enter(tx, tx.games[play.game], scored)
        scoring.enter(tx, tx.games[play.game], scored)


def kind_of(tx: Transaction, play_id: int) -> Kind:
    """Which column of `endings.RULES` applies to a play that is not at a table."""
    has_scored = tx.get(results, play_id=play_id) is not None
    is_one_try = has_scored or modes.is_one_try(tx.get(plays, id=play_id))
    return Kind.ONE_TRY if is_one_try else Kind.ORDINARY


def end(tx: Transaction, play_id: int, cause: Cause) -> None:
    """Close a play that its game has left open."""
    play = tx.get(plays, id=play_id)
    if play is None or play.ended_at is not None:
        return
    if endings.fate_of(cause, kind_of(tx, play_id)) is Fate.GIVEN_BACK:
        give_back(tx, play_id)
    else:
        record(tx, play_id, UNFINISHED)


def give_back(tx: Transaction, play_id: int) -> None:
    """Free an open play's slot. One that has a result keeps it, and stays charged."""
    if tx.get(results, play_id=play_id):
        record(tx, play_id, UNFINISHED)
    else:
        _log(tx, tx.get(plays, id=play_id), "given back")
        tx.delete(plays, id=play_id)


def end_all_in(tx: Transaction, process: int, cause: Cause) -> None:
    for play in tx.values(select(plays.c.id).where(plays.c.process_id == process)):
        end(tx, play, cause)


def strike(tx: Transaction, play_id: int) -> None:
    """Take a play out of the halls. Its slot stays spent."""
    if (play := tx.get(plays, id=play_id)) is None:
        raise Refused(f"there is no play {play_id}; `trapdoor players show` lists a player's")
    tx.update(plays, {"id": play_id}, struck=True)
    tx.delete(feed, play_id=play_id)
    awards.take_back(tx, play_id)
    challenges.withdraw(tx, play_id=play_id)
    champions.vacate_for_play(tx, play_id)
    if folding.counts_in_the_descent(play):
        rebuilding.rebuild_soon(tx, DESCENT, play.player_id)
    if play.mode == modes.ROOM:
        climbs.recount_day(tx, play.player_id, play.slot_day)
    if play.game in tx.games:
        rebuilding.rebuild_soon(tx, tx.games[play.game], play.player_id)
    champions.fill_vacancies(tx)


def _log(tx: Transaction, play: Any, what: str) -> None:
    player = tx.get(players, id=play.player_id)
    tx.log_lines.append(
        f"play {play.id}: {with_board(player.name, player.board)}, {play.game}, {what}"
    )
