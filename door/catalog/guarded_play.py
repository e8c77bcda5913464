"""Every call into a game's play. Whatever goes wrong there comes out as a `GameMistake`."""

from collections.abc import Sequence
from typing import cast
from zlib import crc32

import msgspec

from door import kit
from door.catalog.guard import SLIPS
from door.kit.checks import GameMistake, check_narration, check_page, check_requests

# The requests that ask for something to be stored, and so go into the checksum.
_SUMMED = (kit.Begin, kit.Record, kit.Move, kit.Report)


class GuardedPlay:
    __slots__ = ("_ended_at", "began_at", "game", "play", "requests_sum")

    def __init__(self, game: kit.Game, start: kit.Start) -> None:
        self.game = game
        self.requests_sum = 0  # a checksum, which shows whether a rebuilt game went the same way
        self.began_at: int | None = None  # the latest `Begin`, moved later by any pause since
        self._ended_at: int | None = None
        try:
            self.play = game.start(start)
        except SLIPS as slip:
            raise _raised("start", slip) from slip
        if not all(callable(getattr(self.play, name, None)) for name in ("handle", "draw")):
            kind = type(self.play).__name__
            raise GameMistake(f"`start` returned a `{kind}`, which lacks `handle` or `draw`")

    def handle(self, event: kit.Event) -> Sequence[kit.Request]:
        if type(event) is kit.Resumed and self.began_at is not None and self._ended_at is None:
            self.began_at += event.at - event.dropped_at
        try:
            requests = self.play.handle(event)
        except SLIPS as slip:
            raise _raised("handle", slip) from slip
        check_requests(requests)
        for request in requests:
            if isinstance(request, kit.ShowHall):
                self._check_hall(request.key)
            elif isinstance(request, _SUMMED):
                self.requests_sum = crc32(msgspec.json.encode(request), self.requests_sum)
                if isinstance(request, kit.Begin):
                    self.began_at, self._ended_at = event.at, None
                elif isinstance(request, kit.Record) and request.final:
                    self._ended_at = event.at
        return requests

    def play_time(self, now: int) -> int:
        """The milliseconds from `Begin` until now, or until the play's result."""
        until = now if self._ended_at is None else self._ended_at
        return 0 if self.began_at is None else max(0, until - self.began_at)

    def draw(self, view: str = "draw") -> kit.Page:
        try:
            page: kit.Page = getattr(self.play, view)()
        except SLIPS as slip:
            raise _raised(view, slip) from slip
        check_page(page)
        return page

    def narrate(self) -> kit.Narration:
        try:
            narration = cast(kit.PlainPlay, self.play).narrate()
        except SLIPS as slip:
            raise _raised("narrate", slip) from slip
        check_narration(narration)
        return narration

    def _check_hall(self, key: str) -> None:
        keys = [hall.key for hall in self.game.every_hall()]
        if key and key not in keys:
            raise GameMistake(f"`ShowHall` asked for {key!r}, but the game's halls are {keys}")


def _raised(hook: str, slip: BaseException) -> GameMistake:
    return GameMistake(f"`{hook}` raised {type(slip).__name__}: {slip}")
