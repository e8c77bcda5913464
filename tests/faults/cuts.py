"""Cuts lines at seeded moments in every game, and resumes by another way in.

A player notes each screen that reaches them. Once the play is over, its journal must give those
screens in that order, so nothing that was shown was lost or undone.
"""

import asyncio
import re
from collections import Counter
from contextlib import nullcontext
from itertools import cycle
from random import Random

from sqlalchemy import select

from door import kit
from door.replays.rebuilding import Rebuilding
from door.store.db import schema
from door.store.journals import journals
from door.store.players import merging
from door.store.plays import game_content
from tests.calls.callers import Caller
from tests.dropfiles.writers import door_sys
from tests.faults import forking, ways
from tests.faults.audit import audit
from tests.faults.site import Site

ARROWS = ("<up>", "<down>", "<left>", "<right>")
# For each game: keys that open it, keys that are repeated until it is charged, and keys to play.
KEYS = {
    "boobytrap": ("", (" ",), (*ARROWS * 4, *"mmmc")),
    "hurkle": ("", ("<enter>",), (*ARROWS * 5, "<enter>")),
    "heartbreaker": ("", ("<enter>",), (*ARROWS, " ")),
    "trapped": ("", ("<enter>", "<left>", "<right>"), ARROWS),
    "towers": ("21", ("<enter>",), ("<enter>", "<enter>", *"cw1e")),
}
WAYS = (*ways.SERVER_WAYS, "door", "door")  # twice, or few doors would be killed
_OFFER = r"\[R\] Resume  \[A\] Abandon"
_RESUMED = "is resumed"
_LOBBY = r"\[W\] Who's on.*\[Q\] Quit"
_WELCOME = r"\[Enter\] (?:Go on|More news)"
_WHOLE_BYTES = 1024  # after a longer read, more of the same screen may be on its way


class Witness(Caller):
    """A caller who notes each screen that arrives."""

    screens = None  # a list, while they are to be noted

    _rows = None

    @property
    def rows(self):
        """As the emulator's `display`, which takes too long for so many screens."""
        if self._rows is None:
            lines = [self.screen.buffer[y] for y in range(self.screen.lines)]
            self._rows = ["".join([line[x].data for x in range(80)]).rstrip() for line in lines]
        return self._rows

    @property
    def text(self):
        return "\n".join(self.rows)

    def _read(self):
        before, self._rows = len(self.received), None
        super()._read()
        if self.screens is not None and 0 < len(self.received) - before < _WHOLE_BYTES:
            self.screens.append(_text(self.rows[1 : kit.HEIGHT + 1]))


def _text(rows):
    return "\n".join(row.rstrip() for row in rows).rstrip()


class Player:
    """Each has a server of their own to kill. All share the database.

    A door hands its caller to any of those servers, and keys that die with it would upset the
    script. So `door_turn` is held both to be on a door and to kill a server.
    """

    def __init__(self, site, store, name, chance, counts, door_turn):
        self.site, self.store, self.name = site, store, name
        self.chance, self.counts = chance, counts
        self.server = self.caller = self.way = self.id = None
        self.silent = []
        self.door_turn, self.has_door_turn = door_turn, False

    async def join(self):
        """Make one player of their three accounts."""
        for way in ("door", "rlogin"):
            await self._call(way)
            self.caller.finish()
        self._pass_door_turn()
        named = select(schema.players.c.id).filter_by(name=self.name).order_by("id")
        self.id, *others = self.store.read(lambda tx: tx.values(named))
        for other in others:
            self.store.write(merging.merge, other, self.id)

    async def play(self, game, cuts):
        """One play, cut this many times unless it ends first."""
        before, screens = self._plays(), []
        await self._call(self.chance.choice(WAYS))
        await self._begin(game, len(before))
        play = self._plays()[-1].id
        for left in reversed(range(cuts)):
            self.caller.screens = screens
            await self._press_keys(game, play)
            if self._is_over(play):
                break
            await self._cut(game)
            if not await self._call(self.chance.choice(WAYS)):
                assert self._is_over(play), (
                    f"{self.name}'s {game} was not offered\n{self.caller.text}"
                )
                self.counts["ended as they were cut"] += 1
                break
            await self._resume()
            if not left:
                self.caller.screens = screens
                await self._press_keys(game, play)
        self.caller.screens = None
        await self._end(game, play)
        assert len(self._plays()) == len(before) + 1, f"{self.name} was not charged once"
        await self._compare(game, play, screens)

    async def _call(self, way):
        """Call by this way in. Says whether a waiting game is offered."""
        self.way = way
        if way == "door":
            self.has_door_turn = self.has_door_turn or await self.door_turn.acquire()
            dropfile = self.site.folder / self.name / "DOOR.SYS"
            dropfile.parent.mkdir(exist_ok=True)
            dropfile.write_bytes(door_sys({10: self.name, 26: self.name[3:], 36: self.name}))
            arguments = ["run", dropfile, "--config", self.site.config]
            self.caller = await forking.door_on_a_pty(arguments, Witness)
        else:
            if self.server is None:
                self.server = forking.server_for(self.site)
                self.server.ports = await ways.ports_of(self.site, self.server)
            self.caller = ways.dial(way, self.server.ports[way], self.name, Witness)
        self.site.callers[:] = [each for each in self.site.callers if each.fd or each.process]
        self.site.callers.append(self.caller)
        if way not in ("door", "rlogin"):
            await self.caller.log_in(self.name)
            await self.caller.until(lambda: not re.search("Password:|Lost it", self.caller.text))
        return (await self.caller.sees(f"({_OFFER})|{_LOBBY}|{_WELCOME}"))[1]

    async def _begin(self, game, plays):
        caller, (opening, charging, _) = self.caller, KEYS[game]

        def in_lobby():
            return re.search(_LOBBY, caller.text)

        while not in_lobby():
            page = caller.rows[1:]
            caller.type("x")  # one too many does nothing in the lobby
            await caller.until(lambda page=page: caller.rows[1:] != page or in_lobby())
            await caller.sees(f"{_LOBBY}|{_WELCOME}")
        number = (await caller.sees(rf"\[(\d)\] {re.escape(self.site.games[game].title)}"))[1]
        await caller.sees("Games left", after=number)
        caller.type("p" + opening)
        await caller.until(lambda: "Games left" not in caller.text)
        for _, key in zip(range(100), cycle(charging)):
            await self._press(key)
            if len(self._plays()) > plays:
                return
        raise AssertionError(f"{game} never began\n{caller.text}")

    async def _press(self, key):
        """Press a key, and wait for an answer if one comes soon."""
        heard = len(self.caller.received)
        self.caller.type(key)
        for _ in range(150):
            await asyncio.sleep(0.02)
            if len(self.caller.received) > heard:
                return

    async def _press_keys(self, game, play):
        """Press a few keys at random. The last may still be on its way when this returns."""
        for _ in range(self.chance.randint(1, 8)):
            if not self._is_over(play):
                self.caller.type(self.chance.choice(KEYS[game][2]))
                await asyncio.sleep(self.chance.uniform(0, 0.25) ** 2)

    async def _cut(self, game):
        caller, killed = self.caller, "killed door" if self.way == "door" else "killed server"
        cut = self.chance.choice(("closed socket", "silent line", killed))
        if cut == "silent line":
            asyncio.get_running_loop().remove_reader(caller.fd)
            self.silent.append(caller)
        elif cut == "closed socket":
            caller.hang_up()
        else:
            process = caller.process or self.server
            async with nullcontext() if self.has_door_turn else self.door_turn:
                process.kill()
                await asyncio.to_thread(process.wait)
            await caller.is_cut_off()
            caller.hang_up()
            self.server = None if process is self.server else self.server
        self.counts.update(("cuts", f"cuts: {cut}", f"cuts in {game}", f"cuts by {self.way}"))

    async def _resume(self):
        caller = self.caller
        await caller.sees(_RESUMED, after="r")
        await caller.until(lambda: not re.search(_OFFER, caller.text))
        self.counts["resumed"] += 1
        self._pass_door_turn()

    def _pass_door_turn(self):
        if self.has_door_turn and self.way != "door":
            self.has_door_turn = False
            self.door_turn.release()

    async def _end(self, game, play):
        if self.site.games[game].tables:
            for _ in range(50):
                if not self._is_over(play):
                    await self._press("<enter>a!")
        self.caller.hang_up()
        # A new call ends whatever waits, and an abandoned game tells how.
        if await self._call("telnet"):
            self.caller.type("a")
        await self.site.until(lambda: self._is_over(play))
        for each in (*self.silent, self.caller):
            each.hang_up()
        self.silent = []
        self._pass_door_turn()

    async def _compare(self, name, play, screens):
        game = self.site.games[name]
        content = game.content and game.content(self.store.read(game_content.documents, name))
        [journal] = self.store.read(journals.of_play, play)
        rebuilding, waiting = (
            Rebuilding(game, content, journal.heading.content, journal),
            screens[::-1],
        )
        for _, requests in rebuilding.steps():
            drawn = _text(map(kit.plain, rebuilding.guarded.draw().rows))
            while waiting and waiting[-1] == drawn:
                waiting.pop()
            if any(isinstance(each, kit.Exit | kit.Again | kit.ShowHall) for each in requests):
                waiting = []  # what follows is not this game's
        assert not waiting, f"play {play}'s journal lacks this screen:\n{waiting[-1]}\n{drawn}"
        self.counts["screens compared"] += len(screens)

    def _plays(self):
        mine = select(schema.plays).filter_by(player_id=self.id).order_by("id")
        return self.store.read(lambda tx: tx.all(mine))

    def _is_over(self, play):
        return self.store.read(lambda tx: tx.get(schema.plays, id=play)).ended_at is not None


async def cut_during_play(folder, database, cuts, seed, players=3, games=tuple(KEYS), most=6):
    """Play until there have been this many cuts, up to `most` in one play. Gives the counts."""
    chance, counts, turns = Random(seed), Counter(), cycle(games)
    door_turn = asyncio.Lock()
    sections = {f"games_{game}": "games_per_day = 1000" for game in KEYS} | ways.SECTIONS
    sections["descent"] = "enabled = false"

    async def keep_playing(player):
        await player.join()
        while counts["cuts"] < cuts:
            await player.play(next(turns), player.chance.randint(1, most))

    async with Site(folder, database, board="resume_minutes = 15", **sections) as site:
        names = [f"Bot{number + 1}" for number in range(players)]
        site.register(*names)
        ways.make_host_key(site)
        store = site.open_store()
        try:
            async with asyncio.TaskGroup() as group:
                for name in names:
                    player = Player(site, store, name, Random(chance.random()), counts, door_turn)
                    group.create_task(keep_playing(player))
        finally:
            store.close()
        for caller in site.callers:
            caller.finish()
        for process in site.processes:
            process.kill()
            process.wait()
        counts["plays stored"] = await audit(site)
    return counts
