"""All that the rest of the store knows of an InterBBS league. `door.interbbs` keeps it true."""

from datetime import UTC, datetime

from msgspec import Struct

from door.base.clock import HOUR, MINUTE, SECOND
from door.descent.rules import LONGEST_MAKE_UP
from door.kit import Game, Options
from door.store.db.transaction import Transaction

SYNC_WANTED = "sync wanted"  # an announcement
SYNC_EVERY = 5 * MINUTE
_SPELLS, _ASKED_AT, _NEWS = "interbbs spells", "interbbs sync asked at", "interbbs news"
_LAST_TRIES = HOUR  # a try that was begun before another board's midnight may run on


class Spell(Struct, frozen=True):
    """One spell of membership: the days for which this board has dealt a league's rooms."""

    name: str  # the league's name
    secret: str  # from which every member deals the same rooms
    games: tuple[str, ...]
    first_day: int
    end_day: int | None = None  # the first day after this board left
    westmost: int | None = None  # the other members' westmost time zone, in minutes from UTC

    def covers(self, day: int) -> bool:
        return self.first_day <= day and (self.end_day is None or day < self.end_day)


def spells(tx: Transaction) -> list[Spell]:
    return tx.once(_read_spells)


def _read_spells(tx: Transaction) -> list[Spell]:
    return tx.json_fact(_SPELLS, list[Spell]) or []


def set_spells(tx: Transaction, all_of_them: list[Spell]) -> None:
    tx.set_json_fact(_SPELLS, all_of_them)


def current(tx: Transaction) -> Spell | None:
    """Give the present spell, or None if the board is in no league."""
    return next((spell for spell in spells(tx) if spell.end_day is None), None)


def spell_on(tx: Transaction, day: int) -> Spell | None:
    return next((spell for spell in spells(tx) if spell.covers(day)), None)


def earliest_day(tx: Transaction) -> int:
    """Every day before this one has ended on every board that shares our deals."""
    days = [tx.today]
    for spell in spells(tx):
        is_over = spell.end_day is not None and spell.end_day + LONGEST_MAKE_UP < tx.today
        if spell.westmost is not None and not is_over:
            days.append(day_in_utc(tx.now + spell.westmost * MINUTE - _LAST_TRIES))
    return min(days)


def day_in_utc(at: int) -> int:
    return datetime.fromtimestamp(max(0, at) // SECOND, UTC).toordinal()


def are_default_rules(game: Game, options: Options) -> bool:
    """Whether the sysop has left a game's rules as shipped. Allotments do not count as rules."""
    defaults = game.options()
    rules = set(defaults.__struct_fields__) - set(Options.__struct_fields__)
    return all(getattr(options, name) == getattr(defaults, name) for name in rules)


def ask_for_sync(tx: Transaction, at_once: bool = False) -> None:
    """Have one started after this write, if the board is in a league and one is due."""
    if current(tx) and (at_once or tx.running - int(tx.fact(_ASKED_AT) or 0) >= SYNC_EVERY):
        put_off_sync(tx)
        tx.announcements.add(SYNC_WANTED)


def put_off_sync(tx: Transaction) -> None:
    tx.set_fact(_ASKED_AT, str(tx.running))


def news_of(tx: Transaction, day: int) -> list[str]:
    """Give the league's news of a day, as sentences for the next day's paper."""
    return (tx.json_fact(_NEWS, dict[int, list[str]]) or {}).get(day, [])


def set_news(tx: Transaction, by_day: dict[int, list[str]]) -> bool:
    """Store the league's news. Says whether it has changed."""
    before = tx.json_fact(_NEWS, dict[int, list[str]])
    tx.set_json_fact(_NEWS, by_day)
    return by_day != before
