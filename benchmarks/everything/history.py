"""Gives a board a past that ends today. Player 1 is very heavy, and player 2 is a regular."""

import zlib
from collections import defaultdict
from functools import cache
from random import Random
from typing import NamedTuple

import msgspec
from msgspec import Raw
from sqlalchemy import func, select

from door import kit
from door.base.clock import DAY, SECOND
from door.base.visit import Vouched
from door.catalog import with_descent
from door.replays.recording import BLANK, OPENING, Recorder, pack
from door.replays.spectating import Views
from door.store.db import schema
from door.store.db.transaction import Transaction
from door.store.descent import rooms
from door.store.halls import champions, folding, rebuilding, seasons
from door.store.journals.entries import Heading, encode
from door.store.journals.journals import CLOSED
from door.store.nodes import nodes
from door.store.players import appeals, calls, feedback, news, players
from door.store.plays import tables
from door.store.plays.modes import ROOM
from door.store.retention import JOURNAL_DAYS
from door.store.rivals.challenges import Run
from door.store.talk import hearing
from games.towers import content as questions

PLAYERS = 40
HEAVY, REGULAR = 1, 2
FROM_A_BOARD = Vouched("BBS", "Caller2", "Caller2", number="3")
OTHERS_A_DAY = 8  # each takes a room and plays a game
REPLAY_DAYS = 30  # older replays have been pruned
GAMES = ("boobytrap", "heartbreaker")
RUN = Run(seed="1", setup={}, content="", pace=[], took=90_000, result={"figures": {"score": 900}})
_KEYS = zlib.compress(b'["k",400,"left"]\n["k",400,"m"]\n' * 100)


class _Slot(NamedTuple):
    player_id: int
    game: str
    slot_number: int  # 0 is the game's room


def live(tx: Transaction, days: int, random: Random) -> None:
    _enrol(tx.as_at(tx.now - days * DAY))
    tx.set_fact("descent since", str(tx.today - days))
    for ago in range(days, -1, -1):
        _live_a_day(tx.as_at(tx.now - ago * DAY), random, ago)
    for player in range(1, PLAYERS + 1):
        for game in with_descent(tx.games).values():
            rebuilding.rebuild(tx, game, player)
    champions.fill_vacancies(tx)
    _leave_a_challenge(tx)
    _appeal(tx)
    nodes.retire(tx, nodes.enrol(tx, True))
    calls.open_day(tx)
    tx.set_fact("last call day", str(tx.today))  # or a call would start the daily job


def finish_todays_rooms(tx: Transaction) -> None:
    """Screens tell of today's tries in detail, so these get the results of a bot's tries."""
    for play in tx.all(select(schema.plays).filter_by(day=tx.today, mode=ROOM)):
        room = rooms.load(tx, rooms.RoomKey(tx.today, False, play.game))
        document = folding.as_stored(room.rivals[0].result)
        document["day"] = tx.settings.day(tx.now).isoformat()
        tx.update(schema.results, {"play_id": play.id}, document=document)


def sample_numbers(tx: Transaction) -> dict[str, int]:
    """A play that anyone may watch, an appeal, and a line on the wall."""
    day = {"slot_day": tx.today - 2, "slot_number": 1}
    return {
        "play": tx.get(schema.plays, player_id=HEAVY, game=GAMES[0], **day).id,
        "letter": tx.value(select(func.max(schema.feedback.c.id))),
        "line": tx.value(select(func.max(schema.remarks.c.id))),
    }


def put_callers_on(tx: Transaction) -> None:
    """Two others are in a game that can be watched, for as long as this process lives."""
    process, screen = nodes.enrol(tx, False), msgspec.msgpack.encode(Views(BLANK))
    for player in (PLAYERS - 1, PLAYERS):
        node, _ = nodes.take(tx, process, "telnet", f"192.0.2.{player}")
        playing = {"doing": "Playing", "game": GAMES[0], "screen": screen}
        tx.update(schema.nodes, {"id": node}, player_id=player, **playing)


def challenge(tx: Transaction) -> dict[str, object]:
    """The columns that all of the boards' challenges have alike."""
    game = tx.games[GAMES[0]]
    row = {"house": "", "game": game.name, "rules_version": game.rules_version, "at": tx.now}
    return row | {"run": msgspec.to_builtins(RUN)}


def _leave_a_challenge(tx: Transaction) -> None:
    """The heavy player left it yesterday, and all who played that day have lost to it."""
    dates = {"day": tx.today - 1, "end_day": tx.today}
    left = tx.insert(schema.challenges, player_id=HEAVY, **challenge(tx), **dates)
    yesterdays = select(schema.plays).filter_by(day=tx.today - 1, game=GAMES[0], slot_number=1)
    for play in tx.all(yesterdays.where(schema.plays.c.player_id != HEAVY)):
        take = {"player_id": play.player_id, "play_id": play.id, "verdict": -1}
        tx.insert(schema.takes, challenge_id=left, **take)


def _appeal(tx: Transaction) -> None:
    deck = next(iter(questions.built_in().values()))
    subject = {
        "deck": deck.name,
        "text": deck.questions[0].text,
        "typed": "Xyzzy",
        "counted": False,
    }
    appeals.lodge(tx, REGULAR, "towers", kit.Report("I was right.", subject, True), None)


def _enrol(tx: Transaction) -> None:
    for number in range(PLAYERS):
        if (name := f"Caller{number}") == FROM_A_BOARD.name:
            player = players.vouched_for(tx, FROM_A_BOARD)
        else:
            player = players.at_the_keyboard(tx, name)
        tx.update(schema.players, {"id": player.id}, last_call_at=tx.now, travels=True)


def _live_a_day(tx: Transaction, random: Random, ago: int) -> None:
    others = [REGULAR, *random.sample(range(REGULAR + 1, PLAYERS + 1), OTHERS_A_DAY - 1)]
    slots = [_Slot(HEAVY, game, 0) for game in tx.games]
    slots += [_Slot(HEAVY, GAMES[0], number) for number in range(1, 5)]
    slots += [_Slot(HEAVY, GAMES[1], number) for number in range(1, 4)]
    slots += [_Slot(player, GAMES[0], number) for player in others for number in (0, 1)]
    season, first = seasons.turn(tx).id, tx.value(select(func.max(schema.plays.c.id))) or 0
    alike = {"slot_day": tx.today, "day": tx.today, "began_at": tx.now, "ended_at": tx.now}
    day = tx.settings.day(tx.now).isoformat()
    rows = defaultdict(list)
    for play, slot in enumerate(slots, first + 1):
        figures = {"score": 100 * random.randrange(1, 30), "wedding": random.randrange(5, 90)}
        if won := random.random() < 0.5:
            figures["time"] = random.randrange(120_000, 400_000)
        kind = {"allotted": True, "mode": "", "lanterns": None}
        if not slot.slot_number:
            kind = {"allotted": False, "mode": ROOM, "lanterns": random.randrange(4)}
        rows[schema.plays].append(alike | slot._asdict() | kind | {"id": play, "season_id": season})
        document = {"figures": figures, "won": won, "day": day}
        rows[schema.results].append(
            {"play_id": play, "season_id": season, "at": tx.now, "document": document}
        )
        if ago <= REPLAY_DAYS and slot.game == GAMES[0]:
            rows[schema.recordings] += [{"play_id": play, "chunk": each} for each in _replay()]
        if ago < JOURNAL_DAYS:
            rows[schema.journals].append(_journal(tx, play, slot))
            rows[schema.journal_plays].append(
                {"play_id": play, "journal_id": str(play), "position": 0}
            )
    rows[schema.calls] = [
        {"player_id": player, "way": "telnet", "day": tx.today, "at": tx.now}
        for player in (HEAVY, HEAVY, HEAVY, *others)
    ]
    rows[schema.remarks] = [wall_line(tx, random.choice(others))]
    for table, of_table in rows.items():
        tx.db.execute(table.insert(), of_table)
    if ago < JOURNAL_DAYS:
        _finish_a_table(tx)
        news.post(tx, random.choice(others), "set a new record.")
        news.notify(tx, random.choice(others), "record", "took your record.", about=HEAVY)
    if ago % 7 == 0:
        feedback.leave(tx, HEAVY, "", "A fine board")
        tx.update(schema.feedback, {"at": tx.now}, answer="")


def wall_line(tx: Transaction, player: int) -> dict[str, object]:
    said = {"kind": hearing.WALL, "text": "Mind the third room today."}
    return said | {"player_id": player, "at": tx.now, "running": tx.running}


@cache
def _replay() -> tuple[bytes, bytes]:
    """Two minutes of screens, each with one row changed."""
    recorder, rows = Recorder(), [kit.ink("", kit.WHITE)] * kit.HEIGHT
    for move in range(120):
        rows[move % kit.HEIGHT] = kit.ink(f"Move {move}", kit.WHITE)
        recorder.add(move * SECOND, kit.Page(rows=list(rows)))
    return OPENING, pack(recorder.take(), True)


def _journal(tx: Transaction, play: int, slot: _Slot) -> dict[str, object]:
    nothing = Raw(b"{}")
    heading = Heading(game=slot.game, rules=1, content="", at=0, start=nothing, choice=nothing)
    return {
        "id": str(play),
        "player_id": slot.player_id,
        "game": slot.game,
        "heading": encode(heading),
        "packed": _KEYS,
        "whole": True,
        "state": CLOSED,
        "at": tx.running,
        "node_id": 0,
        "process_id": 0,
        "offered": False,
        "address": f"192.0.2.{slot.player_id}",
    }


def _finish_a_table(tx: Transaction) -> None:
    finished = kit.Move({}, kit.TableStatus("Finished", over=True), sit=True)
    table = tables.move(tx, None, "towers", HEAVY, finished)
    tx.update(schema.shared_tables, {"id": table}, moved_at=tx.now)
