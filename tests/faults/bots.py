"""Bots that play by what is on their screens, and note what the database must therefore hold."""

import asyncio
import re
from collections import Counter

from tests.games.hurkle.bot import MIDDLE, guessing

_FINISHED = r"\w+ (?!unfinished)\w+ \d+;"
_AS_IT_STOOD = {"boobytrap": r"boobytrap quit \d+;", "hurkle": "hurkle unfinished 0;"}
_AGAIN = "Another game"


class Bot:
    """`expected` is a pattern for this player's plays in order, each as `GAME OUTCOME SCORE;`."""

    def __init__(self, name, chance):
        self.name, self._chance = name, chance
        self.expected = ""
        self.counts = Counter()
        self._caller = None
        self._game = self.stage = None

    async def play(self, caller, by_door):
        """Until the far end is killed."""
        self._caller = caller
        try:
            if not by_door:
                await caller.log_in(self.name)
            await self._reach_the_lobby()
            while True:
                await self._chance.choice((self._play_hurkle, self._play_booby_trap))()
                await caller.sees("Games left", after="q")
                await caller.sees("► Lobby", after="q")
        except AssertionError:
            if not caller.gone:
                raise
        self._note_the_cut(by_door)
        caller.finish()

    async def _reach_the_lobby(self):
        await self._caller.sees(f"► Lobby|Welcome.*{self.name}!|Your unfinished game")
        await self._caller.sees("► Lobby", after=" " * 5)  # past each page of news

    async def _play_hurkle(self):
        caller, cursor, step = self._caller, MIDDLE, 4
        await caller.sees("You have 4 guesses", after="2p")
        self._game, target = "hurkle", (self._chance.randint(7, 9), self._chance.randint(7, 9))
        for left in ("3 guesses left", "2 guesses left", "Last guess", "no more"):
            self.stage = "ending" if self.stage else "beginning"
            keys = guessing([target], cursor)
            hint = await caller.sees(rf"Go ([A-Z]+)\. {left}|{_AGAIN}", after=keys)
            if not hint[1]:
                break
            self.stage = "open"
            await self._think()
            across = ("EAST" in hint[1]) - ("WEST" in hint[1])
            down = ("SOUTH" in hint[1]) - ("NORTH" in hint[1])
            cursor, target = target, (target[0] + step * across, target[1] + step * down)
            step //= 2
            target = tuple(min(15, max(1, each)) for each in target)
        points = re.search(r"for (\d+) points", caller.text)
        self._saw(f"found {points[1]}" if points else "missed 0")

    async def _play_booby_trap(self):
        caller, chance = self._caller, self._chance
        await caller.sees("♦ is safe", after="1p")
        self._game, self.stage = "boobytrap", "beginning"
        await begin_booby_trap(caller)
        self.stage = "open"
        for _ in range(8):
            caller.type(chance.choice("12346789") * 2 + "m")
            await self._think()
        self.stage = "ending"
        while _AGAIN not in caller.text:
            assert not caller.gone
            caller.type("".join(chance.choice("12346789") * 2 + "c" for _ in range(3)))
            await asyncio.sleep(0.02)
        score = re.search(r"Score ([\d,]+)", caller.text)[1]
        self._saw(f"tripped {score.replace(',', '')}")

    async def _think(self):
        await asyncio.sleep(self._chance.uniform(0, 0.04))
        assert not self._caller.gone

    def _saw(self, result):
        self.expected += f"{self._game} {result};"
        self.counts["results seen"] += 1
        self.stage = None

    def _note_the_cut(self, by_door):
        """A key that had no answer may or may not have been acted on."""
        if self.stage is None:
            return
        cut = _AS_IT_STOOD[self._game] if by_door else ""
        self.expected += {
            "beginning": f"(?:{cut}|{_FINISHED}|)",
            "open": cut,
            "ending": f"(?:{cut}|{_FINISHED})",
        }[self.stage]
        self.counts[f"plays cut in a {'door' if by_door else 'server'}"] += 1
        self.stage = None


async def begin_booby_trap(caller):
    """Clear the safe square, which spends the game."""
    await caller.sees("♦ is safe")
    caller.type(" ")
    await caller.until(lambda: "♦ is safe" not in caller.text or "no games" in caller.text)
