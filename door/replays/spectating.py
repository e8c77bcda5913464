"""What one caller may see of another's game, live or replayed."""

import re

from msgspec import Struct
from msgspec.structs import replace

from door import kit
from door.base.former_names import FormerNames
from door.kit import Game, Page, Progress, Row
from door.replays.recording import PRIVATE, Area, Frame

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
NO_SPOILERS = "No spoilers!"
PRIVATE_SCREEN = "This screen is private."

_REST_OF_PHRASE = re.compile(r"((?: ?[\w.,:;!?'()-])*)( *)")


class Views(Struct, frozen=True, array_like=True):
    """One moment of a watched game, in each display that the game has."""

    wide: Frame
    narrow: Frame | None = None
    said: list[str] | None = None


class Viewer(Struct, frozen=True):
    game: Game | None  # None if it is no longer installed
    progress: Progress = {}
    is_the_player: bool = False  # the player has seen it all before, so nothing is a spoiler

    def may_see(self, frame: Frame) -> bool:
        if not frame.spoiler:
            return True
        if frame.spoiler == PRIVATE:
            return False
        hook = self.game.may_see if self.game else None
        return self.is_the_player or bool(hook and hook(self.progress, frame.spoiler))

    def unspoilt(self, frame: Frame, cells: int = kit.WIDTH) -> Frame:
        """The frame, with whatever this viewer may not see covered up."""
        if self.may_see(frame):
            return frame
        if frame.spoiler == PRIVATE:
            return Frame(curtain(PRIVATE_SCREEN, cells=cells), at=frame.at)
        if not frame.areas:
            why = f"{'This screen' if cells == kit.WIDTH else 'This'} would give something away."
            return Frame(curtain(NO_SPOILERS, why, cells=cells), at=frame.at)
        rows = [*frame.rows]
        for area in frame.areas:
            rows = _covered(rows, area, cells)
        return Frame(rows, frame.title, at=frame.at)


def as_guarded_as(wide: Page, other: Page) -> Page:
    """Give another view the wide page's spoiler and privacy, in case its author left them out."""
    if wide.spoiler and not other.spoiler:
        other = replace(other, spoiler=wide.spoiler, spoiler_areas=())
    return replace(other, private=True) if wide.private else other


def curtain(*lines: str, cells: int = kit.WIDTH) -> list[Row]:
    """Stands in for a screen that cannot be shown."""
    rows, outer = [kit.ink("░" * cells, kit.DARK_GREY)] * kit.HEIGHT, min(60, cells - 2)
    words = [kit.centre(kit.ink(line, kit.WHITE), outer - 4) for line in ("", *lines, "")]
    return kit.overlay(rows, (cells - outer) // 2, 8, kit.box(words, outer, kit.GREY))


def _covered(rows: list[Row], area: Area, cells: int) -> list[Row]:
    x, y = max(0, area[0]), max(0, area[1])
    across, down = min(area[0] + area[2], cells) - x, min(area[1] + area[3], kit.HEIGHT) - y
    if across <= 0 or down <= 0:
        return rows
    cover = [kit.ink("░" * across, kit.DARK_GREY)] * down
    sign = kit.ink(f" {NO_SPOILERS} ", kit.WHITE)
    if down > 1 and across >= kit.width(sign):
        cover = kit.overlay(cover, (across - kit.width(sign)) // 2, (down - 1) // 2, [sign])
    return kit.overlay(rows, x, y, cover)


def renamed(row: Row, former: FormerNames) -> Row:
    """A row with former names replaced, and with its columns kept where they were.

    A longer name takes the spaces after its phrase, and is cut where there are too few.
    """
    for start, stop, name in reversed([*former.find(kit.plain(row))]):
        rest = _REST_OF_PHRASE.match(kit.plain(row), stop)
        assert rest
        room = stop - start + max(0, len(rest[2]) - 1)
        colour = row[2 * start + 1]
        phrase = kit.ink(name, colour)[: 2 * room] + row[2 * stop : 2 * rest.end(1)]
        spaces = row[2 * rest.start(2) : 2 * rest.end(2)]
        spare = 2 * (rest.end() - start) - len(phrase)
        gap = (spaces[:2] or kit.blank(1, colour)) * (spare // 2) + spaces
        row = row[: 2 * start] + phrase + gap[len(gap) - spare :] + row[2 * rest.end() :]
    return row
