"""Bytes on the line, from the real painter in UTF-8. Time is simulated."""

from collections.abc import Iterator

from benchmarks.speed.rows import Row, verdict
from door.kit.testing import Rehearsal
from door.terminal.frame import framed
from door.terminal.painter import Painter
from games.boobytrap import GAME
from tests.games.boobytrap.bot import winning_keys
from tests.games.heartbreaker.bot import play_level, started, traffic

GAMES = 50


def measure() -> Iterator[Row]:
    longest = max(size for seed in range(GAMES) for size in _moves(seed))
    yield "Longest cursor move", f"{longest} bytes", "", "40", verdict(longest <= 40)
    sent = milliseconds = 0
    for seed in range(GAMES):
        level, pages = play_level(started(5, seed=seed))
        sent, milliseconds = sent + traffic(pages), milliseconds + level.now
    rate = 1000 * sent // milliseconds
    yield (
        "Heartbreaker, level 5",
        f"{rate} bytes/s",
        "960 at 9,600 bit/s",
        "900",
        verdict(rate < 900),
    )


def _moves(seed: int) -> Iterator[int]:
    game, painter = Rehearsal(GAME, seed), Painter(utf8=True)
    for key in winning_keys(seed, thorough=True):
        painter.paint(framed(b"", game.wait(250).page.rows, b""))
        size = len(painter.paint(framed(b"", game.press(key).page.rows, b"")))
        if key.isdigit():
            yield size
