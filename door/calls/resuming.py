"""Gets an unfinished game back from its journal, and from any line that still holds it."""

import asyncio
import io
import logging
import pickle
from itertools import islice
from typing import Any

from door import kit
from door.base.errors import Refused
from door.calls.call import Call
from door.calls.runner import Detour, run_rebuilt
from door.catalog.guard import SLIPS
from door.kit.checks import GameMistake
from door.replays.rebuilding import Rebuilding
from door.store.journals import waiting
from door.store.journals.entries import CannotRebuild, GameChanged
from door.store.journals.journals import Journal
from door.store.journals.waiting import Parting, Unfinished
from door.store.plays.game_requests import PlayContext

log = logging.getLogger(__name__)

ANSWER_SECONDS = 1.5  # for an older line to let go, before the game is taken from it
_GLANCE_SECONDS = 0.05
_STEPS_AT_ONCE = 32  # so that a long game cannot hold up other callers
_TWIN_STEPS = 200


async def resume(
    call: Call, game: kit.Game, left: Unfinished, detour: Detour
) -> tuple[PlayContext, bool]:
    """Play on until it ends. Gives the play as it was handed over, and whether to start again."""
    kept = None
    try:
        kept = await _collect(call, left)
        rebuilt = await _rebuild(call, game, kept.journal)
    except CannotRebuild as cause:
        log.warning("a game of %s could not be resumed: %s", game.name, cause)
        ours = kept is None or (isinstance(cause, GameChanged) and not kept.one_try)
        line = await call.write(waiting.abandon, left.journal, call.node, None, ours)
        raise Refused(f"{game.title} cannot go on from there: {cause}. {line}".strip()) from None
    journal, length = left.journal, len(kept.journal.lines)
    context = await call.write(waiting.hand_over, journal, length, call.node, call.host.process)
    call.console.notify(f"{game.title} is resumed.")
    dropped_at = max(rebuilt.at, kept.dropped_at or 0)
    return context, await run_rebuilt(call, context, rebuilt, journal, length, dropped_at, detour)


async def abandon(call: Call, game: kit.Game, left: Unfinished) -> str:
    """Gives a line on what became of it."""
    parting = None
    try:
        kept = await _collect(call, left)
        if kept.dropped_at is None:  # its process was killed, so it has not had its last word
            rebuilt = await _rebuild(call, game, kept.journal)
            requests = rebuilt.guest.handle(kit.Left(rebuilt.at))
            parting = Parting.of(rebuilt.at, rebuilt.table_version, requests)
    except (CannotRebuild, GameMistake) as cause:
        log.warning("an abandoned game of %s could not be scored: %s", game.name, cause)
    return await call.write(waiting.abandon, left.journal, call.node, parting)


async def _collect(call: Call, left: Unfinished) -> waiting.Kept:
    if left.holder is not None:
        await call.write(waiting.ask_for, left.journal)
        for _ in range(int(ANSWER_SECONDS / _GLANCE_SECONDS)):
            if not await call.read(waiting.is_held, left.journal):
                break
            await asyncio.sleep(_GLANCE_SECONDS)
    return await call.write(waiting.collect, left.journal, call.node)


async def _rebuild(call: Call, game: kit.Game, journal: Journal) -> Rebuilding:
    content = await call.host.content(game)
    if journal.heading.content != call.host.content_digest(game):
        raise GameChanged("what it is dealt from has changed")
    twins = [Rebuilding(game, content, journal) for _ in range(2)]
    for twin in twins:
        await _advance(twin, _TWIN_STEPS)
    if _state_of(twins[0]) != _state_of(twins[1]):
        raise CannotRebuild("the same keys do not give the same game")
    await _advance(twins[0], None)
    if twins[0].over:
        raise CannotRebuild("it was over")
    return twins[0]


async def _advance(rebuilding: Rebuilding, most: int | None) -> None:
    for count, _ in enumerate(islice(rebuilding.steps(), most), 1):
        if count % _STEPS_AT_ONCE == 0:
            await asyncio.sleep(0)


def _state_of(rebuilding: Rebuilding) -> bytes | None:
    """A game that draws on chance of its own may show the same screens and hide another secret."""
    content, state = rebuilding.start.content, io.BytesIO()

    class Pickler(pickle.Pickler):
        def persistent_id(self, part: Any) -> str | None:
            return "content" if part is content and part is not None else None

    pickler = Pickler(state)
    pickler.fast = True  # by value, whether or not a cache has shared a part
    try:
        pickler.dump(rebuilding.guest.play)
    except SLIPS:
        return None
    return state.getvalue()
