"""Boards in a league, each with a database, a clock and folders of its own."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

from door import kit
from door.base.endings import Cause
from door.calls.host import digest_of
from door.calls.running.journal import heading_of
from door.catalog.guarded_play import GuardedPlay
from door.descent.game import DESCENT
from door.interbbs import exchange, joining, syncing
from door.interbbs.core.items import decode
from door.interbbs.referee import Referee
from door.interbbs.store import boards, faults, halls, logs, membership
from door.interbbs.store.status import read_status
from door.replays import runs
from door.store.db import interbbs_schema, schema
from door.store.descent import rooms, tries
from door.store.journals import entries, holding, journals
from door.store.journals.ending import LastRequests
from door.store.nodes import nodes
from door.store.players import players
from door.store.plays import game_requests
from door.store.plays.game_requests import STORED, Choice, PlayContext
from door.store.rivals import challenges, leaving
from door.upkeep.dealer import deal_rooms
from tests.interbbs.dice import DICE, GAMES
from tests.store.board import Board


def rolling(score, finished=True):
    """The keys that roll this score."""
    digits = "9" * (score // 9) + str(score % 9)
    return ["enter", *digits, *(["enter"] if finished else [])]


class Member(Board):
    def __init__(self, folder, url, tag, games=GAMES):
        self.tag, self.inbox = tag, folder / "in"
        self.inbox.mkdir()
        super().__init__(folder, url, games)
        self.referee = Referee(games)
        self.set("board", name=f"The {tag.title()} BBS", resume_minutes=0)
        self.set("descent", days_ahead=0)
        self.set("interbbs", inbox="in", wall=True)

    @property
    def key(self):
        return self.read(membership.get).public_key

    def found(self, name="The Test League"):
        self.write(joining.create, name, self.tag)

    def join(self, other, tag=None):
        self.write(joining.join, other.read(joining.invitation, None), tag or self.tag)

    def send_to(self, *folders):
        self.set("interbbs", outboxes=[str(folder) for folder in folders])

    def sync(self, in_any_case=False):
        return syncing.sync(self.store, self.referee, in_any_case)

    def traveller(self, handle):
        return self.write(players.set_preferences, self.player(handle), travels=True).id

    def afar(self, name):
        """The stand-in for another board's player."""
        return self.read(lambda tx: tx.get(schema.players, name=name, afar=True)).id

    # Playing, as the runner does it

    def run(self, player, game, keys, choice=Choice()):  # noqa: B008
        """Play a game, and give the play's id.

        `keys` is a list, or a function that is given the play and yields (wait, key) pairs.
        """
        node, _ = self.write(nodes.take, self.process, "telnet", "192.0.2.1")
        self.write(lambda tx: tx.update(schema.nodes, {"id": node}, player_id=player))
        context = PlayContext(game=game, node=node, process=self.process, level=None, choice=choice)
        opening = self.read(game_requests.open_game, context)
        content = game.content({}) if game.content else None
        start = kit.Start(
            seed=opening.seed,
            options=game.options()
            if opening.default_rules
            else self.settings.current.options(game),
            name=self.read(players.get, player).name,
            progress=opening.progress,
            content=content,
            daily=choice.daily,
            mode=choice.mode,
            setup=choice.setup,
        )
        digest = digest_of({}, content) if game.content else ""
        sitting = _Sitting(self, opening.context, start, digest)
        sitting.play(keys(sitting.guarded.play) if callable(keys) else ((300, key) for key in keys))
        self.write(nodes.release, node)
        self.clock.advance(1000)
        return sitting.context.latest

    def roll(self, player, score, game=DICE):
        return self.run(player, game, rolling(score))

    def take_room(self, player, keys, game=DICE, day=None):
        """Take today's room, or make up a `day`. If `keys` is a number, it is a score to roll."""
        deal_rooms(self.store)
        key = rooms.RoomKey(day or self.today, day is not None, game.name)
        choice = Choice.of_room(game, key, *self.read(tries.dealt, key))
        return self.run(player, game, rolling(keys) if isinstance(keys, int) else keys, choice)

    def leave_challenge(self, player, play, to=None, line=""):
        (journal,) = self.read(journals.of_play, play)
        run = asyncio.run(runs.from_journal(self.games[journal.heading.game], None, "", journal))
        return self.write(leaving.leave, player, play, run, to, line)

    def open_challenges(self, player):
        found = self.read(challenges.open_to, player, list(self.games.values()))
        return [self.read(challenges.get, each, player) for each in found]

    def take_challenge(self, player, challenge, score):
        choice = Choice.of_challenge(challenge)
        return self.run(player, challenge.game, rolling(score), choice)

    # What it has

    def wider(self, game=DICE, key="best", period=0):
        """List a hall of all boards. `period` is an index into the hall's periods."""
        hall = next(each for each in self.read(halls.halls_of, game) if each.key == key)
        top = self.read(halls.top, hall, hall.periods[period].key)
        return [(place.full_name, place.shown) for place in top]

    def race(self):
        return self.wider(DESCENT, "depth")

    def every_hall(self):
        """Give every hall without this board's own ids, so that two boards can be compared."""
        scores = self.read(halls.read_wider_scores)
        found = {
            (game.name, each.hall.key, each.period.name): [
                (place.full_name, place.shown, place.at) for place in each.places
            ]
            for game, listings in scores.games
            for each in listings
        }
        return found, [(board.tag, board.lanterns, board.players) for board in scores.boards]

    def status_of(self, tag):
        return next(board for board in self.read(read_status).boards if board.tag == tag)

    def new_faults(self):
        return self.write(faults.report)

    def said(self):
        """Every item in its own log."""
        us = self.read(boards.own).id
        numbers = [row.number for row in self.rows(interbbs_schema.entries) if row.board_id == us]
        return [decode(data) for n in numbers for data in self.read(logs.items_in, us, n)]

    def say(self, *items):
        self.write(logs.append, items)

    def packet(self):
        """Make a packet of all that this board has."""
        return exchange.sealed(self.store, self.read(exchange.packet_for, {}))

    def back_up(self, path):
        with (
            closing(sqlite3.connect(self.store.path)) as db,
            closing(sqlite3.connect(path)) as copy,
        ):
            db.backup(copy)
        return path

    def go_back_to(self, backup):
        """Restore a backup behind Trapdoor's back, as when a whole disk is restored."""
        self.store.close()
        shutil.copy(backup, self.store.path)


class _Sitting:
    """One game, played and journalled as the runner would do it."""

    def __init__(self, board, context, start, digest):
        self.board, self.context, self.at = board, context, board.clock.now()
        self.heading = heading_of(context, start, digest, self.at)
        self.guarded, self.id = GuardedPlay(context.game, start), f"{context.node} {self.at}"
        self.lines, self.position, self.wake_at = b"", 0, None

    def play(self, presses):
        self.send(kit.Opened(now := self.at))
        for wait, key in presses:
            now += wait
            while self.wake_at is not None and self.wake_at <= now and not self.is_over:
                tick, self.wake_at = kit.Tick(max(self.wake_at, self.at + 1)), None
                self.send(tick)
            if key and not self.is_over:
                self.send(kit.Key(now := max(now, self.at), key))
            if self.is_over:
                self.board.write(holding.finish, self.batch())
                return
        batch = self.batch()
        last = LastRequests.of(now, 0, self.guarded.handle(kit.Left(max(now, self.at))))
        self.board.write(holding.leave, batch, Cause.HANG_UP, last)

    @property
    def is_over(self):
        return self.context.latest and not self.context.play

    def send(self, event):
        self.lines += entries.line_of(event, self.at)
        self.at, requests = event.at, self.guarded.handle(event)
        for request in requests:
            if isinstance(request, kit.Wake):
                self.wake_at = request.at
        if stored := [each for each in requests if isinstance(each, STORED)]:
            self.context, _ = self.board.write(holding.commit, self.context, self.batch(), stored)

    def batch(self):
        lines = self.lines + entries.line_of_check(entries.Check(self.guarded.requests_sum))
        batch = journals.Batch(
            journal=self.id,
            game=self.context.game.name,
            heading=self.heading,
            node=self.context.node,
            position=self.position,
            lines=lines,
            table=None,
            offered=False,
            whole=True,
        )
        self.lines, self.position = b"", self.position + len(lines)
        return batch


class League:
    """Its boards are in a row, and each writes straight into its neighbours' inboxes."""

    def __init__(self, folder, template, games=GAMES):
        self.folder, self.template, self.games, self.boards = folder, template, games, []

    def board(self, tag, url=None, games=None):
        folder = self.folder / f"{tag.lower()}{len(list(self.folder.iterdir()))}"
        folder.mkdir()
        url = url or f"sqlite:///{shutil.copy(self.template, folder / 'trapdoor.db')}"
        return Member(folder, url, tag, games or self.games)

    def add(self, tag, url=None, games=None):
        new = self.board(tag, url, games)
        if self.boards:
            new.clock.advance(max(0, self.boards[0].clock.now() - new.clock.now()) + 1)
            new.join(self.boards[0])
        else:
            new.found()
        self.boards.append(new)
        for place, board in enumerate(self.boards):
            near = self.boards[max(0, place - 1) : place + 2]
            board.send_to(*(other.inbox for other in near if other is not board))
        return new

    def settle(self, but=()):
        """Sync every board, `but` those given, until nothing more moves."""
        boards = [board for board in self.boards if board not in but]
        for _ in range(20):
            synced = [board.sync() for board in boards]
            waiting = [path for board in boards for path in board.inbox.glob("*.tdp")]
            if not (waiting or any(each.came or each.went for each in synced)):
                return
        raise AssertionError("the boards never stop talking")

    def advance(self, milliseconds):
        for board in self.boards:
            board.clock.advance(milliseconds)

    def pass_days(self, days=1):
        for board in self.boards:
            board.pass_days(days)

    def close(self):
        for board in self.boards:
            board.store.close()
