"""Once a wrong clock is put right, gives what was stored meanwhile its true date."""

from datetime import date
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Table, select

from door.base.clock import DAY
from door.descent.game import DESCENT
from door.store.db import batches, schema
from door.store.db.schema import feed, plays, rates, results
from door.store.db.timekeeper import save_timeline
from door.store.db.timekeeping import WrongSpell
from door.store.db.transaction import HALLS_CHANGED, JOBS_WAITING, Transaction
from door.store.halls import champions, folding, rebuilding, seasons
from door.store.plays import allotments
from door.store.plays.allotments import DAILY_NUMBER, GRANTED_DAY

EXTRA_DAY = -1  # the `slot_day` of a play for which its true day had no slot left
_ROWS = 10  # in one batch, since each takes several statements


def redate_some(tx: Transaction) -> bool:
    """Redate one batch of rows. Says whether any are left."""
    if not tx.timeline.spells:
        return False
    spell, *later = tx.timeline.spells
    after = dict(spell.after)
    if "seasons" in spell.until:
        _undo_the_calendar(tx, spell)
    room = _ROWS
    for table in schema.DATED:
        made = table.c.id.between(after.get(table.name, 0) + 1, spell.until.get(table.name, 0))
        for row in tx.all(select(table).where(made).order_by(table.c.id).limit(room)):
            _redate(tx, table, row, spell.error)
            after[table.name], room = row.id, room - 1
    if not room:
        until = {name: last for name, last in spell.until.items() if name != "seasons"}
        later.insert(0, replace(spell, after=after, until=until))
    save_timeline(tx, replace(tx.timeline, spells=later))
    tx.announcements.update((HALLS_CHANGED, JOBS_WAITING))
    return bool(later)


def _undo_the_calendar(tx: Transaction, spell: WrongSpell) -> None:
    """Forget the seasons that the wrong date opened, and the champions that it announced."""
    then, table = tx.as_at(min(tx.now, spell.began_at)), schema.seasons
    opened = table.c.id.between(spell.after.get("seasons", 0) + 1, spell.until["seasons"])
    tx.delete(table, opened, (table.c.first_day > tx.today) | (table.c.end_day <= then.today))
    endless = table.update().where(opened, table.c.end_day.is_(None))
    tx.db.execute(endless.values(first_day=then.today))
    tx.delete(feed, feed.c.id > spell.after.get("feed", 0), feed.c.topic.startswith("champion "))
    champions.forget_early(then)
    tx.set_fact("crowned until", str(seasons.current(then).first_day))
    tx.delete(rates, rates.c.from_day > tx.today)
    for stamp in (schema.players.c.last_call_at, schema.notices.c.at):
        batches.update_some(tx, stamp.table, stamp > tx.now, **{stamp.name: tx.now})


def _redate(tx: Transaction, table: Table, row: Any, error: int) -> None:
    def true(at: int) -> int:
        return min(tx.now, at - error)

    if table is schema.players:
        day = min(tx.today, row.first_day - round(error / DAY))
        tx.update(table, {"id": row.id}, first_day=day)
        return
    then = tx.as_at(true(row.began_at if table is plays else row.at))
    values: dict[str, Any] = {"day": then.today} if "day" in table.c else {}
    if table is plays:
        values |= {"began_at": then.now, "ended_at": row.ended_at and true(row.ended_at)}
        values |= _true_slot(tx, row, then.today)
        if row.season_id != folding.NO_SEASON:
            values["season_id"] = seasons.turn(then).id
    else:
        values["at"] = then.now
    if table is results:
        play = tx.get(plays, id=row.play_id)
        day = play.slot_day if play.slot_number == DAILY_NUMBER else then.today
        document = row.document | {"day": date.fromordinal(day).isoformat()}
        values |= {"season_id": seasons.turn(then).id, "document": document}
        rebuilding.rebuild_later(tx, play.game, play.player_id)
        if folding.counts_in_the_descent(play):
            rebuilding.rebuild_later(tx, DESCENT.name, play.player_id)
    tx.update(table, {"id": row.id}, **values)


def _true_slot(tx: Transaction, play: Any, day: int) -> dict[str, Any]:
    """The slot that a play takes on its true day. It never uses up one of today's."""
    if day == play.day or play.slot_day <= GRANTED_DAY:
        return {}
    of_day = {"player_id": play.player_id, "game": play.game, "slot_day": day}
    taken = set(tx.values(select(plays.c.slot_number).filter_by(**of_day)))
    if play.slot_number <= DAILY_NUMBER:
        stands = play.slot_number == DAILY_NUMBER and day < tx.today and DAILY_NUMBER not in taken
        return {"slot_day": day, "slot_number": DAILY_NUMBER if stands else -play.id}
    number = max([DAILY_NUMBER, *taken]) + 1
    rate = allotments.rates_on(tx, play.game, [day]).get(day, allotments.NO_LIMIT)
    if play.allotted and day < tx.today and allotments.is_allotted(number, rate):
        return {"slot_day": day, "slot_number": number}
    return {"slot_day": EXTRA_DAY, "slot_number": play.id, "allotted": False}
