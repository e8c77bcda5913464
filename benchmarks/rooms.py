"""Deals the Descent's rooms, and has bots of three skills play each one.

python benchmarks/rooms.py [--days N] [GAME ...]
"""

import argparse
import hashlib
import itertools
import math
import statistics
import time
from collections import defaultdict
from typing import Any

import msgspec

from door import kit
from door.catalog import load_games
from door.descent.rules import FEET_PER_LANTERN, MOST_LANTERNS, day_feet, room_feet
from door.kit.testing import Rehearsal, as_stored

SKILL_NAMES = {1: "Beginner", 2: "Fair", 3: "Expert"}

_MOST_ATTEMPTS = 500  # by the expert, to show that three lanterns can be had
_EARNINGS = range(MOST_LANTERNS + 1)
_BANDS = ((0, 2), (3, 5), (6, 9), (10, 11), (12, 12))

Shares = list[float]  # of the tries, by the lanterns that they earned


class _Unwatched(Rehearsal):
    """Draws nothing, which is many times quicker."""

    def views(self) -> list[kit.Page | kit.Narration]:
        return []


class _Try(msgspec.Struct):
    lanterns: int
    seconds: float  # on the play's own clock


class _Room(msgspec.Struct):
    seconds: float  # of processor time, to deal
    setup: bytes
    tries: dict[int, _Try]  # by skill
    is_proved: bool


def _deal_and_play(game: kit.Game, day: int, content: Any) -> _Room:
    room = game.room
    assert room
    seed = int.from_bytes(hashlib.sha256(f"{game.name} {day}".encode()).digest()[:16])
    began = time.process_time()
    setup = as_stored(room.deal(seed, content).setup)
    seconds = time.process_time() - began

    def played(skill: int, attempt: int = 0) -> _Try:
        assert room.bot
        play = _Unwatched(game, seed, mode="room", setup=setup, daily=room.daily, content=content)
        opened = play.now
        results = play.run(room.bot, skill, seed=1000 + seed + attempt).results
        result = results[-1] if results else kit.Result()
        return _Try(room.lanterns(setup, result), (play.now - opened) / 1000)

    tries = {skill: played(skill) for skill in kit.SKILLS}
    retries = (played(max(kit.SKILLS), attempt) for attempt in range(1, _MOST_ATTEMPTS))
    every_try = itertools.chain(tries.values(), retries)
    is_proved = any(each.lanterns == MOST_LANTERNS for each in every_try)
    return _Room(seconds, msgspec.json.encode(setup), tries, is_proved)


def _print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def _print_head(*cells: str) -> None:
    print()
    _print_row(*cells)
    print("|---" * len(cells) + "|")


def report_room(game: kit.Game, days: int) -> dict[int, Shares]:
    content = game.content({}) if game.content else None
    rooms = [_deal_and_play(game, day, content) for day in range(days)]
    times = [1000 * room.seconds for room in rooms]
    print(f"\n{game.title}: {days} deals, {days - len({room.setup for room in rooms})} repeats.")
    print(f"Three lanterns were reached in {sum(room.is_proved for room in rooms)}.")
    print(f"To deal one: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms.")
    _print_head("Bot", "No lantern", "One", "Two", "Three", "Mean", "Median time")
    shares = {}
    for skill, name in SKILL_NAMES.items():
        earned = [room.tries[skill].lanterns for room in rooms]
        shares[skill] = [earned.count(number) / days for number in _EARNINGS]
        took = statistics.median(room.tries[skill].seconds for room in rooms)
        percentages = (f"{share:.0%}" for share in shares[skill])
        _print_row(name, *percentages, f"{statistics.mean(earned):.2f}", f"{took:.0f} s")
    return shares


def report_day(rooms: list[dict[int, Shares]]) -> None:
    """Rooms are dealt apart, so each way that a day can go has the product of their shares."""
    bands = (f"{low} to {high}" if low < high else str(low) for low, high in _BANDS)
    _print_head("Lanterns in a day", *bands, "Mean")
    for skill, name in SKILL_NAMES.items():
        chances: dict[int, float] = defaultdict(float)
        for day in itertools.product(_EARNINGS, repeat=len(rooms)):
            total = day_feet(room_feet(earned, False) for earned in day) // FEET_PER_LANTERN
            chances[total] += math.prod(room[skill][n] for room, n in zip(rooms, day, strict=True))
        shares = (sum(chances[n] for n in range(low, high + 1)) for low, high in _BANDS)
        mean = sum(total * chance for total, chance in chances.items())
        _print_row(name, *(f"{share:.0%}" for share in shares), f"{mean:.1f}")


def main() -> None:
    games = {name: game for name, game in load_games()[0].items() if game.room and game.room.bot}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(games))
    asked = parser.parse_args()
    if unknown := set(asked.games) - set(games):
        parser.error(f"{min(unknown)} has no room with a bot")
    rooms = [report_room(games[name], asked.days) for name in asked.games or games]
    if not asked.games:
        report_day(rooms)


if __name__ == "__main__":
    main()
