"""What the runner asks of the store: a game's start, and all that one event asked for."""

import secrets
from collections.abc import Sequence
from copy import deepcopy
from datetime import date
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace
from sqlalchemy import select

from door.base.errors import Refused
from door.base.reasons import Reason
from door.kit import Begin, Deal, Game, Move, Progress, Record, Report, Request, Save
from door.kit.checks import GameMistake
from door.kit.offers import Setup
from door.store import all_boards
from door.store.db import schema
from door.store.db.transaction import Transaction
from door.store.descent import tries
from door.store.descent.rooms import RoomKey
from door.store.halls import folding
from door.store.journals import pace
from door.store.nodes import nodes
from door.store.players import appeals, guests, players
from door.store.plays import allotments, daily, modes, plays, secrecy, tables
from door.store.plays.tables import SharedTable
from door.store.rivals import takes
from door.store.rivals.challenges import Challenge

STORED = (Begin, Record, Move, Report, Save)


class Saves(Struct):
    """Tracks whether another node has saved the player's progress since this game opened."""

    expected: Progress = {}
    shared: bool = False


class Choice(Struct, frozen=True, kw_only=True):
    """What the caller chose to play. It is kept in the journal, so give a new field a default."""

    daily: bool = False
    table: int | None = None
    mode: Literal["", "room", "practice", "variant", "challenge"] = ""
    setup: Setup = {}
    seed: int | None = None  # None deals afresh
    again: bool = False  # the game before it asked for another
    day: int | None = None  # the day of the room to take or to practise
    make_up: bool = False
    challenge: int | None = None

    @classmethod
    def of_room(cls, game: Game, key: RoomKey, deal: Deal, seed: int) -> "Choice":
        return cls(
            daily=game.daily is not None and not key.make_up,
            mode="room",
            setup=deal.setup,
            seed=seed,
            day=key.day,
            make_up=key.make_up,
        )

    @classmethod
    def of_challenge(cls, challenge: Challenge) -> "Choice":
        run = challenge.run
        return cls(
            mode="challenge", setup=run.setup, seed=int(run.seed, 16), challenge=challenge.id
        )

    @property
    def play_mode(self) -> str:
        return modes.MAKE_UP if self.make_up else self.mode


class PlayContext(Struct, frozen=True, kw_only=True):
    """Where one caller stands in one game."""

    game: Game
    node: int
    process: int
    level: int | None
    choice: Choice = Choice()
    daily_of: int | None = None
    play: int | None = None  # the play that is open
    latest: int | None = None  # the same, but it stays once the play has ended
    too_fast: int | None = None  # the latest play that was judged too fast
    table: SharedTable | None = None
    saves: Saves = field(default_factory=Saves)  # changed in place, as nobody awaits a save

    @property
    def shared_deal(self) -> secrecy.SharedDeal | None:
        """The deal, if others have it too. A practice has none, as its deal is already open."""
        if self.choice.challenge is not None:
            return secrecy.ChallengeDeal(self.choice.challenge)
        if self.daily_of is not None:
            return secrecy.DaysDeal(self.game.name, self.daily_of, self.choice.make_up)
        return None


class Opening(Struct, frozen=True):
    """All that the store gives a game as it starts."""

    context: PlayContext
    seed: int
    progress: Progress
    games_left: int | None
    next_make_up: str = ""
    first_room: bool = False
    secret: bool = False
    default_rules: bool = False  # other boards play this deal too, so the sysop's options give way


def open_game(tx: Transaction, context: PlayContext) -> Opening:
    player = nodes.player_on(tx, context.node)
    opening = _opening(tx, context, player)
    secret = secrecy.takers(tx, opening.context.shared_deal).besides(player)
    return replace(opening, secret=secret, default_rules=_is_a_leagues(tx, context.choice))


def _is_a_leagues(tx: Transaction, choice: Choice) -> bool:
    """Whether other boards of a league play this deal too."""
    if choice.challenge is not None:
        challenger = tx.get(schema.challenges, id=choice.challenge).player_id
        return challenger is not None and players.get(tx, challenger).afar
    return choice.day is not None and all_boards.spell_on(tx, choice.day) is not None


def _opening(tx: Transaction, context: PlayContext, player: int) -> Opening:
    game, choice = context.game, context.choice
    progress = players.progress_in(tx, player, game.name)
    context = replace(context, saves=Saves(deepcopy(progress)))
    if not tx.settings.options(game).enabled:
        raise Refused(Reason.GAME_OFF, title=game.title)
    if choice.mode or choice.daily or choice.table:
        guests.check_not_guest(tx, player)
    if choice.day is not None:
        context, is_first = _in_room(tx, context, player, choice.day), _is_first(tx, player, game)
        return Opening(context, choice.seed or 0, progress, 1, first_room=is_first)
    if choice.challenge is not None:
        takes.check_may_take(tx, player, game, choice.challenge)
        return Opening(context, choice.seed or 0, progress, 1)
    if choice.daily:
        if daily.tried(tx, player, game):
            raise Refused(Reason.DAILY_TRIED)
        return Opening(replace(context, daily_of=tx.today), daily.seed(tx, game), progress, 1)
    left = allotments.allotment(tx, player, game, context.level)
    if choice.table is not None:
        context = at_table(tx, context, player, choice.table)
    elif left.total == 0 and not game.free_play:
        raise Refused(Reason.NO_GAMES_LEFT)
    seed = secrets.randbits(128) if choice.seed is None else choice.seed
    make_up = date.fromordinal(left.make_up_after).isoformat() if left.make_up_after else ""
    return Opening(context, seed, progress, left.total, make_up)


def _is_first(tx: Transaction, player: int, game: Game) -> bool:
    """Whether the player has never tried this game's room."""
    rooms = select(schema.plays.c.id).filter_by(player_id=player, game=game.name)
    rooms = rooms.where(schema.plays.c.mode.in_((modes.ROOM, modes.MAKE_UP)))
    return tx.value(rooms.limit(1)) is None


def _in_room(tx: Transaction, context: PlayContext, player: int, day: int) -> PlayContext:
    if context.choice.mode == "practice":
        tries.check_may_practise(tx, context.game, day)
        return context
    tries.check_may_take(tx, player, context.game, day, context.choice.play_mode)
    return replace(context, daily_of=day)


def commit(
    tx: Transaction, context: PlayContext, requests: Sequence[Request]
) -> tuple[PlayContext, bool]:
    """Grant the requests together. Gives the new context, and whether they were granted.

    None is granted if someone else's move at the table came first.
    """
    return grant(tx, context, nodes.player_on(tx, context.node), requests)


def grant(
    tx: Transaction, context: PlayContext, player: int, requests: Sequence[Request]
) -> tuple[PlayContext, bool]:
    """Do as `commit` does, for a player whose call may be over."""
    if context.table:
        seen, context = context.table.version, at_table(tx, context, player, context.table.id)
        assert context.table
        if context.table.version != seen and any(isinstance(each, Move) for each in requests):
            return context, False
    # A move goes first, because it may give the caller the seat that the rest are about.
    for request in sorted(requests, key=lambda each: not isinstance(each, Move)):
        match request:
            case Move():
                table = tables.move(tx, context.table, context.game.name, player, request)
                context = at_table(tx, context, player, table)
            case Begin():
                context = _begin(tx, context, player)
            case Record():
                context = _record(tx, context, player, request)
            case Save(progress):
                _save(tx, context, player, progress)
            case Report():
                appeals.lodge(tx, player, context.game.name, request, context.play)
    if context.table:
        tables.close_finished_seats(tx, context.table)
    return context, True


def at_table(tx: Transaction, context: PlayContext, player: int, table_id: int) -> PlayContext:
    if (table := tables.load(tx, table_id)) is None or table.game != context.game.name:
        raise Refused(Reason.TABLE_GONE)
    seat = table.seat_of(player)
    over = seat is None or table.status.over or seat in table.status.gone
    play = None if over or seat is None else table.plays[seat]
    return replace(context, table=table, play=play, latest=play or context.latest)


def _save(tx: Transaction, context: PlayContext, player: int, progress: Progress) -> None:
    game, saves = context.game, context.saves
    stored = players.progress_in(tx, player, game.name)
    saves.shared = saves.shared or stored != saves.expected
    if saves.shared and stored and game.merge_progress:
        progress = game.merge_progress(progress, stored)
    players.save_progress(tx, player, game.name, progress)
    saves.expected = players.progress_in(tx, player, game.name)


def _begin(tx: Transaction, context: PlayContext, player: int) -> PlayContext:
    if context.choice.mode == "practice":
        return context
    if context.table is None:
        if context.play:
            plays.record(tx, context.play, plays.UNFINISHED)
        play = plays.begin(
            tx,
            player,
            context.game,
            context.level,
            context.process,
            context.daily_of,
            context.choice.play_mode,
            context.choice.challenge,
        )
        return replace(context, play=play, latest=play)
    # The move in this same event may already have passed the turn on.
    for seat, holder in enumerate(context.table.players):
        if holder == player and context.table.plays[seat] is None:
            play = plays.begin(tx, player, context.game, context.level)
            tables.charge_seat(tx, context.table, seat, play)
            break
    return at_table(tx, context, player, context.table.id)


def _record(tx: Transaction, context: PlayContext, player: int, request: Record) -> PlayContext:
    play = context.play
    if context.table:
        seat = request.seat
        if seat is None:
            seat = context.table.seat_of(player)
        play = None if seat is None else context.table.plays[seat]
    elif play is None and context.choice.mode != "practice":
        raise GameMistake("`Record` came with no play open; ask for `Begin` first")
    if play is None:
        return context
    if not context.table and _judged_too_fast(tx, context.game, play):
        context = replace(context, too_fast=play)
    if not plays.record(tx, play, request.result, request.final) and not context.table:
        raise Refused(Reason.PLAY_LOST)
    return replace(context, play=None) if request.final and play == context.play else context


def _judged_too_fast(tx: Transaction, game: Game, play: int) -> bool:
    row = tx.get(schema.plays, id=play)
    if not (row and folding.is_pace_checked(game, row) and pace.of_play(tx, play).too_fast):
        return False
    return tx.update(schema.plays, {"id": play}, too_fast=True)
