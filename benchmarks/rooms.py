"""The time to deal each game's room, and the lanterns that its bots earn there.

python benchmarks/rooms.py [--deals N] [GAME ...]
"""

import argparse
import statistics
import time
from typing import Any

from door import kit
from door.catalog import load_games
from door.kit.testing import Rehearsal, as_stored

SKILL_NAMES = {1: "Beginner", 2: "Fair", 3: "Expert"}


class _Unwatched(Rehearsal):
    """Draws nothing, which is many times quicker."""

    def views(self) -> list[kit.Page | kit.Narration]:
        return []


def lanterns(
    game: kit.Game, seed: int, deal: kit.Deal, skill: int, content: Any = None, attempt: int = 0
) -> int:
    """What the room's bot earns at its one try. Each `attempt` has luck of its own."""
    room, setup = game.room, as_stored(deal.setup)
    assert room and room.bot
    play = _Unwatched(game, seed, mode="room", setup=setup, daily=room.daily, content=content)
    results = play.run(room.bot, skill, seed=1000 + seed + attempt).results
    return room.lanterns(setup, results[-1] if results else kit.Result())


def report(game: kit.Game, count: int) -> None:
    assert game.room
    content = game.content({}) if game.content else None
    deals, times = [], []
    for seed in range(count):
        began = time.process_time()
        deals.append(game.room.deal(seed, content))
        times.append(1000 * (time.process_time() - began))
    print(f"\n{game.title}: {count} deals. Processor time to deal one:", end=" ")
    print(f"median {statistics.median(times):.0f} ms, most {max(times):.0f} ms.\n")
    print(f"| Bot | No lantern | One | Two | Three | Mean |\n{'|---' * 6}|")
    for skill in kit.SKILLS:
        earned = [lanterns(game, seed, deal, skill, content) for seed, deal in enumerate(deals)]
        shares = " | ".join(f"{earned.count(number) / count:.0%}" for number in range(4))
        print(f"| {SKILL_NAMES[skill]} | {shares} | {statistics.mean(earned):.2f} |", flush=True)


def main() -> None:
    games = {name: game for name, game in load_games()[0].items() if game.room and game.room.bot}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(games))
    asked = parser.parse_args()
    if unknown := set(asked.games) - set(games):
        parser.error(f"{min(unknown)} has no room with a bot")
    for name in asked.games or games:
        report(games[name], asked.deals)


if __name__ == "__main__":
    main()
