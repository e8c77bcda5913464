"""Works out a challenger's run, from their journal or by letting a bot play.

Each pauses often, so that a long game cannot hold up other callers.
"""

import asyncio
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import replace

from door import kit
from door.base.clock import MINUTE, SECOND
from door.catalog.guard import SLIPS
from door.catalog.guest import Guest
from door.kit.checks import GameMistake
from door.replays.rebuilding import Rebuilding
from door.store.journals.entries import CannotRebuild
from door.store.journals.journals import Journal
from door.store.rivals.challenges import Run

_STEPS_AT_ONCE = 8
_GRAIN = SECOND // 4  # changes closer than this are one
_LONGEST_BOT_GAME = 20 * MINUTE
_MOST_BOT_STEPS = 100_000


class _Pacer:
    """Follows a game, and keeps the pace and result of its latest play."""

    def __init__(self, guest: Guest, offer: kit.Challenge) -> None:
        self._guest, self._offer = guest, offer
        self._pace: list[tuple[int, int]] = []
        self._setup: kit.Setup = {}
        self.result: kit.Result | None = None
        self.plays = 0

    def follow(self, at: int, requests: Sequence[kit.Request]) -> None:
        if any(isinstance(each, kit.Begin) for each in requests):
            self._pace, self.result, self.plays = [], None, self.plays + 1
        if not self.plays or self.result:
            return
        play, pace, time = self._guest.play, self._pace, self._guest.play_time(at)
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
            took=self._guest.play_time(0),
            result=msgspec.to_builtins(self.result),
        )


async def from_journal(game: kit.Game, content: Any, journal: Journal) -> Run:
    """The journal ends with the play that is wanted."""
    assert game.challenge
    rebuilding = Rebuilding(game, content, journal)
    pacer = _Pacer(rebuilding.guest, game.challenge)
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
    """The bot's waits are the run's times, so its pace is a human's however fast this goes."""
    assert game.challenge
    guest = Guest(game, start)
    pacer, wake_at = _Pacer(guest, game.challenge), None

    def send(event: kit.Event) -> None:
        nonlocal wake_at
        requests = guest.handle(event)
        pacer.follow(event.at, requests)
        wake_at = next((each.at for each in requests[::-1] if isinstance(each, kit.Wake)), wake_at)

    send(kit.Opened(now := 0))
    for count, (wait, key) in enumerate(_bot_steps(game.challenge, guest, start.seed, skill), 1):
        before, now = now, now + wait
        while wake_at is not None and wake_at <= now and not pacer.result:
            before, wake_at = max(before + 1, wake_at), None
            send(kit.Tick(before))
            now = max(now, before)
            await asyncio.sleep(0)
        if key and not pacer.result:
            send(kit.Key(now, key))
        if pacer.result or now > _LONGEST_BOT_GAME:
            break
        if count % _STEPS_AT_ONCE == 0:
            await asyncio.sleep(0)
    if pacer.result is None:
        raise GameMistake("the challenge's `bot` stopped before the game had a result")
    return replace(pacer.run(start.seed, content), setup={})


def _bot_steps(
    offer: kit.Challenge, guest: Guest, seed: int, skill: int
) -> Iterator[tuple[int, str]]:
    assert offer.bot
    try:
        for wait, key in islice(
            offer.bot(guest.play, kit.Random(seed + 1), skill), _MOST_BOT_STEPS
        ):
            yield min(max(0, int(wait)), _LONGEST_BOT_GAME), str(key)
    except SLIPS as slip:
        raise GameMistake(f"the challenge's `bot` raised {type(slip).__name__}: {slip}") from slip
