"""The paper's news from the other boards of an InterBBS league."""

from sqlalchemy import bindparam, select

from door.store import all_boards
from door.store.db.schema import challenges, players, plays, takes
from door.store.db.transaction import Transaction

_MOST_LINES = 3
_DUELS = 2
_VERDICTS = {
    1: "{taker} beat the ghost of {challenger} at {game}.",
    0: "{taker} drew with the ghost of {challenger} at {game}.",
    -1: "The ghost of {challenger} beat {taker} at {game}.",
}


def lines(tx: Transaction, reader: int | None) -> list[str]:
    if all_boards.current(tx) is None:
        return []
    return [*_duels(tx, reader), *all_boards.news_of(tx, tx.today - 1)][:_MOST_LINES]


def _duels(tx: Transaction, reader: int | None) -> list[str]:
    """Challenges between boards since yesterday began. The reader's own come first."""
    taker, challenger = players.alias(), players.alias()
    rows = tx.all(
        select(takes.c.verdict, challenges.c.game)
        .add_columns(taker.c.id.label("taker_id"), challenger.c.id.label("challenger_id"))
        .add_columns(taker.c.name.label("taker"), challenger.c.name.label("challenger"))
        .select_from(plays.join(takes, takes.c.play_id == plays.c.id))
        .join(challenges, challenges.c.id == takes.c.challenge_id)
        .join(taker, taker.c.id == takes.c.player_id)
        .join(challenger, challenger.c.id == challenges.c.player_id)
        .where(plays.c.day >= bindparam("since"), ~plays.c.struck, takes.c.verdict.is_not(None))
        .where(taker.c.afar | challenger.c.afar, challenges.c.game.in_(list(tx.games)))
        .order_by(plays.c.id.desc()),
        since=tx.today - 1,
    )
    told = sorted(rows, key=lambda row: reader not in (row.taker_id, row.challenger_id))[:_DUELS]
    return [
        _VERDICTS[row.verdict].format(
            taker=row.taker, challenger=row.challenger, game=tx.games[row.game].title
        )
        for row in told
    ]
