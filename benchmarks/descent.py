"""Deals a year of the Descent, and has bots of three skills play each whole day.

python -m benchmarks.descent [--days N]
"""

import argparse
import hashlib
import statistics
import time
from collections import defaultdict
from collections.abc import Sequence

import msgspec

from benchmarks.rooms import SKILL_NAMES, lanterns
from door import kit
from door.catalog import load_games
from door.descent.rules import FEET_PER_LANTERN, MOST_LANTERNS, day_feet, room_feet

_MOST_ATTEMPTS = 500  # by the expert, to show that three lanterns can be had
_BANDS = ((0, 2), (3, 5), (6, 9), (10, 11), (12, 12))


class _Room(msgspec.Struct):
    seconds: float  # of processor time, to deal
    setup: bytes
    earned: dict[int, int]  # by skill
    is_proved: bool


def _deal_and_play(game: kit.Game, day: int, content: object) -> _Room:
    assert game.room
    seed = int.from_bytes(hashlib.sha256(f"{game.name} {day}".encode()).digest()[:16])
    began = time.process_time()
    deal = game.room.deal(seed, content)
    seconds = time.process_time() - began
    earned = {skill: lanterns(game, seed, deal, skill, content) for skill in kit.SKILLS}
    is_proved = MOST_LANTERNS in earned.values() or any(
        lanterns(game, seed, deal, max(kit.SKILLS), content, attempt) == MOST_LANTERNS
        for attempt in range(1, _MOST_ATTEMPTS)
    )
    return _Room(seconds, msgspec.json.encode([deal.setup or seed]), earned, is_proved)


def _print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|")


def _print_head(*cells: str) -> None:
    print()
    _print_row(*cells)
    print("|---" * len(cells) + "|")


def _seconds(times: Sequence[float]) -> tuple[str, str]:
    return f"{statistics.median(times):.2f} s", f"{max(times):.2f} s"


def report(year: dict[str, list[_Room]]) -> None:
    days = list(zip(*year.values(), strict=True))
    names = SKILL_NAMES.values()
    _print_head("Room", "Median to deal", "Longest", "Repeats", "Three lanterns reached", *names)
    for title, rooms in year.items():
        means = [statistics.mean(room.earned[skill] for room in rooms) for skill in kit.SKILLS]
        _print_row(
            title,
            *_seconds([room.seconds for room in rooms]),
            len(rooms) - len({room.setup for room in rooms}),
            f"{sum(room.is_proved for room in rooms)} of {len(rooms)}",
            *(f"{mean:.1f}" for mean in means),
        )
    _print_row("A day", *_seconds([sum(room.seconds for room in day) for day in days]), *[""] * 5)
    bands = (f"{low} to {high}" if low < high else str(low) for low, high in _BANDS)
    _print_head("Bot", *bands, "Mean")
    for skill, name in SKILL_NAMES.items():
        totals = [
            day_feet(room_feet(room.earned[skill], False) for room in day) // FEET_PER_LANTERN
            for day in days
        ]
        shares = (sum(low <= each <= high for each in totals) / len(days) for low, high in _BANDS)
        _print_row(name, *(f"{share:.0%}" for share in shares), f"{statistics.mean(totals):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    days = parser.parse_args().days
    year = defaultdict(list)
    for game in load_games()[0].values():
        if game.room and game.room.bot:
            content = game.content({}) if game.content else None
            year[game.title] += (_deal_and_play(game, day, content) for day in range(days))
    report(year)


if __name__ == "__main__":
    main()
