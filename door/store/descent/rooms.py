"""The rooms as they were dealt, and which are still to deal."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import bindparam, select

from door.base.clock import MINUTE, SECOND
from door.catalog import Games
from door.catalog.bots import BotTry
from door.descent.week import TwistPlan
from door.kit import Day, Deal, Game, Twist
from door.store import all_boards
from door.store.all_boards import Spell
from door.store.db.schema import rooms
from door.store.db.transaction import Transaction
from door.store.nodes import liveness
from door.store.plays import daily

ROOMS_WANTED = "rooms wanted"  # an announcement
DEALING_TIME = 3 * MINUTE  # for one room. After it, another dealer may start.
STARTING_TIME = 5 * SECOND  # for a dealer that has been asked for to say that it is running
_SINCE, _DEALER = "descent since", "dealer"
_DEALT = select(rooms.c.day, rooms.c.make_up, rooms.c.game, rooms.c.rules_version, rooms.c.failed)
_DEALT = _DEALT.where(rooms.c.day.between(bindparam("first"), bindparam("last")))
_DEALS = select(rooms.c.game, rooms.c.deal).filter_by(day=bindparam("day"), make_up=False)
_DEALS = _DEALS.where(~rooms.c.failed)


class RoomKey(Struct, frozen=True):
    day: int
    make_up: bool
    game: str


class DealtRoom(Deal, frozen=True):
    twist: str = ""  # its key
    rivals: tuple[BotTry, ...] = ()  # by skill, the weakest first; none if the room has no bot
    is_variant: bool = False  # 0.2.0's rooms were the games that are now the variants

    def as_played(self, game: Game) -> Game:
        """The game, with the title and rules of the room that this deal is."""
        if game.room and self.is_variant:
            return replace(game, room=game.room.as_variant())
        return game

    def twist_in(self, game: Game) -> Twist | None:
        for twist in game.room.twists if game.room else ():
            if twist.key == self.twist:
                return replace(twist, rules=self.twist_rules or twist.rules)
        return None


def games_with_rooms(tx: Transaction) -> list[Game]:
    if not tx.settings.descent.enabled:
        return []
    return [game for game in tx.games.values() if game.room and tx.settings.options(game).enabled]


def first_day(tx: Transaction) -> int:
    """The day on which the Descent opened on this board."""
    return min(int(tx.fact(_SINCE) or tx.today), tx.today)


def make_up_days(tx: Transaction) -> range:
    return range(max(first_day(tx), tx.today - tx.settings.descent.make_up_days), tx.today)


class Dealing(Struct, frozen=True):
    """All that a day's rooms follow from, besides the date and the content."""

    secret: str
    games: tuple[Game, ...]  # those that are switched off count too
    is_shared: bool = False  # with a league, and so dealt from the shipped content alone

    @classmethod
    def of_league(cls, spell: Spell, games: Games) -> "Dealing":
        return cls(spell.secret, tuple(games[name] for name in spell.games if name in games), True)

    def seed(self, key: RoomKey) -> int:
        purpose = f"{key.game} {key.day}"
        return daily.number_from(self.secret, f"{purpose} make-up" if key.make_up else purpose)

    def twist_plan(self) -> TwistPlan:
        return TwistPlan(daily.number_from(self.secret, "plan of twists"), self.games)

    def day_for(self, key: RoomKey) -> Day:
        deck_seed = daily.number_from(self.secret, f"deck of {key.game}")
        return self.twist_plan().day_for(key.game, key.day, key.make_up, self.seed(key), deck_seed)


def dealing_on(tx: Transaction, day: int) -> Dealing:
    if spell := all_boards.spell_on(tx, day):
        return Dealing.of_league(spell, tx.games)
    return Dealing(daily.own_secret(tx), tuple(tx.games.values()))


def seed(tx: Transaction, key: RoomKey) -> int:
    return dealing_on(tx, key.day).seed(key)


def form_seed(tx: Transaction, day: int) -> int:
    """The seed that decides which house rivals have a good day."""
    return daily.number_from(dealing_on(tx, day).secret, f"form of the rivals {day}")


def twists(tx: Transaction, day: int) -> dict[str, Twist]:
    """A day's twists, by game. A dealt room keeps its twist, and the rest follow the plan."""
    deals, found = of_day(tx, day), {}
    games = games_with_rooms(tx)
    planned = {}
    if len(deals) < len(games) and tx.fact("secret"):  # a board has none until its first call
        planned = dealing_on(tx, day).twist_plan().twists(day)
    for game in games:
        dealt = deals.get(game.name)
        if twist := dealt.twist_in(game) if dealt else planned.get(game.name):
            found[game.name] = twist
    return found


def load(tx: Transaction, key: RoomKey) -> DealtRoom | None:
    row = tx.get(rooms, **msgspec.structs.asdict(key))
    return msgspec.convert(row.deal, DealtRoom) if row and not row.failed else None


def of_day(tx: Transaction, day: int) -> dict[str, DealtRoom]:
    """A day's own rooms that have been dealt, by game."""
    deals = dict(tx.all(_DEALS, day=day))
    offered = (game.name for game in games_with_rooms(tx))
    return {name: msgspec.convert(deals[name], DealtRoom) for name in offered if name in deals}


def has_failed(tx: Transaction, day: int, make_up: bool) -> dict[str, bool]:
    """Whether each room of a day failed to deal, by game. Rooms not yet tried are left out."""
    rows = tx.all(_DEALT, first=day, last=day)
    return {row.game: row.failed for row in rows if row.make_up == make_up}


def wanted(tx: Transaction, failed_too: bool = False) -> list[RoomKey]:
    """The rooms that are not dealt yet, the soonest needed first."""
    section = tx.settings.descent
    ahead = range(tx.today + 1, tx.today + 1 + section.days_ahead)
    days = [(tx.today, False), *((day, True) for day in reversed(make_up_days(tx)))]
    if first_day(tx) < tx.today:  # for the podium and the paper, if nobody called that day
        days.append((tx.today - 1, False))
    days += [(day, False) for day in ahead]
    if ahead and section.make_up_days:
        days.append((tx.today, True))
    games = {game.name: game for game in games_with_rooms(tx)}
    dealt = {
        RoomKey(row.day, row.make_up, row.game)
        for row in tx.all(_DEALT, first=min(days)[0], last=max(days)[0])
        if row.game in games and not (row.failed and failed_too)
        # A room dealt ahead under a game's old rules may not suit its new ones.
        if row.day <= tx.today or row.rules_version == games[row.game].rules_version
    }
    keys = (RoomKey(day, make_up, name) for day, make_up in days for name in games)
    return [key for key in keys if key not in dealt]


def ask_for_dealing(tx: Transaction) -> None:
    """Have a dealer started after this write, if there is work for one and none is at it."""
    if wanted(tx) and _live_dealer(tx) is None:
        tx.set_json_fact(_DEALER, liveness.Holder("", 0, tx.running))  # it has no pid yet
        tx.announcements.add(ROOMS_WANTED)


def deal_ahead(tx: Transaction) -> None:
    if tx.settings.descent.days_ahead:
        ask_for_dealing(tx)


def claim_dealing(tx: Transaction) -> bool:
    """A dealer calls this before each room. False means that another process is dealing."""
    this, other = liveness.this_holder(tx.running), _live_dealer(tx)
    if other and other.pid and (other.machine, other.pid) != (this.machine, this.pid):
        return False
    tx.set_json_fact(_DEALER, this)
    return True


def stop_dealing(tx: Transaction) -> None:
    tx.set_fact(_DEALER, "")


def _live_dealer(tx: Transaction) -> liveness.Holder | None:
    if (dealer := tx.json_fact(_DEALER, liveness.Holder)) is None:
        return None
    if tx.running - dealer.since > (DEALING_TIME if dealer.pid else STARTING_TIME):
        return None
    if dealer.pid and not dealer.is_alive(tx.running):
        return None
    return dealer


def keep(tx: Transaction, key: RoomKey, deal: Deal | None) -> None:
    """Store a deal, or None if it failed. A room of today or earlier is never replaced."""
    if key.day <= tx.today and load(tx, key):
        return
    if tx.fact(_SINCE) is None:
        tx.set_fact(_SINCE, str(tx.today))
    tx.put(
        rooms,
        msgspec.structs.asdict(key),
        rules_version=tx.games[key.game].rules_version,
        failed=deal is None,
        deal=msgspec.to_builtins(deal) if deal else {},
    )
