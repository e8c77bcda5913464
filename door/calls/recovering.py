"""Rebuilds a cut-off game from its journal, to resume it or to score it as it stood."""

import asyncio
import logging

from door import kit
from door.base.endings import Cause
from door.base.errors import Refused
from door.calls.host import Host
from door.kit.checks import GameMistake
from door.replays.rebuilding import Rebuilding
from door.store.journals import ending
from door.store.journals.ending import Ended, LastRequests
from door.store.journals.entries import CannotRebuild, GameChanged
from door.store.journals.journals import Journal

log = logging.getLogger(__name__)

_STEPS_AT_ONCE = 32  # so that a long game cannot hold up other callers


async def rebuild(host: Host, journal: Journal) -> Rebuilding:
    if (game := host.games.get(journal.heading.game)) is None:
        raise GameChanged("it is no longer installed")
    try:
        content = await host.content(game)
    except Refused:
        raise GameChanged("it is out of order") from None
    rebuilding = Rebuilding(game, content, host.content_digest(game), journal)
    for count, _ in enumerate(rebuilding.steps(), 1):
        if count % _STEPS_AT_ONCE == 0:
            await asyncio.sleep(0)
    return rebuilding


async def score(host: Host, journal_id: str) -> Cause | None:
    """Send `Left` to a game that never heard it, and keep what it asks for.

    Gives `Cause.CHANGED` if the game is no longer the one that was played.
    """
    length = None
    try:
        if (journal := await host.database.read(ending.to_score, journal_id)) is None:
            return None
        length = len(journal.lines)
        rebuilt = await rebuild(host, journal)
        requests = () if rebuilt.over else rebuilt.guarded.handle(kit.Left(rebuilt.at))
        last = LastRequests.of(rebuilt.at, rebuilt.table_version, requests)
    except (CannotRebuild, GameMistake) as reason:
        log.warning("a game that was cut off could not be scored: %s", reason)
        if isinstance(reason, GameChanged):
            return Cause.CHANGED
        last = LastRequests()
    await host.database.write(ending.keep_last_requests, journal_id, last, length)
    return None


async def score_and_end(host: Host, journal_id: str, cause: Cause | None = None) -> Ended | None:
    """Score a cut-off game and end it. A `cause` replaces the one that cut it off."""
    cause = await score(host, journal_id) or cause
    return await host.database.write(ending.end, journal_id, cause)


async def score_some(host: Host) -> bool:
    """Score some games whose process died, and say whether there were any.

    It is done soon, since an upgrade could change their rules.
    """
    found = await host.database.read(ending.unscored)
    for journal_id in found:
        if cause := await score(host, journal_id):
            await host.database.write(ending.end_with_notice, journal_id, cause)
    if found:
        await host.database.write(ending.end_overdue)
    return bool(found)
