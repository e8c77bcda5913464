"""Deals Trapped!'s room for many days, checks every level, and lets the bots play them.

python benchmarks/trapped_rooms.py [DAYS]
"""

import statistics
import sys
import time
from collections import Counter

from door import kit
from door.kit.testing import NOON, Rehearsal
from games.trapped import GAME, rules
from games.trapped.room import criteria, generator


def deal(days: int) -> list[kit.Setup]:
    setups, seconds = [], []
    for seed in range(days):
        began = time.process_time()
        setups.append(GAME.room.deal(seed, None).setup)
        seconds.append(time.process_time() - began)
        for fault in criteria.faults(setups[-1]["map"], setups[-1]["solution"]):
            sys.exit(f"seed {seed}: {fault}")
    print(f"{days} levels keep the rules. Processor seconds to deal: {spread(seconds)}")
    return setups


def describe(setups: list[kit.Setup]) -> None:
    solutions = [setup["solution"] for setup in setups]
    maps = ["".join(setup["map"]) for setup in setups]
    print(f"Par: {spread([len(solution) for solution in solutions])}")
    print(f"Different maps: {len(set(maps))}. Different solutions: {len(set(solutions))}.")
    print(f"Days on the reserve level: {solutions.count(generator.RESERVE.solution)}")
    print("Objects:", Counter(sum(tile in rules.LOOSE for tile in tiles) for tiles in maps))
    print("Levels with:", Counter(tile for tiles in maps for tile in set(tiles) & set("BPoOH^")))


def play(setups: list[kit.Setup]) -> None:
    for skill in kit.SKILLS:
        lanterns, seconds = [], []
        for seed, setup in enumerate(setups):
            game = Rehearsal(GAME, mode="room", setup=setup).run(GAME.room.bot, skill, seed)
            lanterns.append(GAME.room.lanterns(setup, game.results[0]))
            seconds.append((game.now - NOON) / 1000)
        shares = ", ".join(f"{lanterns.count(count) / len(setups):.0%}" for count in range(4))
        print(f"Skill {skill}: 0 to 3 lanterns {shares}; mean {statistics.mean(lanterns):.2f}.")
        print(f"  Seconds to play: {spread(seconds)}")


def spread(figures: list[float]) -> str:
    return f"{min(figures):.1f} to {max(figures):.1f}, median {statistics.median(figures):.1f}"


if __name__ == "__main__":
    dealt = deal(int(sys.argv[1]) if sys.argv[1:] else 365)
    describe(dealt)
    play(dealt)
