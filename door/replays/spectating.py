"""What one caller may see of another's game, live or replayed."""

from msgspec.structs import replace

from door import kit
from door.base.clock import SECOND
from door.kit import Game, Progress
from door.store.plays.replays import Replay
from door.terminal.recording import PRIVATE, Frame, unpack

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_LONGEST_PAUSE = 4 * SECOND


def curtain(*lines: str) -> list[kit.Row]:
    """Stands in for a screen that cannot be shown."""
    rows = [kit.ink("░" * kit.WIDTH, kit.DARK_GREY)] * kit.HEIGHT
    words = [kit.centre(kit.ink(line, kit.WHITE), 56) for line in ("", *lines, "")]
    return kit.overlay(rows, 9, 8, kit.box(words, 60, kit.GREY))


def unspoilt(frame: Frame, game: Game | None, progress: Progress) -> Frame:
    """`game` is None if it is no longer installed."""
    if frame.spoiler == PRIVATE:
        return Frame(curtain("This screen is private."), at=frame.at)
    if frame.spoiler and not (game and game.may_see and game.may_see(progress, frame.spoiler)):
        return Frame(curtain("No spoilers!", "This screen would give something away."), at=frame.at)
    return frame


def replay_frames(replay: Replay, game: Game | None) -> list[Frame]:
    """Every screen that the viewer may see, with long pauses cut short."""
    frames, at, before = [], 0, 0
    for frame in unpack(replay.chunks):
        at, before = at + min(frame.at - before, _LONGEST_PAUSE), frame.at
        frames.append(unspoilt(replace(frame, at=at), game, replay.progress))
    return frames
