"""A game's daily: its seed, each player's one try, the podium and streaks."""

import hmac
import secrets
from datetime import date

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import bindparam, select

from door.descent import streaks as roped
from door.descent.game import DESCENT
from door.kit import Game, Hall, Result, Standing, Tally
from door.store.board_tags import shown_tag
from door.store.db.schema import players, plays, standings
from door.store.db.transaction import Transaction
from door.store.halls import halls
from door.store.halls.halls import ALL_TIME, Entry
from door.store.plays.allotments import DAILY_NUMBER


def _tally_streak(tally: Tally, result: Result) -> Tally:
    day = date.fromisoformat(result.day).toordinal()
    # A second result of one daily, or one that finished late. A day long before the last means
    # that the clock was wrong, and must not hold the streak until that date comes round.
    if 0 <= tally.get("day", 0) - day <= 1:
        return tally
    return {"day": day, "days": tally["days"] + 1 if tally.get("day") == day - 1 else 1}


# This hall is given only the results that placed in the daily's own hall. Its tie is the streak's
# last safe day, negated.
STREAK = Hall(
    key="(daily streak)",
    title="Daily streak",
    tally=_tally_streak,
    standing=lambda tally: Standing(tally["days"], -tally["day"]) if tally else None,
    seasonal=False,
)
_ROPED_STREAK = replace(STREAK, tally=roped.tally, standing=roped.standing)
_STREAKS = (
    select(players.c.id, players.c.name, players.c.board, -standings.c.merit)
    .join_from(standings, players)
    .where(standings.c.game == bindparam("game"), standings.c.hall == STREAK.key)
    .where(standings.c.period == ALL_TIME, standings.c.tie <= bindparam("since"))
    .order_by(standings.c.merit, standings.c.result_id)
    .limit(bindparam("size"))
)
_OWN_STREAK = _STREAKS.where(standings.c.player_id == bindparam("player"))


class Streak(Struct, frozen=True):
    player: int
    name: str
    board: str  # the tag to show, if there is any need
    origin: str  # the board's tag in any case
    days: int


class Daily(Struct, frozen=True):
    tried: bool
    own: Entry | None  # the player's place today
    streak: int  # the Descent's, if this daily is one of its rooms


def make_secret(tx: Transaction) -> None:
    if tx.fact("secret") is None:
        tx.set_fact("secret", secrets.token_hex(32))


def seed(tx: Transaction, game: Game) -> int:
    return secret_number(tx, f"{game.name} {tx.today}")


def secret_number(tx: Transaction, purpose: str) -> int:
    """Make a number that nobody can guess, and that is always the same here for one purpose."""
    return number_from(own_secret(tx), purpose)


def own_secret(tx: Transaction) -> str:
    secret = tx.fact("secret")
    assert secret, "made when the first process enrols"
    return secret


def number_from(secret: str, purpose: str) -> int:
    digest = hmac.digest(secret.encode(), purpose.encode(), "sha256")
    return int.from_bytes(digest[:16])


def tried(tx: Transaction, player: int, game: Game, day: int | None = None) -> bool:
    slot = {"slot_day": day or tx.today, "slot_number": DAILY_NUMBER}
    return tx.get(plays, player_id=player, game=game.name, **slot) is not None


def podium(tx: Transaction, game: Game) -> list[Entry]:
    """Give yesterday's first three."""
    assert game.daily
    return halls.top(tx, game, game.daily, halls.daily_period(tx.today - 1), 3)


def streak_hall(game: Game) -> Hall:
    return _ROPED_STREAK if game is DESCENT else STREAK


def streak_of(tx: Transaction, player: int) -> roped.Streak:
    """The player's streak in the Descent, as it stands today."""
    place = {"game": DESCENT.name, "period": ALL_TIME, "hall": STREAK.key, "entry": 0}
    row = tx.get(standings, player_id=player, **place)
    return roped.from_tally(row.tally if row else {}).on(tx.today)


def streaks(tx: Transaction, game: Game, size: int, player: int | None = None) -> list[Streak]:
    """The longest runs of dailies won that have not lapsed."""
    query = _STREAKS if player is None else _OWN_STREAK
    rows = tx.all(query, game=game.name, since=-(tx.today - 1), size=size, player=player)
    return [Streak(who, name, shown_tag(tx, tag), tag, days) for who, name, tag, days in rows]


def status(tx: Transaction, player: int, game: Game) -> Daily:
    assert game.daily
    is_a_room = game.room is not None and tx.settings.descent.enabled
    has_tried = tried(tx, player, game)
    return Daily(
        has_tried,
        halls.own(tx, game, game.daily, halls.daily_period(tx.today), player)
        if has_tried
        else None,
        sum(streak.days for streak in streaks(tx, DESCENT if is_a_room else game, 1, player)),
    )
