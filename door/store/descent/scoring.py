"""Turns a result into lanterns, depth and awards, in the write that records it."""

from typing import Any

from msgspec.structs import replace

from door.catalog import with_descent
from door.descent import awards as named
from door.descent import rules
from door.descent.awards import Award
from door.descent.game import DESCENT
from door.kit import Deal, Game
from door.store.db.schema import plays
from door.store.db.transaction import Transaction
from door.store.descent import awards, climbs, rooms, tries
from door.store.descent.rooms import RoomKey
from door.store.halls import folding, seasons, standings
from door.store.halls.folding import Scored
from door.store.players import news
from door.store.plays.allotments import DAILY_NUMBER
from door.store.plays.modes import MAKE_UP, ROOM


def enter(tx: Transaction, game: Game, scored: Scored) -> None:
    """Give the badges, streak and lanterns that a result of any game earns."""
    play = scored.play
    earned = [named.badge_of(game, each) for each in game.badges if each.earned(scored.result)]
    if not play.too_fast:
        awards.give(tx, play.player_id, earned, play.id)
    if folding.is_plain_daily(play) and DESCENT.name in with_descent(tx.games):
        standings.enter(tx, DESCENT, scored)
    if play.mode not in (ROOM, MAKE_UP) or play.slot_number != DAILY_NUMBER:
        return
    if deal := rooms.load(tx, RoomKey(play.slot_day, play.mode == MAKE_UP, game.name)):
        _award_lanterns(tx, game, deal, scored)


def _award_lanterns(tx: Transaction, game: Game, deal: Deal, scored: Scored) -> None:
    if game.room is None:
        return
    play = tx.get(plays, id=scored.play.id)
    lit = 0 if play.too_fast else game.room.lanterns(deal.setup, scored.result)
    lanterns = max(play.lanterns or 0, lit)
    tx.update(plays, {"id": play.id}, lanterns=lanterns, season_id=_season_of(tx, play))
    standings.enter(tx, DESCENT, folding.as_depth(replace(scored, play=tx.get(plays, id=play.id))))
    if play.mode == ROOM:
        climbs.move_rivals(tx, play.player_id, play.slot_day)
    if lanterns:
        earned = _earned(tx, play.player_id, play.slot_day)
        for award in awards.give(tx, play.player_id, earned, play.id):
            text = f"earned the {award.kind} {award.title} in {DESCENT.title}"
            news.post(tx, play.player_id, text, play.id, topic="award")


def _season_of(tx: Transaction, play: Any) -> int:
    """A day made up after its season has ended counts in neither that race nor the next."""
    season = seasons.get(tx, play.season_id)
    if season is None or (play.mode == MAKE_UP and play.slot_day < season.first_day):
        return folding.NO_SEASON
    return season.id


def _earned(tx: Transaction, player: int, day: int) -> list[Award]:
    climb = climbs.climb_of(tx, player)
    earned = [named.title_for(rival) for rival in climb.race.beaten(climb.feet, tx.today)]
    if climb.feet >= rules.BOTTOM:
        earned.append(named.BOTTOM)
    if tries.day_of(tx, player, day).feet == rules.PERFECT_DAY:
        earned.append(named.PERFECT)
    if climb.streak.days >= named.STREAK_DAYS:
        earned.append(named.REGULAR)
    return earned
