"""A player's day in a few plain lines, which hold nothing of the rooms but their lanterns."""

import hmac
from datetime import date

from msgspec import Struct

from door.base.errors import Refused
from door.base.reasons import Reason
from door.descent.game import DESCENT
from door.descent.rules import MOST_LANTERNS, in_feet
from door.store.db import schema
from door.store.db.transaction import Transaction
from door.store.descent import awards, climbs, tries
from door.store.descent.tries import Day, Room
from door.store.players import players
from door.store.plays import daily

ROUTE = "/cards/"
_NAME_COLUMN = 16


class ResultCard(Struct, frozen=True):
    headline: str
    lines: list[str]
    day: Day
    path: str  # of its page on the web


def card_of(tx: Transaction, player: int, day: int | None = None) -> ResultCard:
    rooms, name = tries.day_of(tx, player, day), players.get(tx, player).name
    when = date.fromordinal(rooms.day)
    title = awards.look_of(tx, player).title
    lines = [
        f"{DESCENT.title}, {when.day} {when:%b %Y}",
        f"{name}, {title}" if title else name,
        *map(_room_line, rooms.rooms),
        rooms.total,
    ]
    if rooms.day == tx.today:
        climb = climbs.climb_of(tx, player)
        lines[-1] += f", {in_feet(climb.feet)} down"
        if climb.streak.days > 1:
            lines.append(f"{climb.streak.days} days in a row")
    lines.append(f"on {tx.settings.board.name}")
    path = f"{ROUTE}{player}-{rooms.day}-{_signature(tx, player, rooms.day)}"
    return ResultCard(f"{name} earned {rooms.total} in {DESCENT.title}", lines, rooms, path)


def shared(tx: Transaction, player: int, day: int, signature: str) -> ResultCard:
    """Only the player is given a card's address, so nobody can list the cards."""
    genuine = hmac.compare_digest(signature, _signature(tx, player, day))
    if not (genuine and tx.settings.descent.enabled and tx.get(schema.players, id=player)):
        raise Refused(Reason.NO_RESULT_CARD)
    return card_of(tx, player, day)


def _signature(tx: Transaction, player: int, day: int) -> str:
    return f"{daily.secret_number(tx, f'result card {player} {day}'):032x}"[:8]


def _room_line(room: Room) -> str:
    """It opens with a word, since message bases give meanings to lines of dashes and stars."""
    marks = ("*" * room.lanterns).ljust(MOST_LANTERNS, ".") if room.is_spent else "not taken"
    line = f"{room.game.title:<{_NAME_COLUMN - 1}} {marks}"
    return f"{line} (made up)" if room.made_up else line
