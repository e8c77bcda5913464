"""A table that callers on different nodes share."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct


class Seat(Struct, frozen=True):
    player: int  # the same number for the same player at every table
    name: str  # keep no copy of this in the state, since a player may be renamed or deleted
    deleted: bool = False  # the sysop deleted its player, so the game must go on without the seat


class TableStatus(Struct, frozen=True):
    """What the lobby needs to know about a table. Seats are numbered from 0."""

    line: str  # describes the table in lists; "{seat 0}" stands for the name at that seat
    turn: int | None = None  # the seat that the table waits for
    joinable: bool = False
    over: bool = False
    deadline: int | None = None  # past this time, any seat that looks in can move the table on
    gone: tuple[int, ...] = ()  # seats that have left for good

    def described(self, seats: Sequence[Seat]) -> str:
        names = {f"{{seat {at}}}": seat.name for at, seat in enumerate(seats)}
        return re.sub(r"\{seat \d+\}", lambda mark: names.get(mark[0], mark[0]), self.line)


class Table(Struct, frozen=True):
    id: int
    version: int
    state: dict[str, Any]  # the game's own JSON
    seats: tuple[Seat, ...]  # the callers who sat down, in order
    seat: int | None  # this caller's seat, or None before they sit
