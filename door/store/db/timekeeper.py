"""Writes down the time in the database, and any step that the system clock has made."""

from msgspec.structs import replace
from sqlalchemy import func, select

from door.base.clock import MINUTE
from door.store.db import schema, timekeeping
from door.store.db.timekeeping import JITTER, Clocks, LastIds, Timeline
from door.store.db.transaction import JOBS_WAITING, Transaction


def is_due(last: Clocks | None, now: Clocks) -> bool:
    """Whether to note the time now. Each minute's first write does, and any after a step."""
    if last is None or last.boot != now.boot:
        return True
    passed = now.steady - last.steady
    return now.now // MINUTE != last.now // MINUTE or abs(now.now - last.now - passed) > JITTER


def keep_time(tx: Transaction) -> None:
    before = tx.timeline
    timeline = timekeeping.advanced(before, tx.clocks, lambda: _last_ids(tx))
    if tx.today != timeline.day:
        timeline = replace(timeline, day=tx.today, day_seen_at=tx.now)
    save_timeline(tx, timeline)
    if step := tx.timeline.offset - before.offset:
        tx.update(schema.processes, {}, beat_at=tx.now)  # or the step would pass for a silence
        if abs(step) >= timekeeping.WORTH_NOTING:
            tx.log_lines.append(f"the clock was stepped to {tx.settings.iso_time(tx.now)}")
    if tx.timeline.spells:
        tx.announcements.add(JOBS_WAITING)


def save_timeline(tx: Transaction, timeline: Timeline) -> None:
    tx.timeline = timeline
    tx.set_json_fact(timekeeping.FACT, timeline)


def _last_ids(tx: Transaction) -> LastIds:
    tables = (*schema.DATED, schema.seasons)
    return {each.name: tx.value(select(func.max(each.c.id))) or 0 for each in tables}
