"""A replay as asciicast v2, showing only what a stranger may see."""

import json

from door.base.clock import SECOND
from door.kit import Game
from door.replays.spectating import replay_frames
from door.store.plays.replays import Replay
from door.terminal import frame
from door.terminal.colours import ANSI_ORDER, VGA
from door.terminal.painter import ROWS, Painter

COLUMNS = 80
ANSI_PALETTE = [VGA[bright + colour] for bright in (0, 8) for colour in ANSI_ORDER]
_LAST_LOOK = 2 * SECOND

Painting = list[tuple[int, str]]  # milliseconds, and what the terminal is then sent


def game_title(replay: Replay, game: Game | None) -> str:
    """`game` is None if it is no longer installed."""
    return game.title if game else replay.game


def painting(replay: Replay, game: Game | None) -> Painting:
    palette, painter = game.palette if game else frame.PALETTE, Painter(utf8=True)
    bottom = frame.key_bar(palette, "")
    steps = []
    for each in replay_frames(replay, game):
        trail = ("Replay", game_title(replay, game), each.title)
        top = frame.top_bar(palette, trail, (replay.name,))
        if data := painter.paint(frame.framed(top, each.rows, bottom)):
            steps.append((each.at, data.decode()))
    return steps


def asciicast(replay: Replay, game: Game | None) -> bytes:
    header = {
        "version": 2,
        "width": COLUMNS,
        "height": ROWS,
        "timestamp": replay.began_at // SECOND,
        "title": f"{game_title(replay, game)}, played by {replay.name}",
        "theme": {"fg": VGA[7], "bg": VGA[0], "palette": ":".join(ANSI_PALETTE)},
    }
    steps = painting(replay, game)
    # The prompt that follows takes the place of the empty key bar, so nothing scrolls.
    steps.append((steps[-1][0] + _LAST_LOOK, f"\x1b[0m\x1b[{ROWS};1H\x1b[K\x1b[?25h"))
    lines = [header, *([at / SECOND, "o", text] for at, text in steps)]
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines).encode()
