"""Works out a challenger's run, from their journal or by letting a bot play.

Both ways give the event loop a turn often, so that a long game cannot hold up other callers.
"""

import asyncio
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from door import kit
from door.base.clock import SECOND
from door.catalog.bots import steps_by_bot
from door.catalog.guarded_play import GuardedPlay
from door.replays.rebuilding import Rebuilding
from door.store.halls.folding import as_stored
from door.store.journals.entries import CannotRebuild
from door.store.journals.journals import Journal
from door.store.rivals.challenges import Run

_STEPS_AT_ONCE = 8
_GRAIN = SECOND // 4  # changes of progress that are closer than this count as one


class Pacer:
    """Follows a game, and keeps the pace and result of its latest play."""

    def __init__(self, guarded: GuardedPlay, offer: kit.Challenge) -> None:
        self._guarded, self._offer = guarded, offer
        self._pace: list[tuple[int, int]] = []
        self._setup: kit.Setup = {}
        self.result: kit.Result | None = None
        self.plays = 0

    def follow(self, at: int, requests: Sequence[kit.Request]) -> None:
        if any(isinstance(each, kit.Begin) for each in requests):
            self._pace, self.result, self.plays = [], None, self.plays + 1
        if not self.plays or self.result:
            return
        play, pace, time = self._guarded.play, self._pace, self._guarded.play_time(at)
        progress = self._offer.progress(play)
        if progress != (pace[-1][1] if pace else 0):
            if pace and time // _GRAIN == pace[-1][0] // _GRAIN:
                pace.pop()
            pace.append((time, progress))
        for each in requests:
            if isinstance(each, kit.Record) and each.final:
                self.result = each.result
                self._setup = self._offer.setup(play) if self._offer.setup else {}

    def run(self, seed: int, content: str) -> Run:
        return Run(
            seed=f"{seed:x}",
            setup=self._setup,
            content=content,
            pace=self._pace,
            took=self._guarded.play_time(0),
            result=as_stored(self.result or kit.Result()),
        )


async def from_journal(game: kit.Game, content: Any, digest: str, journal: Journal) -> Run:
    """The run of the play that a journal ends with."""
    assert game.challenge
    rebuilding = Rebuilding(game, content, digest, journal)
    pacer = Pacer(rebuilding.guarded, game.challenge)
    for count, (event, requests) in enumerate(rebuilding.steps(), 1):
        pacer.follow(event.at, requests)
        if count % _STEPS_AT_ONCE == 0:
            await asyncio.sleep(0)
    if pacer.result is None:
        raise CannotRebuild("it was not played to its end")
    if pacer.plays > 1:  # the taker's first play would be another deal
        raise CannotRebuild("it was not the first of its sitting")
    return pacer.run(rebuilding.start.seed, journal.heading.content)


async def by_bot(game: kit.Game, start: kit.Start, content: str, skill: int) -> Run:
    """The run of a house rival, played by the game's bot."""
    assert game.challenge and game.challenge.bot
    guarded = GuardedPlay(game, start)
    pacer = Pacer(guarded, game.challenge)
    steps = steps_by_bot(guarded, game.challenge.bot, start.seed + 1, skill)
    for count, (at, requests) in enumerate(steps, 1):
        pacer.follow(at, requests)
        if count % _STEPS_AT_ONCE == 0:
            await asyncio.sleep(0)
    return replace(pacer.run(start.seed, content), setup={})
