"""A player's arrival, and what has happened since their last call."""

from msgspec import Struct

from door.base.errors import Refused
from door.base.reasons import Reason
from door.catalog import with_descent
from door.store import all_boards
from door.store.db import schema
from door.store.db.transaction import FIRST_CALL_OF_DAY, JOBS_WAITING, Transaction
from door.store.descent import rooms
from door.store.halls import champions, seasons
from door.store.jobs import queue, redating
from door.store.journals import waiting
from door.store.players import news, players, sysops
from door.store.players.news import Item
from door.store.players.players import Player
from door.store.plays import allotments, tables


class Arrival(Struct, frozen=True):
    player: Player
    at: int
    news: list[Item]
    tables_due: int
    running: int = 0  # the board's running time, which games are given
    new_league: str = ""  # the name of an InterBBS league that they have yet to be asked about
    has_unfinished_games: bool = False

    @property
    def has_news(self) -> bool:
        return bool(self.news or self.tables_due)


def arrive(tx: Transaction, node: int, player_id: int, way: str) -> Arrival:
    player = players.get(tx, player_id)
    if player.banned:
        raise Refused(Reason.BANNED)
    open_day(tx)
    if tx.fact("last call day") != str(tx.today):
        tx.set_fact("last call day", str(tx.today))
        tx.announcements.add(FIRST_CALL_OF_DAY)
    if queue.first(tx):  # whoever had it in hand may have been killed
        tx.announcements.add(JOBS_WAITING)
    tx.update(schema.nodes, {"id": node}, player_id=player.id, doing="In the lobby")
    tx.update(schema.players, {"id": player.id}, last_call_at=tx.now)
    caller = None if player.guest else player.id  # a guest's call is counted, but not listed
    tx.insert(schema.calls, player_id=caller, way=way, day=tx.today, at=tx.now)
    told = news.notices_for(tx, player.id) + _champions(tx, player)
    league = all_boards.current(tx) if player.travels is None and not player.guest else None
    due = tables.due_for(tx, player.id)
    unfinished = waiting.has_any(tx, player.id)
    return Arrival(player, tx.now, told, due, tx.running, league.name if league else "", unfinished)


def open_day(tx: Transaction) -> None:
    """Bring the season, the feed's champions, the allotments and the rooms up to today."""
    sysops.tie_new_entries(tx)
    redating.redate_some(tx)
    allotments.note_rates(tx)
    season = seasons.turn(tx)
    crowned = int(tx.fact("crowned until") or 0)
    if crowned < season.first_day or (crowned > tx.today and not tx.timeline.steps):
        tx.set_fact("crowned until", str(season.first_day))
        past = [each for each in reversed(seasons.finished(tx)) if each.first_day >= crowned]
        champions.forget_early(tx)
        champions.name(tx, past)
        for champion in champions.of_seasons(tx, past):
            topic = champions.news_topic(champion.game, champion.season.id)
            news.post(tx, champion.entry.player, _title_won(tx, champion), topic=topic)
    rooms.deal_ahead(tx)


def _champions(tx: Transaction, player: Player) -> list[Item]:
    """The news of who won, if a season has ended since the player last called."""
    if player.last_call_at is None:
        return []
    last_day = tx.settings.day(player.last_call_at).toordinal()
    missed = [season for season in seasons.finished(tx, 1) if not season.is_over(last_day)]
    return [
        Item(tx.now, champion.entry.full_name, _title_won(tx, champion) + ".")
        for champion in champions.of_seasons(tx, missed)
    ]


def _title_won(tx: Transaction, champion: champions.Champion) -> str:
    title = with_descent(tx.games)[champion.game].title.removeprefix("The ")
    return f"won the {title} season ({champion.season.name})"
