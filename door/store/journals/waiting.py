"""Games whose line has gone: offering one to its player, handing it over, and ending it."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import bindparam, select

from door import kit
from door.base.clock import MINUTE
from door.base.errors import Refused
from door.kit.checks import GameMistake
from door.store.db import schema
from door.store.db.transaction import Transaction
from door.store.journals import journals
from door.store.journals.entries import CannotRebuild, read_heading
from door.store.journals.journals import HELD, WAITING, Journal
from door.store.nodes import nodes
from door.store.players import news, players
from door.store.plays import game_requests, plays, tables
from door.store.plays.game_requests import Choice, PlayContext, Saves

_REQUESTS: dict[str, type[Any]] = {kind.__name__: kind for kind in game_requests.STORED}
_ENDED_AT_ONCE = 20  # in one write
_rows = schema.journals
_UNFINISHED = select(_rows).where(_rows.c.state.in_((HELD, WAITING))).order_by(_rows.c.at.desc())
_OF_PLAYER = _UNFINISHED.filter_by(player_id=bindparam("player"))
_GONE = "That game is no longer waiting."


class Parting(Struct, frozen=True):
    """What a game asked for on hearing `Left`. It is granted only if nobody comes back."""

    at: int  # by the game's own clock
    table_version: int = 0
    requests: list[tuple[str, Any]] = []

    @classmethod
    def of(cls, at: int, table_version: int, requests: Sequence[kit.Request]) -> "Parting":
        stored = [each for each in requests if isinstance(each, game_requests.STORED)]
        return cls(at, table_version, [(type(each).__name__, each) for each in stored])


class Unfinished(Struct, frozen=True):
    journal: str
    game: str
    offered: bool  # False if nothing hangs on it, so that only a redial goes back to it
    at_table: bool
    giving_back: bool
    holder: int | None  # the node's id, while a line still has it
    left: int  # milliseconds until it ends


class Kept(Struct, frozen=True):
    journal: Journal
    dropped_at: int | None  # by the game's clock; unknown if its process was killed
    one_try: bool  # it cannot be given back


def begin(tx: Transaction, journal: str, parting: Parting, giving_back: bool) -> None:
    row = tx.get(_rows, id=journal)
    journals.let_wait(tx, row, tx.running, giving_back, msgspec.json.encode(parting))
    if not _is_offered(tx, row):  # its player may go on elsewhere, so nothing is held back
        _grant_parting(tx, tx.get(_rows, id=journal))
        tx.update(_rows, {"id": journal}, parting=msgspec.json.encode(Parting(parting.at)))


def of_player(tx: Transaction, node: int, game: str | None = None) -> list[Unfinished]:
    """Those of the player on this node, the latest first."""
    wait = tx.settings.board.resume_minutes * MINUTE
    return [
        Unfinished(
            row.id,
            row.game,
            _is_offered(tx, row),
            row.table_id is not None,
            row.giving_back and row.state == WAITING,
            row.node_id if row.state == HELD else None,
            wait if row.state == HELD else row.at + wait - tx.running,
        )
        for row in tx.all(_OF_PLAYER, player=nodes.player_on(tx, node))
        if row.game in tx.games and game in (None, row.game)
        if row.state == WAITING or (wait and row.node_id != node)
    ]


def ask_for(tx: Transaction, journal: str) -> None:
    """Have the line that holds it hang up, if its process is still there to hear."""
    if (row := tx.get(_rows, id=journal)) and row.state == HELD:
        nodes.signal(tx, row.node_id, nodes.TAKE_OVER, journal)


def is_held(tx: Transaction, journal: str) -> bool:
    return tx.get(_rows, id=journal, state=HELD) is not None


def collect(tx: Transaction, journal: str, node: int) -> Kept:
    """From now on, the line that held it can neither add to it nor have a request granted."""
    row = _take(tx, journal, node)
    kept = journals.load(tx, journal)
    choice = msgspec.json.decode(kept.heading.choice, type=Choice)
    dropped_at = msgspec.json.decode(row.parting, type=Parting).at if row.parting else None
    return Kept(kept, dropped_at, choice.daily or choice.mode in ("room", "challenge"))


def hand_over(tx: Transaction, journal: str, length: int, node: int, process: int) -> PlayContext:
    """`length` is that of the journal which the new line has rebuilt its game from."""
    if tx.get(_rows, id=journal, state=WAITING, length=length) is None:
        raise Refused(_GONE)
    tx.update(_rows, {"id": journal}, state=HELD, node_id=node, process_id=process, parting=None)
    if play := journals.open_play(tx, journal):
        tx.update(schema.plays, {"id": play}, process_id=process)
        tx.log_lines.append(f"play {play}: resumed")
    return _context(tx, tx.get(_rows, id=journal))


def abandon(
    tx: Transaction,
    journal: str,
    node: int,
    parting: Parting | None = None,
    giving_back: bool = False,
) -> str:
    """Gives what became of it. `parting` is for a game whose process was killed."""
    row = _take(tx, journal, node)
    tx.update(
        _rows,
        {"id": journal},
        parting=row.parting or (parting and msgspec.json.encode(parting)),
        giving_back=row.giving_back or giving_back,
    )
    return end(tx, journal, notify=False)


def end_overdue(tx: Transaction) -> None:
    query = select(_rows.c.id).filter_by(state=WAITING).where(_rows.c.at <= _overdue_since(tx))
    for journal in tx.values(query.order_by(_rows.c.at).limit(_ENDED_AT_ONCE)):
        end(tx, journal)


def end_overdue_of(tx: Transaction, player: int) -> None:
    for row in reversed(tx.all(_OF_PLAYER, player=player)):
        if row.state == WAITING and row.at <= _overdue_since(tx):
            end(tx, row.id)


def end(tx: Transaction, journal: str, notify: bool = True) -> str:
    """As its hang-up would have. Gives a line for its player, or "" if nothing hung on it."""
    row, play = tx.get(_rows, id=journal), journals.open_play(tx, journal)
    _grant_parting(tx, row)
    line = ""
    if play:
        close_play(tx, play, row.giving_back)
        line = _became_of(tx, row.game, play)
        if notify:
            news.notify(tx, row.player_id, f"unfinished {row.game}", line)
    journals.close(tx, journal)
    return line


def forget(tx: Transaction, journal: str) -> None:
    if tx.get(_rows, id=journal, state=WAITING):
        end(tx, journal)


def close_play(tx: Transaction, play: int, giving_back: bool) -> None:
    if giving_back:
        plays.give_back(tx, play)
    else:
        plays.record(tx, play, plays.UNFINISHED)


def _overdue_since(tx: Transaction) -> int:
    return tx.running - tx.settings.board.resume_minutes * MINUTE


def _take(tx: Transaction, journal: str, node: int) -> Any:
    row = tx.first(_UNFINISHED.filter_by(id=journal, player_id=nodes.player_on(tx, node)))
    if row is None:
        raise Refused(_GONE)
    if row.state == HELD:  # its process has not answered
        process = tx.get(schema.processes, id=row.process_id)
        journals.let_wait(tx, row, tx.running, giving_back=bool(process and process.server))
    return tx.get(_rows, id=journal)


def _is_offered(tx: Transaction, row: Any) -> bool:
    if row.table_id is None:
        return bool(row.offered or journals.open_play(tx, row.id))
    table = tables.load(tx, row.table_id)
    if table is None or (seat := table.seat_of(row.player_id)) is None:
        return False
    return not (table.status.over or seat in table.status.gone)


def _context(tx: Transaction, row: Any) -> PlayContext:
    heading, play = read_heading(row.heading), journals.open_play(tx, row.id)
    context = PlayContext(
        game=tx.games[row.game],
        node=row.node_id,
        process=row.process_id,
        level=heading.level,
        choice=msgspec.json.decode(heading.choice, type=Choice),
        daily_of=heading.daily_of,
        play=play,
        latest=play,
        saves=Saves(deepcopy(players.progress_in(tx, row.player_id, row.game))),
    )
    if row.table_id is None:
        return context
    return game_requests.at_table(tx, context, row.player_id, row.table_id)


def _grant_parting(tx: Transaction, row: Any) -> None:
    if row.parting is None or row.game not in tx.games:
        return
    # A game's mistake here must not stop every other overdue game from ending.
    with suppress(Refused, CannotRebuild, GameMistake, msgspec.DecodeError):
        parting, context = msgspec.json.decode(row.parting, type=Parting), _context(tx, row)
        requests = [msgspec.convert(fields, _REQUESTS[kind]) for kind, fields in parting.requests]
        if row.giving_back:
            requests = [each for each in requests if isinstance(each, kit.Save)]
        if context.table:
            context = replace(context, table=replace(context.table, version=parting.table_version))
        if requests:
            granted, _ = game_requests.grant(tx, context, row.player_id, requests)
            if granted.play and granted.play != context.play and granted.table is None:
                plays.record(tx, granted.play, plays.UNFINISHED)


def _became_of(tx: Transaction, name: str, play: int) -> str:
    game = tx.games.get(name)
    lead = f"Your unfinished game of {game.title if game else name}"
    document = tx.value(select(plays.LAST_RESULT).select_from(schema.plays).filter_by(id=play))
    if document is None:
        return f"{lead} was given back, as that was not your doing."
    figures = msgspec.convert(document, kit.Result).figures
    score = figures.get("score", next(iter(figures.values()), None))
    return f"{lead} ended with no score." if score is None else f"{lead} scored {score:,}."
