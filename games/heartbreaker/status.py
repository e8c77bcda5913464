"""The figures above the field: one row when wide, and two when narrow."""

from functools import lru_cache

from door import kit
from door.kit import Row, ink
from games.heartbreaker.gold import QUIVER, GoldField
from games.heartbreaker.waves import TOP_MULTIPLE, WAVES

_HURRY = 10  # seconds


def _figure(name: str, value: object, colour: int = kit.WHITE) -> Row:
    return ink(f" {name} ", kit.PINK) + ink(str(value), colour)


def _time(seconds: int) -> Row:
    colour = kit.LIGHT_RED | kit.BLINK if 0 < seconds <= _HURRY else kit.WHITE
    return _figure("Time", f"{seconds:>2}", colour)


def _laid_out(score: Row, aim: Row, stage: Row, gauge: Row, time: Row, cells: int) -> list[Row]:
    if cells == kit.NARROW:
        first = kit.pad(score, 14) + kit.pad(aim, 15) + time
        return [first, kit.pad(stage, 14) + gauge]
    parts = zip((b"", score, aim, stage, gauge), (1, 14, 14, 14, 26), strict=True)
    return [b"".join(kit.pad(part, room) for part, room in parts) + time]


@lru_cache(maxsize=4096)  # every key and step draws it, and it changes about once a second
def of_level(
    score: int, hearts: int, number: int, resistance: int, seconds: int, cells: int
) -> list[Row]:
    gauge = _figure("Resistance", f"{resistance} {'■' * resistance}", kit.LIGHT_GREEN)
    figures = _figure("Score", score), _figure("Hearts", hearts), _figure("Level", number)
    return _laid_out(*figures, gauge, _time(seconds), cells)


def of_waves(
    score: int, goal: int, number: int, combo: int, multiple: int, seconds: int, cells: int
) -> list[Row]:
    """`goal` is the next score to reach, or 0 when all have been passed."""
    meter = ink(f" {'■' * multiple:·<{TOP_MULTIPLE}} x{multiple}", kit.YELLOW)
    return _laid_out(
        _figure("Score", score),
        _figure("Goal", goal or "met"),
        _figure("Wave", f"{number}/{len(WAVES)}"),
        _figure("Combo", f"{combo:<2}") + meter,
        _time(seconds),
        cells,
    )


def of_gold(field: GoldField, goal: int, lanterns: int, cells: int) -> list[Row]:
    gauge = _figure("Lanterns", f"{'♦' * lanterns:·<3}", kit.YELLOW)
    if field.shots_left is not None:
        gauge += _figure("Shots", f"{'|' * field.shots_left:·<{QUIVER}}", kit.LIGHT_GREEN)
    return _laid_out(
        _figure("Score", field.score),
        _figure("Goal", goal or "met"),
        _figure("Gold", field.gold_broken),
        gauge,
        _time(field.seconds_left),
        cells,
    )
