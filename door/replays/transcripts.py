"""Another's game in plain text: the game's own narration, or else the words on its screen."""

import re
from collections.abc import Iterator, Sequence

from door import kit
from door.base.clock import SECOND
from door.replays.recording import frame_of
from door.replays.showing import LONGEST_PAUSE, Showing
from door.replays.spectating import Viewer, Views

GLANCE = 5 * SECOND  # between readings of a screen, which may change many times a second
_PHRASE = re.compile(r"[A-Za-z0-9À-ÿ][A-Za-z0-9À-ÿ.,:!?'()%/-]*")
_WORD = re.compile(r"[A-Za-z][a-z]{2}|[A-Z]{4}")
_CLOCK = re.compile(r"\d+s|\d+:\d\d[.\d]*")
_KEY_OFFER = re.compile(r"\[[^\]]+\] ?[A-Za-z]*")


def words_on(rows: Sequence[kit.Row]) -> list[str]:
    """The words of each row that has any, without its pictures, keys and clocks."""
    lines = []
    for row in rows:
        phrases = _PHRASE.findall(_KEY_OFFER.sub("", kit.plain(row)))
        line = " ".join(each for each in phrases if not _CLOCK.fullmatch(each))
        if _WORD.search(line):
            lines.append(line)
    return lines


def is_narrated(views: Views, viewer: Viewer) -> bool:
    """A narration marks no spoilers, so it is only for one who may see the whole screen."""
    return views.said is not None and viewer.may_see(views.wide)


def heard(views: Views, viewer: Viewer) -> list[str]:
    """What a viewer in plain text is told of one moment of a game."""
    if views.said is not None and is_narrated(views, viewer):
        return views.said
    return words_on(viewer.unspoilt(views.wide).rows)


def transcript(showing: Showing) -> Iterator[str]:
    """Yield each line as it becomes new. The first line of a moment begins with its time."""
    known: list[str] = []
    for at, lines in _narrated(showing) if showing.narrated else _glances(showing):
        if new := [line for line in lines if line and line not in known]:
            yield f"{kit.clock(at)}. {new[0]}"
            yield from new[1:]
        known = lines


def _narrated(showing: Showing) -> Iterator[tuple[int, list[str]]]:
    assert showing.narrated
    at, before = 0, None
    for now, guarded in showing.narrated.moments():
        if before:
            at += min(max(0, now - before), LONGEST_PAUSE)
        before = now
        views = Views(frame_of(guarded.draw()), said=[*guarded.narrate().status])
        yield at, heard(views, showing.viewer)


def _glances(showing: Showing) -> Iterator[tuple[int, list[str]]]:
    """Yield the words on the screen every few seconds, and at the end."""
    due, unread = 0, None
    for frame in showing.recorded():
        unread = frame
        if frame.at >= due:
            yield frame.at, words_on(showing.shown(frame).rows)
            due, unread = frame.at + GLANCE, None
    if unread:
        yield unread.at, words_on(showing.shown(unread).rows)
