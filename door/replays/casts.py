"""Turns a replay into what a terminal is sent, and into an asciicast v2 file."""

import json
from collections.abc import Iterator

from door.base.clock import SECOND
from door.kit import Game
from door.replays.showing import Showing
from door.store.plays.replays import Replay
from door.terminal import frame
from door.terminal.colours import ANSI_ORDER, VGA
from door.terminal.displays import ROWS
from door.terminal.painter import Painter

ANSI_PALETTE = [VGA[bright + colour] for bright in (0, 8) for colour in ANSI_ORDER]
_BEFORE_THE_PROMPT = 2 * SECOND


def game_title(replay: Replay, game: Game | None) -> str:
    """`game` is None if it is no longer installed."""
    return game.title if game else replay.game


def full_title(showing: Showing) -> str:
    return f"{game_title(showing.replay, showing.game)}, played by {showing.replay.name}"


def painting(showing: Showing) -> Iterator[tuple[int, str]]:
    """Yield each time in milliseconds, with what the terminal is then sent."""
    replay, game, cells = showing.replay, showing.game, showing.cells
    palette, painter = game.palette if game else frame.PALETTE, Painter(utf8=True)
    bottom, title = frame.key_bar(palette, "", cells), None
    for each in showing.frames():
        if each.title != title:
            title = each.title
            trail = ("Replay", game_title(replay, game), title)
            top = frame.top_bar(palette, trail, (replay.name,), cells)
        rows = [row[: 2 * cells] for row in each.rows]
        if data := painter.paint(frame.framed(top, rows, bottom)):
            yield each.at, data.decode()


def asciicast(showing: Showing) -> Iterator[bytes]:
    """Yield the file a line at a time."""
    yield _line(
        {
            "version": 2,
            "width": showing.cells + 1,
            "height": ROWS,
            "timestamp": showing.replay.began_at // SECOND,
            "title": full_title(showing),
            "theme": {"fg": VGA[7], "bg": VGA[0], "palette": ":".join(ANSI_PALETTE)},
        }
    )
    at = 0
    for at, text in painting(showing):
        yield _line([at / SECOND, "o", text])
    # The prompt that follows takes the place of the empty key bar, so nothing scrolls.
    yield _line([(at + _BEFORE_THE_PROMPT) / SECOND, "o", f"\x1b[0m\x1b[{ROWS};1H\x1b[K\x1b[?25h"])


def _line(document: object) -> bytes:
    return (json.dumps(document, ensure_ascii=False) + "\n").encode()
