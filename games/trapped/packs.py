"""Reads the level pack format, and finds each mistake in a pack with the line that it is on."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from games.trapped import rules
from games.trapped.rules import Move, Position

MAX_BYTES = 256 * 1024
MAX_LEVELS = 99
MAX_COLUMNS, MAX_ROWS = 80, 40
MAX_MOVES = 2000
_LONGEST = {"level": 24, "hint": 75}
_FIELDS = ("level", "password", "hint", "solution", "map")
_FIELD = re.compile(r"([A-Za-z]+)\s*:\s*(.*)")


class PackError(Exception):
    def __init__(self, line: int, mistake: str) -> None:
        super().__init__(f"line {line}: {mistake}")
        self.line = line


class Level(Struct, frozen=True):
    name: str
    password: str
    hint: str
    solution: str
    start: Position
    key: str  # made from the map alone, so scores survive renaming but not redrawing
    lines: dict[str, int]  # where each field stands in the file

    @property
    def par(self) -> int:
        return len(self.solution)


class _Draft(Struct):
    """A level's fields and map rows as written, each with its line number."""

    fields: dict[str, str] = {}
    lines: dict[str, int] = {}
    rows: list[tuple[int, str]] = []
    mistakes: list[PackError] = []


def read_pack(text: str) -> list[Level]:
    """A pack's levels. Their solutions are read but not tried: see `solution_fault`."""
    levels, mistakes = proofread(text)
    if mistakes:
        raise mistakes[0]
    return levels


def proofread(text: str) -> tuple[list[Level], list[PackError]]:
    """The levels that can be read, and the mistakes in the order of their lines."""
    drafts, mistakes = _drafts(text)
    if not drafts:
        return [], mistakes or [PackError(1, "there are no levels; start each with 'level: NAME'")]
    if len(drafts) > MAX_LEVELS:
        line = drafts[MAX_LEVELS].lines["level"]
        return [], [PackError(line, f"a pack holds {MAX_LEVELS} levels")]
    levels = []
    for draft in drafts:
        draft.mistakes += _level_mistakes(draft)
        mistakes += draft.mistakes
        if not draft.mistakes:
            levels.append(_level(draft))
    mistakes += _clashes(levels, [])
    return levels, sorted(mistakes, key=lambda mistake: mistake.line)


def check_unique(levels: list[Level], installed: list[Level]) -> None:
    """Refuse a level whose password or map belongs to another."""
    for clash in _clashes(levels, installed):
        raise clash


def _clashes(levels: list[Level], installed: list[Level]) -> Iterator[PackError]:
    passwords = {level.password: level for level in installed}
    maps = {level.key: level for level in installed}
    for level in levels:
        if (other := passwords.setdefault(level.password, level)) is not level:
            yield PackError(
                level.lines["password"],
                f"{level.password} already opens {other.name!r}; choose another password",
            )
        if (other := maps.setdefault(level.key, level)) is not level:
            yield PackError(level.lines["map"], f"{other.name!r} already has this map")


def solution_fault(level: Level) -> str:
    """Why the level's solution does not work, or "" if it does."""
    if not level.solution:
        return "there is no solution; add a line 'solution: MOVES'"
    position = level.start
    for number, mark in enumerate(level.solution, 1):
        before, position = position, rules.after(position, Move(mark))
        if before.escaped:
            return f"the solution reaches the door at move {number - 1}; remove the moves after it"
        if position == before:
            return f"move {number} ({mark}) of the solution does nothing, {_where(position)}"
        if position.dead:
            return f"move {number} ({mark}) of the solution lands on spikes, {_where(position)}"
    return "" if position.escaped else f"the solution stops short of the door, {_where(position)}"


def _where(position: Position) -> str:
    x, y = position.locate(position.player)
    return f"at column {x + 1}, row {y + 1} of the map"


def _drafts(text: str) -> tuple[list[_Draft], list[PackError]]:
    """The levels as written, and the first line, if any, that stands before them all."""
    drafts: list[_Draft] = []
    strays: list[PackError] = []
    field = ""
    for number, line in enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), 1):
        if not line or line.startswith(";"):
            continue
        if found := _FIELD.fullmatch(line):
            field, line = found[1].lower(), found[2]
            if field == "level":
                drafts.append(_Draft())
        if not drafts:
            strays = strays or [PackError(number, "a level starts with a line 'level: NAME'")]
        elif found or field in _FIELDS:  # what follows an unknown field is the same mistake
            try:
                _take_line(drafts[-1], number, field, line, opens=bool(found))
            except PackError as mistake:
                drafts[-1].mistakes.append(mistake)
    return drafts, strays


def _take_line(draft: _Draft, number: int, field: str, line: str, opens: bool) -> None:
    if field not in _FIELDS:
        raise PackError(number, f"{field[:20]!r} is not one of {', '.join(_FIELDS)}")
    if opens:
        if field in draft.fields:
            raise PackError(number, f"this level already has a {field} line")
        draft.fields[field], draft.lines[field] = "", number
    elif field not in ("map", "solution"):
        raise PackError(number, "expected 'FIELD: VALUE'; a map's rows go under 'map:'")
    if field == "solution":
        draft.fields[field] += _moves(number, line)
    elif field != "map":
        draft.fields[field] = _text(number, field, line)
    elif line:
        draft.rows.append((number, line))


def _moves(number: int, line: str) -> str:
    moves = "".join(line.split()).lower()
    if stray := sorted(set(moves) - set(Move), key=moves.index):
        raise PackError(number, f"{stray[0]!r} is not a move; the moves are {' '.join(Move)}")
    return moves


def _text(number: int, field: str, text: str) -> str:
    if field == "password":
        if not re.fullmatch("[A-Za-z]{5}", text):
            raise PackError(number, "a password is five letters, A to Z")
        return text.upper()
    text = " ".join(text.split())
    if field == "level" and not text:
        raise PackError(number, "give the level a name")
    if len(text) > (longest := _LONGEST[field]):
        raise PackError(number, f"'{field}:' takes up to {longest} characters, not {len(text)}")
    if stray := next((mark for mark in text if not mark.isprintable()), ""):
        raise PackError(number, f"{stray!r} cannot be shown; take it out")
    return text


def _level(draft: _Draft) -> Level:
    fields, rows = draft.fields, [row for _, row in draft.rows]
    key = f"{zlib.crc32(' '.join(rows).encode()):08x}"
    hint, solution = fields.get("hint", ""), fields.get("solution", "")
    start = rules.from_map(rows)
    return Level(fields["level"], fields["password"], hint, solution, start, key, draft.lines)


def _level_mistakes(draft: _Draft) -> Iterator[PackError]:
    fields, lines = draft.fields, draft.lines
    if "password" not in fields:
        yield PackError(lines["level"], "this level needs a line 'password: ABCDE'")
    if len(fields.get("solution", "")) > MAX_MOVES:
        yield PackError(lines["solution"], f"a solution has at most {MAX_MOVES:,} moves")
    if draft.rows:
        yield from _map_mistakes(draft.rows, lines["map"])
    else:
        yield PackError(lines["level"], "this level needs a line 'map:' with rows under it")


def _map_mistakes(rows: list[tuple[int, str]], heading: int) -> Iterator[PackError]:
    [(width, _)] = Counter(len(row) for _, row in rows).most_common(1)
    if max(len(row) for _, row in rows) > MAX_COLUMNS or len(rows) > MAX_ROWS:
        yield PackError(heading, f"a map is at most {MAX_COLUMNS} tiles wide and {MAX_ROWS} high")
        return
    players = 0
    for number, row in rows:
        if len(row) != width:
            yield PackError(number, f"this row has {len(row)} tiles, but others have {width}")
        for column, tile in enumerate(row, 1):
            players += tile in rules.STARTS
            if tile not in rules.TILES and tile not in rules.STARTS:
                known = " ".join(sorted({*rules.TILES, *rules.STARTS}))
                yield PackError(number, f"{tile!r} in column {column} is not a tile; use {known}")
            if players > 1 and tile in rules.STARTS:
                yield PackError(number, f"a second player stands in column {column}")
    if not players:
        yield PackError(heading, "the map has no player; mark the start with < or >")
    if not any(rules.DOOR in row for _, row in rows):
        yield PackError(heading, f"the map has no door; mark it with {rules.DOOR}")
    for (number, row), (_, beneath) in pairwise(rows):
        if len(row) != len(beneath):
            continue
        for column, (tile, below) in enumerate(zip(row, beneath, strict=True), 1):
            if tile in rules.STARTS and below not in rules.SOLID:
                yield PackError(number, f"the player in column {column} has nothing to stand on")
            if tile in rules.LOOSE and (below == rules.AIR or below in rules.STARTS):
                yield PackError(number, f"the {tile} in column {column} has nothing to rest on")
