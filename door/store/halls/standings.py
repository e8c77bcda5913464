"""Enters each result in the standings, and tells those whom it concerns."""

from collections.abc import Iterator
from itertools import takewhile

from sqlalchemy import bindparam, select

from door.kit import Game, Hall
from door.store.db.schema import standings
from door.store.db.transaction import HALLS_CHANGED, Transaction
from door.store.halls import folding, halls
from door.store.halls.folding import KEY, RANKING, Row, Scored
from door.store.halls.halls import ALL_TIME, Entry
from door.store.players import news
from door.store.plays import modes
from door.store.plays.allotments import DAILY_NUMBER
from door.store.plays.daily import STREAK

_ENTRIES = select(standings).where(*(standings.c[name] == bindparam(name) for name in KEY[:-1]))
_TO_FOLD = select(standings).where(
    standings.c.player_id == bindparam("player"),
    standings.c.game == bindparam("game"),
    standings.c.period.in_(bindparam("periods", expanding=True)),
    standings.c.entry.in_([0, bindparam("play")]),
)


def enter(tx: Transaction, game: Game, scored: Scored) -> None:
    posted, failed = False, set[str]()
    for hall, period, key, old in _rows_to_fold(tx, game, scored):
        new = folding.folded(hall, old or key, scored, failed)
        if new is None:
            continue
        moved = new["result_id"] == scored.id and new["merit"] is not None
        shows = moved and hall.key != STREAK.key and _makes_the_hall(tx, hall, old, new)
        before = halls.top(tx, game, hall, period) if shows else None
        if old:
            tx.update(standings, key, **{name: new[name] for name in new.keys() - key.keys()})
        else:
            tx.insert(standings, **new)
        if hall.key == STREAK.key:
            tx.announcements.add(HALLS_CHANGED)
        elif before is not None:
            tx.announcements.add(HALLS_CHANGED)
            if period == (scored.season if hall.seasonal else ALL_TIME):
                _tell_the_overtaken(tx, game, hall, before, new)
            if period == ALL_TIME and not posted:
                posted = _post_record(tx, game, hall, before, new)
        if hall.row_per_play:
            _trim(tx, hall, key)
    folding.note_halls_behind(tx, game, failed)
    if scored.result.won and not posted and not scored.play.too_fast:
        _post_win(tx, game, scored)


def value_of(tx: Transaction, game: Game, hall: Hall, period: int, player: int) -> int:
    """A player's standing without their rank, which costs more to find. 0 if they have none."""
    row = tx.get(standings, player_id=player, game=game.name, period=period, hall=hall.key, entry=0)
    return halls.merit(hall, row.merit or 0) if row else 0


def _rows_to_fold(
    tx: Transaction, game: Game, scored: Scored
) -> Iterator[tuple[Hall, int, Row, Row | None]]:
    """Each hall and period that a result enters, with the key of the player's row and that row."""
    places, play = list(folding.places(game, scored)), scored.play
    periods = sorted({period for _, period in places})
    rows = tx.all(_TO_FOLD, player=play.player_id, game=game.name, periods=periods, play=play.id)
    held = {(row.hall, row.period, row.entry): row._asdict() for row in rows}
    for hall, period in places:
        key = folding.key_of(game, hall, period, scored)
        yield hall, period, key, held.get((hall.key, period, key["entry"]))


def _trim(tx: Transaction, hall: Hall, key: Row) -> None:
    theirs = [row._asdict() for row in tx.all(_ENTRIES, **key)]
    for row in folding.surplus(hall, theirs):
        tx.delete(standings, **{name: row[name] for name in KEY})


def _beats(hall: Hall, row: Row, entry: Entry) -> bool:
    theirs = (halls.merit(hall, entry.standing.value), entry.standing.tie)
    return (row["merit"], row["tie"]) < theirs


def _makes_the_hall(tx: Transaction, hall: Hall, old: Row | None, new: Row) -> bool:
    """Whether the row was or will be in sight. Most are not, and need no more work."""
    last = halls.last_place(tx, new["game"], hall, new["period"])
    placed = (row for row in (old, new) if row and row["merit"] is not None)
    return last is None or any(RANKING(row) <= last for row in placed)


def _tell_the_overtaken(
    tx: Transaction, game: Game, hall: Hall, before: list[Entry], row: Row
) -> None:
    """Notify the player whose place was taken. Those who only slip down a place are not told."""
    player, topic = row["player_id"], f"{game.name} {hall.key}"
    # A standing can fall, and then still beats those who were behind it already.
    ahead = takewhile(lambda entry: hall.row_per_play or entry.player != player, before)
    loser = next((entry for entry in ahead if _beats(hall, row, entry)), None)
    if loser and loser.player != player:
        text = f"took your #{loser.rank} place in {game.title}: {hall.title}."
        is_record = loser.rank == 1 and halls.has_single_plays(hall)
        play = row["play_id"] if is_record else None
        news.notify(tx, loser.player, topic, text, about=player, record_play=play)


def _post_win(tx: Transaction, game: Game, scored: Scored) -> None:
    play, text = scored.play, f"{scored.result.outcome or 'won'} in {game.title}"
    if play.slot_number == DAILY_NUMBER:
        text += "'s daily" if game.daily and play.mode != modes.MAKE_UP else "'s room"
    news.post(tx, play.player_id, text, play.id, topic=f"win {game.name}")


def _post_record(tx: Transaction, game: Game, hall: Hall, before: list[Entry], row: Row) -> bool:
    """Put it in the feed if the row has set a record, and say whether it has."""
    if not halls.has_single_plays(hall) or not before:
        return False
    if not _beats(hall, row, before[0]):
        return False
    leader = halls.top(tx, game, hall, ALL_TIME, 1)[0]
    text = f"set a {game.title} record: {hall.title}, {leader.shown}"
    news.post(tx, row["player_id"], text, row["play_id"])
    return True
