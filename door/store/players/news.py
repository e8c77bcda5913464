"""What callers are told: notices for one player's next call, and the lobby's feed."""

from msgspec import Struct
from sqlalchemy import bindparam, select

from door.store.board_tags import shown_name
from door.store.db.schema import feed, notices, players
from door.store.db.transaction import Transaction
from door.store.talk import hearing

FEED_LENGTH = 50
ANSWERED, CHALLENGED = "feedback", "challenged"  # topics, each followed by a number

_NOTICES = (
    select(notices.c.at, players.c.name, players.c.board, notices.c.text, notices.c.remark_id)
    .outerjoin_from(notices, players, players.c.id == notices.c.about_id)
    .where(notices.c.player_id == bindparam("player"))
    .order_by(notices.c.at, notices.c.topic)
)
_LATEST = (
    select(feed.c.at, players.c.name, players.c.board, feed.c.text, feed.c.player_id)
    .join_from(feed, players)
    .where(feed.c.player_id != bindparam("besides"))
    .order_by(feed.c.id.desc())
    .limit(bindparam("most"))
)
_OLDER = feed.alias().c.id
_NEWEST_SURPLUS = (
    select(_OLDER).order_by(_OLDER.desc()).offset(FEED_LENGTH).limit(1).scalar_subquery()
)


class Item(Struct, frozen=True):
    at: int
    name: str  # who it is about; may be ""
    text: str
    player: int | None = None  # in the feed, whose item it is


def notify(
    tx: Transaction,
    player: int,
    topic: str,
    text: str,
    about: int | None = None,
    remark: int | None = None,
    record_play: int | None = None,
) -> None:
    links = {"about_id": about, "remark_id": remark, "record_play": record_play}
    tx.put(notices, {"player_id": player, "topic": topic}, text=text, at=tx.now, **links)


def notices_for(tx: Transaction, player: int) -> list[Item]:
    told = []
    for at, name, board, text, remark in tx.all(_NOTICES, player=player):
        said = hearing.one(tx, player, remark)
        line = f'{text} "{said.text}"' if said else text
        told.append(Item(at, shown_name(tx, name or "", board), line))
    return told


def topics_for(tx: Transaction, player: int) -> list[str]:
    """The topics of the notices that the player has yet to read."""
    return list(tx.values(select(notices.c.topic).where(notices.c.player_id == player)))


def clear_notices(tx: Transaction, player: int, until: int) -> None:
    tx.delete(notices, notices.c.at <= until, player_id=player)


def post(
    tx: Transaction, player: int, text: str, play: int | None = None, topic: str | None = None
) -> None:
    """An item with a topic takes the place of the player's last on that topic."""
    if topic:
        tx.delete(feed, player_id=player, topic=topic)
    tx.insert(feed, player_id=player, play_id=play, topic=topic, text=text, at=tx.now)
    tx.delete(feed, feed.c.id <= _NEWEST_SURPLUS)


def latest(tx: Transaction, limit: int, besides: int = 0) -> list[Item]:
    """`besides` is a player whose own items are left out."""
    rows = tx.all(_LATEST, most=limit, besides=besides)
    return [
        Item(at, shown_name(tx, name, board), text, player)
        for at, name, board, text, player in rows
    ]
