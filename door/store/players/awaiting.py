"""What waits for a board's caller who has not come into the door. Nothing here writes."""

from msgspec import Struct

from door.base.visit import Vouched
from door.kit import Game
from door.store.db.transaction import Transaction
from door.store.descent import rooms, tries
from door.store.journals import waiting
from door.store.players import guests, news, players
from door.store.plays import daily, tables
from door.store.rivals import challenges
from door.store.rivals.challenges import Challenge


class Awaiting(Struct, frozen=True, kw_only=True):
    games: list[Game] = []  # that can be resumed
    turns: int = 0  # at tables
    challenges: list[Challenge] = []  # left for this player alone
    answers: int = 0  # from the sysop
    other_news: int = 0
    streak: int = 0  # its days, if it lapses unless they play today


def for_caller(tx: Transaction, caller: Vouched) -> Awaiting:
    player = None if guests.is_shared_account(tx, caller) else players.known_as(tx, caller)
    if player is None or player.banned:
        return Awaiting()
    topics = [topic.partition(" ")[0] for topic in news.topics_for(tx, player.id)]
    return Awaiting(
        games=[tx.games[name] for name in waiting.left_by(tx, player.id)],
        turns=tables.due_for(tx, player.id),
        challenges=_challenges(tx, player.id),
        answers=topics.count(news.ANSWERED),
        other_news=sum(topic not in (news.ANSWERED, news.CHALLENGED) for topic in topics),
        streak=_lapsing_streak(tx, player.id),
    )


def _challenges(tx: Transaction, player: int) -> list[Challenge]:
    ids = challenges.open_to(tx, player, list(tx.games.values()))
    return [challenge for challenge in challenges.load(tx, ids, player) if challenge.to]


def _lapsing_streak(tx: Transaction, player: int) -> int:
    """The days of the longest streak that will lapse tonight, but can still be kept today."""
    with_rooms, lapsing = rooms.games_with_rooms(tx), []
    if with_rooms and tries.day_of(tx, player).left:
        streak = daily.streak_of(tx, player)
        if streak.day < tx.today and not streak.ropes:
            lapsing.append(streak.days)
    for game in tx.games.values():
        is_played = game.daily and game not in with_rooms and tx.settings.options(game).enabled
        if is_played and not daily.tried(tx, player, game):
            lapsing += (each.days for each in daily.streaks(tx, game, 1, player))
    return max(lapsing, default=0)
