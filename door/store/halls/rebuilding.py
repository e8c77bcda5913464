"""Folds the standings afresh from the plays."""

from collections import defaultdict
from typing import Any

from sqlalchemy import bindparam, select

from door.base.progress import Progress, unwatched
from door.descent.game import DESCENT
from door.kit import Game
from door.store.db import batches
from door.store.db.schema import players, plays, results, standings
from door.store.db.sessions import Store
from door.store.db.transaction import HALLS_CHANGED, Transaction
from door.store.halls import folding, linked_pasts
from door.store.halls.folding import KEY, Row, Scored
from door.store.halls.linked_pasts import LinkedPasts, Place, Rows
from door.store.jobs import queue
from door.store.plays.allotments import DAILY_NUMBER

FEW_RESULTS = 50  # a player with no more than this is rebuilt at once, and not by a job
_REWORKS = "plays reworked"  # a fact that counts the times when old plays have changed
_SCORED = select(
    plays,
    results.c.id.label("result_id"),
    results.c.season_id.label("result_season"),
    results.c.at,
    results.c.document,
).join_from(results, plays)
_CLEAR = standings.delete().where(*(standings.c[name] == bindparam(name) for name in KEY[:-1]))


class _Rebuild:
    """What one player's standings in one game should be, and where the stored ones differ."""

    def __init__(self, tx: Transaction, game: Game, player: int) -> None:
        self._game, self._player = game, player
        self._pasts = LinkedPasts(tx, game, player)
        self._reworks, self._last_result = tx.fact(_REWORKS), linked_pasts.last_result(tx)
        self.failed: set[str] = set()  # the keys of the halls that could not take a result
        self.outdated = False
        theirs = _SCORED.where(plays.c.player_id == player, _plays_of(game))
        for row in tx.db.execute(theirs.order_by(results.c.id)):
            self._fold(row)
        self._wanted = self._pasts.rows_now()
        held: Rows = defaultdict(dict)
        stored = tx.db.execute(select(standings).filter_by(player_id=player, game=game.name))
        for each in stored.mappings():
            held[each["hall"], each["period"]][each["entry"]] = dict(each)
        self.wrong = {at for at in {*held, *self._wanted} if held[at] != self._wanted[at]}

    def write_some(self, tx: Transaction) -> bool:
        """Correct one batch of rows, and say whether any is left."""
        if tx.get(players, id=self._player) is None:
            return False
        if tx.fact(_REWORKS) != self._reworks:
            self.outdated = True
            return False
        self._catch_up(tx)
        keys: list[Row] = []
        rows: list[Row] = []
        while self.wrong and max(len(keys), len(rows)) < batches.ROWS:
            hall, period = place = self.wrong.pop()
            keys.append(dict(zip(KEY, (self._player, self._game.name, period, hall), strict=False)))
            rows += self._wanted[place].values()
        if keys:
            tx.db.execute(_CLEAR, keys)
            tx.announcements.add(HALLS_CHANGED)
        if rows:
            tx.db.execute(standings.insert(), rows)
        folding.note_halls_behind(tx, self._game, self.failed)
        return bool(self.wrong)

    def _catch_up(self, tx: Transaction) -> None:
        """Fold in the results that the player has gained since this rebuild began."""
        since = _SCORED.where(results.c.id > self._last_result).order_by(results.c.id)
        for row in tx.all(since.add_columns(_plays_of(self._game).label("is_of_game"))):
            self._last_result = row.result_id
            if row.player_id == self._player and row.is_of_game:
                self.wrong.update(self._fold(row))

    def _fold(self, row: Any) -> list[Place]:
        if row.struck:
            return []
        result = folding.stored_result(row.document)
        scored, touched = Scored(row.result_id, row.at, row.result_season, result, row), []
        if self._game is DESCENT:
            scored = folding.as_depth(scored)
        rows = self._pasts.rows_for(row.result_id, row.played_as)
        for hall, period in folding.places(self._game, scored):
            key = folding.key_of(self._game, hall, period, scored)
            theirs = rows[hall.key, period]
            touched.append((hall.key, period))
            if new := folding.folded(hall, theirs.get(key["entry"], key), scored, self.failed):
                theirs[key["entry"]] = new
                for surplus in folding.surplus(hall, list(theirs.values())):
                    del theirs[surplus["entry"]]
        return touched


def rebuild(tx: Transaction, game: Game, player: int) -> None:
    """Rebuild a player's standings in this one write, however long that takes."""
    work = _Rebuild(tx, game, player)
    while work.write_some(tx):
        pass


def rebuild_soon(tx: Transaction, game: Game, player: int) -> bool:
    """Call this after a change to old plays. False means that a job has been left to do it."""
    theirs = select(results.c.id).join_from(plays, results)
    theirs = theirs.where(plays.c.player_id == player, _plays_of(game))
    if tx.value(theirs.offset(FEW_RESULTS).limit(1)):
        rebuild_later(tx, game.name, player)
        return False
    _note_rework(tx)
    rebuild(tx, game, player)
    return True


def rebuild_later(tx: Transaction, game: str, player: int) -> None:
    _note_rework(tx)
    queue.add(tx, "rebuild", player, game)


def rebuild_in_steps(store: Store, game: Game, player: int) -> set[str]:
    """The folding is done in a read, which holds up nobody. Gives the halls that failed."""
    while True:
        work = store.read(_Rebuild, game, player)
        if work.wrong or work.failed:
            store.write_in_batches(work.write_some)
        if not work.outdated:
            return work.failed


def rebuild_game(store: Store, game: Game, progress: Progress = unwatched) -> set[str]:
    """This is safe to interrupt, and to run while callers play. Gives the halls that failed."""
    query = select(plays.c.player_id).where(_plays_of(game)).distinct()
    failed: set[str] = set()
    its_players = store.read(lambda tx: tx.values(query))
    for done, player in enumerate(its_players, 1):
        failed |= rebuild_in_steps(store, game, player)
        progress(done / len(its_players))
    store.write(folding.set_halls_behind, game, failed)
    return failed


def _plays_of(game: Game) -> Any:
    if game is not DESCENT:
        return plays.c.game == game.name
    plain_daily = (plays.c.slot_number == DAILY_NUMBER) & (plays.c.mode == "")
    return plays.c.lanterns.is_not(None) | plain_daily


def _note_rework(tx: Transaction) -> None:
    """Count a change to old plays, so that any rebuild in another process starts again."""
    tx.set_fact(_REWORKS, str(int(tx.fact(_REWORKS) or 0) + 1))
