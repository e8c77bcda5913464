"""One replay as one viewer gets it, unpacked a chunk at a time so that length costs no memory."""

import asyncio
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Protocol

import msgspec

from door import kit
from door.base.clock import SECOND
from door.base.errors import Refused
from door.base.former_names import FormerNames
from door.catalog import Games
from door.kit import Display, Game
from door.kit.checks import GameMistake
from door.replays.closing import closing_rows
from door.replays.recording import BLANK, Frame, is_torn, unpack
from door.replays.redrawing import Redrawing
from door.replays.spectating import Viewer, renamed
from door.store.db.worker import Database
from door.store.journals import journals
from door.store.journals.entries import CannotRebuild
from door.store.plays import replays
from door.store.plays.replays import Replay

LONGEST_PAUSE = 4 * SECOND
LAST_LOOK = 3 * SECOND  # at the game's last screen, before the closing frame
CLOSING_TITLE = "Result"


class Source(Protocol):
    """What a replay needs of the process that shows it."""

    database: Database
    games: Games

    async def content(self, game: Game) -> Any: ...

    def content_digest(self, game: Game) -> str: ...


async def showing_of(source: Source, replay: Replay, display: Display) -> "Showing":
    """Get a replay ready for a display, off the event loop."""
    game, redrawing = source.games.get(replay.game), None
    if replay.could_become_a_challenge and not replay.is_own:
        await source.database.write(replays.note_seen, replay.play, replay.viewer)
    if game and (replay.journal or _has_own_view(replay, game, display) or is_torn(replay.chunks)):
        with suppress(CannotRebuild, Refused):  # the recording will have to do
            if replay.journal:
                kept = [replay.journal]
            else:
                kept = await source.database.read(journals.of_play, replay.play)
            content, digest = await source.content(game), source.content_digest(game)
            redrawing = await asyncio.to_thread(
                Redrawing, game, content, digest, kept, replay.at_table
            )
    return await asyncio.to_thread(Showing, replay, game, display, redrawing)


def _has_own_view(replay: Replay, game: Game | None, display: Display) -> bool:
    """Whether the game has a view for this display, other than the one that was recorded."""
    if display == "plain" and FormerNames(replay.names_now):
        return False  # a narration is passed on as it is, former names and all
    return display != "wide" and game is not None and display in game.displays


def _former_names(replay: Replay) -> FormerNames:
    """The names as screens spell them. Of two that are spelt alike, one that has changed wins."""
    unchanged, changed = {}, {}
    for old, new in replay.names_now.items():
        spelt = kit.showable(old)
        if old == new:
            unchanged[spelt] = spelt
        else:
            changed[spelt] = new
    return FormerNames(unchanged | changed)


class Showing:
    """`cells` is the width of the game's frames, which is narrow only if they could be redrawn."""

    def __init__(
        self,
        replay: Replay,
        game: Game | None,
        display: Display = "wide",
        redrawing: Redrawing | None = None,
    ) -> None:
        self.replay, self.game = replay, game
        self.viewer = Viewer(game, replay.progress, replay.is_own)
        self._former = _former_names(replay)
        own_view = _has_own_view(replay, game, display)
        self.narrated = redrawing if own_view and display == "plain" else None
        self.chunks, self.cells = replay.chunks, kit.WIDTH
        if redrawing and not self.narrated:
            cells = kit.NARROW if own_view and display == "narrow" else kit.WIDTH
            with suppress(CannotRebuild, GameMistake):
                self.chunks, self.cells = redrawing.recording(cells, self._former), cells

    def shown(self, frame: Frame) -> Frame:
        """A frame as this viewer may see it: spoilers are hidden, and names are up to date."""
        frame = self.viewer.unspoilt(frame, self.cells)
        if not self._former:
            return frame
        rows = [renamed(row, self._former) for row in frame.rows]
        return Frame(rows, self._former.replaced_in(frame.title), at=frame.at)

    def closing(self, at: int, cells: int) -> Frame:
        return Frame(closing_rows(self.replay, self.game, cells), CLOSING_TITLE, at=at)

    def recorded(self) -> Iterator[Frame]:
        """The frames as they were stored, with their spoilers and former names still in them."""
        return unpack(self.chunks, longest_wait=LONGEST_PAUSE)

    def frames(self) -> Iterator[Frame]:
        """Yield every frame as the viewer sees it, and then the closing frame."""
        end = 0
        for frame in self.recorded():
            end = frame.at + LAST_LOOK
            yield self.shown(frame)
        yield self.closing(end, self.cells)


class Reel:
    """A showing that can be wound to any time. `end` is the time of its closing frame."""

    def __init__(self, showing: Showing) -> None:
        self.showing, self.end = showing, 0
        self._starts: list[int] = []  # the time of each chunk's first frame
        self._parts: list[tuple[bytes, bytes]] = []  # each chunk, after the packed frame before it
        self._place, self._frames = -1, list[Frame]()
        last = BLANK
        for chunk in showing.chunks:
            if frames := [*unpack([chunk], last, LONGEST_PAUSE)]:
                self._starts.append(frames[0].at)
                self._parts.append((zlib.compress(msgspec.msgpack.encode(last), 1), chunk))
                last, self.end = frames[-1], frames[-1].at + LAST_LOOK

    def at(self, time: float) -> tuple[Frame, int]:
        """The frame for a time before the end, and the time of the next."""
        place = max(0, bisect_right(self._starts, time) - 1)
        if place != self._place:
            before, chunk = self._parts[place]
            after = msgspec.msgpack.decode(zlib.decompress(before), type=Frame)
            self._place, self._frames = place, [*unpack([chunk], after, LONGEST_PAUSE)]
        frames = self._frames
        following = max(1, bisect_right(frames, time, key=lambda frame: frame.at))
        if following < len(frames):
            next_at = frames[following].at
        elif place + 1 < len(self._starts):
            next_at = self._starts[place + 1]
        else:
            next_at = self.end
        return self.showing.shown(frames[following - 1]), next_at
