"""What the runner asks of the store: a game's start, and all that one event asked for."""

import secrets
from collections.abc import Sequence
from copy import deepcopy

from msgspec import Struct, field
from msgspec.structs import replace

from door.base.errors import Refused
from door.kit import Begin, Game, Move, Progress, Record, Report, Request, Save
from door.store.db.transaction import Transaction
from door.store.nodes import nodes
from door.store.players import feedback, players
from door.store.plays import allotments, daily, plays, tables
from door.store.plays.tables import SharedTable


class _Saves(Struct):
    """Whether the player's progress has been saved from another node since this game opened."""

    expected: Progress = {}
    shared: bool = False


class Stake(Struct, frozen=True, kw_only=True):
    """Where one caller stands in one game."""

    game: Game
    node: int
    process: int
    level: int | None
    daily_of: int | None = None
    play: int | None = None  # the open one
    latest: int | None = None  # the same, but it stays once the play has ended
    table: SharedTable | None = None
    saves: _Saves = field(default_factory=_Saves)  # changed in place, as nobody awaits a save


class Opening(Struct, frozen=True):
    stake: Stake
    seed: int
    progress: Progress
    games_left: int | None


def open_game(tx: Transaction, stake: Stake, is_daily: bool, table: int | None) -> Opening:
    player, game = nodes.player_on(tx, stake.node), stake.game
    progress = players.progress_in(tx, player, game.name)
    stake = replace(stake, saves=_Saves(deepcopy(progress)))
    if not tx.settings.options(game).enabled:
        raise Refused(f"The sysop has switched {game.title} off.")
    if is_daily:
        if daily.tried(tx, player, game):
            raise Refused("You have had your try at today's daily. Come back tomorrow!")
        return Opening(replace(stake, daily_of=tx.today), daily.seed(tx, game), progress, 1)
    left = allotments.allotment(tx, player, game, stake.level).total
    if table is not None:
        stake = _at_table(tx, stake, player, table)
    elif left == 0 and not game.free_play:
        raise Refused("You have no games left today. Come back tomorrow!")
    return Opening(stake, secrets.randbits(128), progress, left)


def commit(tx: Transaction, stake: Stake, requests: Sequence[Request]) -> tuple[Stake, bool]:
    """Grant the requests together. False means that another's move came first, and none was."""
    player = nodes.player_on(tx, stake.node)
    if stake.table:
        seen, stake = stake.table.version, _at_table(tx, stake, player, stake.table.id)
        assert stake.table
        if stake.table.version != seen and any(isinstance(each, Move) for each in requests):
            return stake, False
    # A move goes first, because it may give the caller the seat that the rest are about.
    for request in sorted(requests, key=lambda each: not isinstance(each, Move)):
        match request:
            case Move():
                table = tables.move(tx, stake.table, stake.game.name, player, request)
                stake = _at_table(tx, stake, player, table)
            case Begin():
                stake = _begin(tx, stake, player)
            case Record():
                stake = _record(tx, stake, request)
            case Save(progress):
                _save(tx, stake, player, progress)
            case Report(text):
                feedback.leave(tx, player, stake.game.name, text)
    if stake.table:
        tables.close_finished_seats(tx, stake.table)
    return stake, True


def _at_table(tx: Transaction, stake: Stake, player: int, table_id: int) -> Stake:
    if (table := tables.load(tx, table_id)) is None or table.game != stake.game.name:
        raise Refused("That table has been cleared away.")
    seat = table.seat_of(player)
    over = seat is None or table.status.over or seat in table.status.gone
    play = None if over or seat is None else table.plays[seat]
    return replace(stake, table=table, play=play, latest=play or stake.latest)


def _save(tx: Transaction, stake: Stake, player: int, progress: Progress) -> None:
    game, saves = stake.game, stake.saves
    stored = players.progress_in(tx, player, game.name)
    saves.shared = saves.shared or stored != saves.expected
    if saves.shared and stored and game.merge_progress:
        progress = game.merge_progress(progress, stored)
    players.save_progress(tx, player, game.name, progress)
    saves.expected = players.progress_in(tx, player, game.name)


def _begin(tx: Transaction, stake: Stake, player: int) -> Stake:
    if stake.table is None:
        if stake.play:
            plays.record(tx, stake.play, plays.UNFINISHED)
        play = plays.begin(tx, player, stake.game, stake.level, stake.process, stake.daily_of)
        return replace(stake, play=play, latest=play)
    # The move in this same event may already have passed the turn on.
    for seat, holder in enumerate(stake.table.players):
        if holder == player and stake.table.plays[seat] is None:
            play = plays.begin(tx, player, stake.game, stake.level)
            tables.charge_seat(tx, stake.table, seat, play)
            break
    return _at_table(tx, stake, player, stake.table.id)


def _record(tx: Transaction, stake: Stake, request: Record) -> Stake:
    play = stake.play
    if stake.table:
        seat = request.seat
        if seat is None:
            seat = stake.table.seat_of(nodes.player_on(tx, stake.node))
        play = None if seat is None else stake.table.plays[seat]
    if play is None:
        return stake
    if not plays.record(tx, play, request.result, request.final) and not stake.table:
        raise Refused("The board lost track of that game, so it could not be scored.")
    return replace(stake, play=None) if request.final and play == stake.play else stake
