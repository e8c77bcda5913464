"""The store's busiest work, with 100,000 and with 1,000,000 plays in the season."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from random import Random
from statistics import median

from benchmarks.speed import stage
from benchmarks.speed.rows import Row, ratio_row
from door.base.clock import DAY
from door.kit import Begin
from door.lobby.game_page import overview
from door.lobby.scores import sheet
from door.store.db import schema
from door.store.db.sessions import Store
from door.store.db.transaction import Transaction
from door.store.halls import rebuilding, seasons
from door.store.nodes import nodes
from door.store.players import calls
from door.store.plays import game_requests
from games.boobytrap import GAME
from tests.clocks import FakeClock

PLAYERS = 1000
DAYS = 25
ROUNDS = 300


def measure() -> Iterator[Row]:
    with ExitStack() as stack:
        stores = [_season_of(plays, stack) for plays in (1_000_000, 100_000)]
        for figure, work in (
            ("A hall", _hall),
            ("A game's page", _page),
            ("Starting a play", _start),
        ):
            rounds = [[work(store, player) for store in stores] for player in range(1, ROUNDS + 1)]
            large, small = map(median, zip(*rounds, strict=True))
            yield ratio_row(f"{figure}, 1,000,000 plays against 100,000", large, small, 2)


def _timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _hall(store: Store, player: int) -> float:
    return _timed(lambda: store.read(sheet, GAME, GAME.halls[0], 0, player))


def _page(store: Store, player: int) -> float:
    return _timed(lambda: store.read(overview, player, GAME, None))


def _start(store: Store, player: int) -> float:
    process = store.write(nodes.enrol, True)
    node, _ = store.write(nodes.take, process, "telnet", "")
    store.write(calls.arrive, node, player, "telnet")
    context = game_requests.PlayContext(game=GAME, node=node, process=process, level=None)
    opening = _timed(lambda: store.read(game_requests.open_game, context))
    beginning = _timed(lambda: store.write(game_requests.commit, context, [Begin()]))
    store.write(nodes.retire, process, True)
    return opening + beginning


def _season_of(plays: int, stack: ExitStack) -> Store:
    clock, random = FakeClock(), Random(1)
    clock.set("2027-01-02T12:00Z")
    config = stack.enter_context(stage.board(PLAYERS, clock))
    store = stack.enter_context(closing(stage.open_store(config, clock)))
    a_day = plays // DAYS // PLAYERS
    for day in range(DAYS):
        store.write(_play_a_day, 1 + day * a_day * PLAYERS, a_day, random)
        clock.advance(DAY)
    rebuilding.rebuild_game(store, GAME)
    return store


def _play_a_day(tx: Transaction, first_id: int, each: int, random: Random) -> None:
    calls.open_day(tx)
    season = seasons.current(tx).id
    alike = {"game": GAME.name, "slot_day": tx.today, "day": tx.today, "allotted": True}
    alike |= {"season_id": season, "began_at": tx.now, "ended_at": tx.now}
    plays, results = [], []
    for place in range(each * PLAYERS):
        number, player = divmod(place, PLAYERS)
        figures = {"score": 100 * random.randrange(25)}
        if random.random() < 0.3:
            figures = {"score": 3000, "time": random.randrange(120_000, 400_000)}
        play = first_id + place
        plays.append(alike | {"id": play, "player_id": player + 1, "slot_number": number + 1})
        results.append(
            {"play_id": play, "season_id": season, "at": tx.now, "document": {"figures": figures}}
        )
    tx.db.execute(schema.plays.insert(), plays)
    tx.db.execute(schema.results.insert(), results)
