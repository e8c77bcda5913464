"""What the main menu reads: the part that is the same for every caller, and each caller's own."""

from msgspec import Struct

from door.base.clock import MINUTE
from door.descent import paper
from door.descent.game import DESCENT
from door.kit import Game
from door.lobby.descent import summary
from door.store.db.transaction import Transaction
from door.store.descent import paper as papers
from door.store.halls import seasons
from door.store.halls.halls import Entry
from door.store.nodes import nodes
from door.store.players import guests, news
from door.store.plays import allotments, daily, tables
from door.store.plays.daily import Daily
from door.store.plays.tables import Listing
from door.store.rivals import challenges, leaving
from door.store.talk import hearing

_NEWS_ITEMS, _WALL_LINES = 12, 2


class Common(Struct, frozen=True):
    """Whenever any of this changes, those who sit in the lobby are shown it afresh."""

    season: str
    callers: int
    feed: list[news.Item]
    notice: summary.Notice
    # These are not shown, but tell that a caller's own part may have changed.
    minute: int
    wall: list[hearing.Remark]
    last_move: int | None
    last_challenge: int | None


class Offered(Struct, frozen=True):
    number: int  # 0 is the Descent's, so the games' numbers do not depend on whether it is on
    game: Game
    left: int | None  # today's games or rooms; None is no limit
    make_up: int = 0


class Lobby(Struct, frozen=True):
    now: int
    season: str
    callers: int
    feed: list[news.Item]
    front_page: tuple[str, str] | None  # the paper's headline and story, if the feed is empty
    offered: list[Offered]
    is_guest: bool = False
    descent: summary.Summary | None = None
    daily: tuple[Game, Daily] | None = None  # a game's own, only while the Descent is off
    podium: list[Entry] = []  # that daily's
    tables: list[Listing] = []
    challenges: int | None = None  # those waiting; None if the board has none
    wall: list[hearing.Remark] | None = None  # its latest lines; None if it is down


def read_common(tx: Transaction) -> Common:
    return Common(
        season=seasons.current(tx).name,
        callers=nodes.count(tx),
        feed=news.latest(tx, _NEWS_ITEMS),
        notice=summary.read_notice(tx),
        minute=tx.now // MINUTE,
        wall=hearing.wall(tx, 0, _WALL_LINES),
        last_move=tables.last_move(tx),
        last_challenge=challenges.last_left(tx),
    )


def read_lobby(
    tx: Transaction, common: Common, player: int, games: list[Game], level: int | None
) -> Lobby:
    offered, allotted = [], allotments.of_games(tx, player, games, level)
    for number, (game, left) in enumerate(zip(games, allotted, strict=True), 1):
        today = None if left.today is None else left.today + left.granted
        offered.append(Offered(number, game, today, left.make_up))
    feed, has_paper = common.feed, papers.is_published(tx)
    if has_paper and any(item.player == player for item in feed):
        # With a paper to fill the box, nobody need be told what they did themselves.
        feed = news.latest(tx, _NEWS_ITEMS, besides=player)
    front_page = paper.front_page(tx.today) if has_paper and not feed else None
    for_anyone = (tx.now, common.season, common.callers, feed, front_page, offered)
    if guests.is_guest(tx, player):
        return Lobby(*for_anyone, is_guest=True)
    if descent := summary.read_summary(tx, player, common.notice):
        offered.insert(0, Offered(0, DESCENT, descent.day.left))
    featured = None if descent else next((game for game in games if game.daily), None)
    names = {game.name for game in games}
    wall = hearing.wall(tx, player, _WALL_LINES) if common.wall else []  # less any that they mute
    return Lobby(
        *for_anyone,
        descent=descent,
        daily=(featured, daily.status(tx, player, featured)) if featured else None,
        podium=daily.podium(tx, featured) if featured else [],
        tables=[table for table in tables.listed_for(tx, player) if table.game in names],
        challenges=leaving.waiting_for(tx, player, games),
        wall=wall if tx.settings.talk.has_wall else None,
    )
