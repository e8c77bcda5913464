"""One real board in a simulated InterBBS league: python -m benchmarks.interbbs [--help]

Every caller on every other board takes all five rooms every day, and each call makes one log entry.
The plays are the games' bots', a few dozen different ones a day, passed off under each caller's
name and signed by their board. They reach the real board through its inbox.
"""

import argparse
import random
import tempfile
import time
from contextlib import closing
from pathlib import Path

import msgspec

from benchmarks.everything.timing import processor_seconds
from door import RELEASE, kit
from door.base.clock import SECOND
from door.calls.host import digest_of
from door.catalog import installed_games
from door.catalog.bots import steps_by_bot
from door.catalog.guarded_play import GuardedPlay
from door.descent.game import DESCENT
from door.interbbs import exchange, journals, syncing
from door.interbbs.carriers import folders
from door.interbbs.core import items, logs, packets
from door.interbbs.core.sealing import Keys
from door.interbbs.referee import OwnPlay, Referee
from door.interbbs.referee_process import RefereeProcess
from door.interbbs.store import halls, membership
from door.interbbs.store.status import read_status
from door.lobby import all_boards as screens
from door.store import all_boards
from door.store.descent.rooms import Dealing, RoomKey
from door.store.journals.entries import Heading
from door.store.journals.journals import Journal
from tests.interbbs.members import Member

MEGABYTE = 1e6
PLAYS_OF_EACH_ROOM = 6
# The chance of each, for one caller on one day.
BEST, CHALLENGE, LINE = 0.3, 0.1, 0.2


class Recorded(GuardedPlay):
    def __init__(self, game, start):
        super().__init__(game, start)
        self.events = []

    def handle(self, event):
        self.events.append(event)
        return super().handle(event)


class Remembering(Referee):
    """Plays each different journal once, to get through the days that are not being timed."""

    def __init__(self, games):
        super().__init__(games)
        self.verdicts = {}

    def judge(self, case):
        key = type(case.item), case.item.played.start, case.item.played.lines
        if key not in self.verdicts:
            self.verdicts[key] = super().judge(case)
        return self.verdicts[key]


def from_the_title(game):
    """A challenge's bot does not expect the questions with which Heartbreaker opens."""

    def bot(play, chance, skill):
        if game.name == "heartbreaker":
            yield from [(500, "enter")] * 5
        yield from game.challenge.bot(play, chance, skill)

    return bot


class Plays:
    """A day's plays by the bots, made ready to send."""

    def __init__(self, store, chance):
        self._referee, self._chance = Referee(store.games), chance
        self.day, self.at = store.read(lambda tx: (tx.today, tx.now))
        dealing = Dealing.of_league(store.read(all_boards.current), store.games)
        self.rooms, self.own_deals = [], []
        for game in store.games.values():
            content = game.content({}) if game.content else None
            day = dealing.day_for(RoomKey(self.day, False, game.name))
            setup = game.room.dealt(day, content).setup
            room = {"seed": day.seed, "content": content, "mode": "room", "setup": setup}
            tries = [self._play(game, game.room.bot, room) for _ in range(PLAYS_OF_EACH_ROOM)]
            self.rooms.append(tries)
            if game.challenge and game.challenge.bot:
                deals = ({"seed": chance.getrandbits(128)} for _ in range(2))
                self.own_deals += (self._play(game, from_the_title(game), each) for each in deals)

    def _play(self, game, bot, deal):
        start = kit.Start(options=game.options(), name="Caller", **deal)
        recorded, skill = Recorded(game, start), self._chance.choice(kit.SKILLS)
        for _ in steps_by_bot(recorded, bot, self._chance.getrandbits(32), skill):
            pass
        heading = Heading(
            game=game.name,
            rules=game.rules_version,
            content=digest_of({}, start.content) if game.content else "",
            at=0,
            start=msgspec.Raw(msgspec.json.encode(msgspec.structs.replace(start, content=None))),
            choice=msgspec.Raw(b"{}"),
        )
        journal = Journal(heading, journals.lines_of(recorded.events, 0))
        return self._referee.make_ready(OwnPlay(journal, self.day, self.at))


class OtherBoard:
    def __init__(self, league, number, callers, chance):
        self.keys, self._chance = Keys(league, chance.randbytes(32)), chance
        self._number, self._highest = number, 0
        self._players = [chance.randbytes(8) for _ in range(callers)]

    def entries(self, plays, day, now):
        said = [items.Member(f"B{self._number}", f"Board {self._number}", RELEASE, 0, 0)]
        if not self._highest:
            said += (items.Player(key, f"Caller {n}") for n, key in enumerate(self._players))
        calls = [said, *(list(self._call(player, plays, day, now)) for player in self._players)]
        for call in calls:
            yield from self.signed(call, now)

    def signed(self, said, now):
        for some in packets.in_entries([*map(items.encode, said)]):
            previous, tail = self._highest, self._chance.getrandbits(logs.RANDOM_BITS)
            self._highest = logs.next_number(previous, now // SECOND, tail)
            yield self.keys.entry(self._highest, previous, packets.pack(some))

    def _call(self, player, plays, day, now):
        chance = self._chance
        for ready in map(chance.choice, plays.rooms):
            yield items.RoomTry(player, day, False, ready.deal, ready.played)
        if chance.random() < BEST:
            yield items.Best(player, chance.choice(plays.own_deals).played)
        if chance.random() < CHALLENGE:
            yield items.Challenge(player, None, day + 7, "", chance.choice(plays.own_deals).played)
        if chance.random() < LINE:
            yield items.Line(player, now, "Anyone else find today's meadow hard?")


def deliver(board, others, plays):
    """Gives how many bytes that was."""
    day, now, hub = board.today, board.clock.now(), others[0].keys
    entries = [entry for other in others for entry in other.entries(plays, day, now)]
    size = 0
    for at in range(0, len(entries), 200):
        data = hub.seal(packets.Packet({}, entries[at : at + 200]))
        size += (board.inbox / f"{at:08x}{folders.SUFFIX}").write_bytes(data)
    return size


def take_in(board, is_timed):
    """Gives the processor time, with that of the referee's process."""
    began = processor_seconds()
    with closing(RefereeProcess()) as process:
        referee = process if is_timed else Remembering(board.games)
        while not syncing.sync(board.store, referee).is_all_checked:
            pass
    return processor_seconds() - began


def milliseconds(board, work, *arguments):
    board.read(work, *arguments)
    began = time.process_time()
    board.read(work, *arguments)
    return f"{1000 * (time.process_time() - began):.1f} ms"


def report_reads(board):
    trap, month = board.games["boobytrap"], board.read(halls.months)[0].key
    print("The race's screen:", milliseconds(board, screens.sheet, DESCENT, 0, 0, 0))
    print("A hall of bests:", milliseconds(board, screens.sheet, trap, 1, 1, 0))
    print("Board against board:", milliseconds(board, halls.board_table, month))
    print("Every hall, for the web:", milliseconds(board, halls.read_wider_scores))
    print(
        "An empty packet:",
        len(exchange.sealed(board.store, board.read(exchange.packet_for, None))),
        "bytes",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=200)
    parser.add_argument("--callers", type=int, default=20)
    parser.add_argument("--days", type=int, default=30)
    parser.add_argument("--time-every", type=int, default=10, help="days, besides the first")
    asked, chance = parser.parse_args(), random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        board = Member(Path(folder), "sqlite:///trapdoor.db", "HOME", installed_games())
        board.clock.set("2027-03-01T12:00Z")
        board.found()
        league = board.read(membership.get).league
        others = [OtherBoard(league, n, asked.callers, chance) for n in range(1, asked.boards)]
        print("Day  From one board  From all  Results taken  Checking  Database")
        for day in range(1, asked.days + 1):
            size = deliver(board, others, Plays(board.store, chance))
            is_timed = day == 1 or day % asked.time_every == 0
            seconds = take_in(board, is_timed)
            status = board.read(read_status).boards
            assert not any(each.refused or each.waiting for each in status), status
            print(
                f"{day:3}  {size / len(others) / 1000:11.0f} KB  {size / MEGABYTE:5.1f} MB"
                f"  {sum(each.taken for each in status):13,}"
                f"  {f'{seconds:.1f} s' if is_timed else '':>8}"
                f"  {board.store.path.stat().st_size / MEGABYTE:5.0f} MB",
                flush=True,
            )
            if day < asked.days:
                board.pass_days()
        report_reads(board)
        board.store.close()


if __name__ == "__main__":
    main()
