"""Folds the standings afresh from the plays."""

from collections import defaultdict
from operator import itemgetter
from typing import Any

from msgspec import Struct
from sqlalchemy import func, select

from door.kit import Game
from door.store.db.schema import plays, results, standings
from door.store.db.sessions import Store
from door.store.db.transaction import HALLS_CHANGED, Transaction
from door.store.halls import folding
from door.store.halls.folding import KEY, Row, Scored

_key_of = itemgetter(*KEY)


class _Plan(Struct, frozen=True):
    """How one player's stored standings in one game differ from what their plays give."""

    basis: Any  # what had been played when it was made
    stale: list[Row]
    fresh: list[Row]
    failed: set[str]  # the keys of the halls that could not take a result


def rebuild(tx: Transaction, game: Game, player: int) -> None:
    _apply(tx, game, player, _plan(tx, game, player))


def rebuild_in_steps(store: Store, game: Game, player: int) -> set[str]:
    """The folding is done in a read, which holds up nobody. Gives the halls that failed."""
    while True:
        plan = store.read(_plan, game, player)
        if not (plan.stale or plan.fresh or plan.failed) or store.write(_apply, game, player, plan):
            return plan.failed


def rebuild_game(store: Store, game: Game) -> set[str]:
    """Safe to interrupt, and while callers play. Gives the halls that failed."""
    query = select(plays.c.player_id).filter_by(game=game.name).distinct()
    failed: set[str] = set()
    for player in store.read(lambda tx: tx.values(query)):
        failed |= rebuild_in_steps(store, game, player)
    store.write(folding.set_halls_behind, game, failed)
    return failed


def _counted(game: Game, player: int, *columns: Any) -> Any:
    theirs = (plays.c.player_id == player, plays.c.game == game.name, ~plays.c.struck)
    return select(*columns).join_from(results, plays).where(*theirs)


def _basis(tx: Transaction, game: Game, player: int) -> Any:
    return tuple(tx.first(_counted(game, player, func.count(), func.sum(results.c.id))))


def _plan(tx: Transaction, game: Game, player: int) -> _Plan:
    columns = (results.c.id.label("result_id"), results.c.season_id.label("result_season"))
    query = _counted(game, player, plays, *columns, results.c.at, results.c.document)
    places: defaultdict[tuple[str, int], dict[int, Row]] = defaultdict(dict)  # by entry
    failed: set[str] = set()
    for row in tx.db.execute(query.order_by(results.c.id)):
        result = folding.stored_result(row.document)
        scored = Scored(row.result_id, row.at, row.result_season, result, row)
        for hall, period in folding.places(game, scored):
            key = folding.key_of(game, hall, period, scored)
            theirs = places[hall.key, period]
            if new := folding.folded(hall, theirs.get(key["entry"], key), scored, failed):
                theirs[key["entry"]] = new
                for surplus in folding.surplus(hall, list(theirs.values())):
                    del theirs[surplus["entry"]]
    wanted = {_key_of(row): row for theirs in places.values() for row in theirs.values()}
    stored = tx.db.execute(select(standings).filter_by(player_id=player, game=game.name))
    held = {_key_of(row): dict(row) for row in stored.mappings()}
    stale = [row for key, row in held.items() if wanted.get(key) != row]
    fresh = [row for key, row in wanted.items() if held.get(key) != row]
    return _Plan(_basis(tx, game, player), stale, fresh, failed)


def _apply(tx: Transaction, game: Game, player: int, plan: _Plan) -> bool:
    """False if the player has played, or lost a play, since the plan was made."""
    if _basis(tx, game, player) != plan.basis:
        return False
    for row in (*plan.stale, *plan.fresh):
        tx.delete(standings, **{name: row[name] for name in KEY})
    if plan.fresh:
        tx.db.execute(standings.insert(), plan.fresh)
    folding.note_halls_behind(tx, game, plan.failed)
    tx.announcements.add(HALLS_CHANGED)
    return True
