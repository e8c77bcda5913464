"""Bytes on the line, from the real painter. In play, time is simulated."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed import stage
from benchmarks.speed.rows import Row, verdict
from door.kit.testing import Rehearsal
from door.terminal.frame import framed
from door.terminal.painter import Painter
from games.boobytrap import GAME
from tests.calls.callers import Caller
from tests.games.boobytrap.bot import winning_keys
from tests.games.heartbreaker.bot import play_level, started, traffic
from tests.terminal.emulators import BbsTerminal, Xterm, repeating

GAMES = 50
_TERMINALS = {
    "in UTF-8": Xterm,
    "in UTF-8 with repeats": repeating(Xterm),
    "in CP437 with repeats": repeating(BbsTerminal),
}


def measure() -> Iterator[Row]:
    yield from _whole_screens()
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


def _whole_screens() -> Iterator[Row]:
    """Each is drawn over the screen before it."""
    programs = [stage.TRAPDOOR, *filter(None, [stage.FIRST_RELEASE])]
    for name, terminal in _TERMINALS.items():
        sizes = [asyncio.run(_page_and_field(program, terminal)) for program in programs]
        for screen, now, *first in zip(("page", "field"), *sizes, strict=True):
            before = "".join(f"{size:,} in the first release" for size in first)
            yield f"Booby Trap's {screen}, {name}", f"{now:,} bytes", before, "", ""


async def _page_and_field(program: str, terminal: type) -> list[int]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, "sysop.toml").touch()
        words = [program, "play", "--as", "Zed", "--config", folder]
        caller, sizes = Caller.launch(words, terminal=terminal), []
        await caller.sees("Welcome")
        for key, screen in (("<enter>", "Lobby"), ("1", "Games left"), ("p", "Flags left")):
            before = len(caller.received)
            await caller.sees(screen, after=key)
            await asyncio.sleep(0.3)
            sizes.append(len(caller.received) - before)
        caller.finish()
        return sizes[1:]


def _moves(seed: int) -> Iterator[int]:
    game, painter = Rehearsal(GAME, seed), Painter(utf8=True)
    for key in winning_keys(seed, thorough=True):
        painter.paint(framed(b"", game.wait(250).page.rows, b""))
        size = len(painter.paint(framed(b"", game.press(key).page.rows, b"")))
        if key.isdigit():
            yield size
