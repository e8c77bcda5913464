"""Every installed game, under random keys, clicks and waits. A rehearsal checks each screen."""

import hashlib
import os
import re
import string
import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random

import pytest

from door import kit
from door.catalog import installed_games
from tests.rehearsal import NOON, Rehearsal, SharedTable, standing

GAMES = installed_games()
SEEDS = range(6)
STEPS = 700
NAMES = ("Zed", "W" * 30, "Fukurō [x] ½ﬁ 🙂", "é")
ARROWS = ["up", "down", "left", "right"]
ANY_KEY = [
    *string.printable[:95], *"éß♥½²İ漢🙂", *ARROWS, "home", "end", "pgup", "pgdn", "centre",
    "insert", "delete", "backspace", "tab", "esc", "f1", "f2", "f3", "f4", "ctrl-a", "ctrl-u",
]  # fmt: skip
WAITS = [0, 1, 30, 100, 100, 300, 300, 1000]
LONG_WAITS = [5000, 40_000]

every_game = pytest.mark.parametrize("name", GAMES)


def offered_keys(page):
    """The keys in brackets on the screen, less Q, so that play gets under way."""
    text = " ".join([page.keys, *map(kit.plain, page.rows)]).lower()
    found = re.findall(r"\[([a-pr-z0-9!]|f[1-4])\]", text)
    return [*sorted(set(found)), " ", "enter", "enter"]


class Monkey:
    """Callers who press anything, and call again whenever the game ends."""

    def __init__(self, game, seed):
        self.game, self.random = game, Random(seed)
        self.content = game.content({}) if game.content else None
        self.now, self.table = NOON, SharedTable()
        self.calls, self.screens = [], []
        names = self.random.sample(NAMES, 1 + (game.tables and seed % 2))
        self.callers = [self.call(name, {}) for name in names]
        for _ in range(STEPS):
            self.step(self.random.randrange(len(names)))

    def call(self, name, progress):
        random = self.random
        if self.table.version and (self.table.status.over or random.random() < 0.3):
            self.table = SharedTable()
        rehearsal = Rehearsal(
            self.game,
            seed=random.getrandbits(63),
            name=name,
            table=self.table,
            now=self.now,
            progress=progress,
            content=self.content,
            games_left=random.choice([None, 3, 1, 0 if self.game.free_play else 2]),
            daily=bool(self.game.daily) and random.random() < 0.2,
        )
        self.calls.append(rehearsal)
        return rehearsal

    def step(self, who):
        caller, random = self.callers[who], self.random
        self.now += random.choice(LONG_WAITS if random.random() < 0.02 else WAITS)
        caller.look().wait(self.now - caller.now)
        luck = random.random()
        if luck < 0.01:
            caller.leave()
        elif luck < 0.08:
            caller.click(random.randrange(kit.WIDTH), random.randrange(kit.HEIGHT), luck < 0.03)
        elif luck < 0.25:
            self.press(caller, random.choice(ANY_KEY))
        elif not caller.ended:
            self.press(caller, *self.likely_keys(caller.page))
        if caller.ended:
            self.callers[who] = self.call(caller.name, caller.progress)
        self.screens.append(repr(self.callers[who].page))

    def likely_keys(self, page):
        random = self.random
        if page.cursor:
            return [*random.choice(["", "", *"1234", "yes"]), "enter"]
        if random.random() < 0.4:
            return [random.choice(ARROWS) for _ in range(random.randint(1, 8))]
        return [random.choice(offered_keys(page))]

    def press(self, caller, *keys):
        for key in keys:
            caller.send(kit.Key(self.now, key))

    def asked(self, kind):
        return [request for call in self.calls for request in call.asked(kind)]

    def digest(self):
        story = repr((self.screens, [call.requests for call in self.calls]))
        return hashlib.sha256(story.encode()).hexdigest()


@cache
def monkey(name, seed):
    return Monkey(GAMES[name], seed)


@every_game
def test_random_keys_reach_real_play_and_results_that_the_halls_can_take(name):
    game, runs = GAMES[name], [monkey(name, seed) for seed in SEEDS]
    assert sum(len(run.asked(kit.Begin)) for run in runs) >= len(runs)
    assert len({screen for run in runs for screen in run.screens}) > 300
    results = [record.result for run in runs for record in run.asked(kit.Record)]
    assert results
    for hall in game.halls:
        if placed := standing(hall, results):
            assert hall.show(placed).isprintable()
    opened = {request.key for run in runs for request in run.asked(kit.ShowHall)}
    assert opened <= {hall.key for hall in (*game.halls, game.daily) if hall}


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if not game.tables])
def test_a_play_is_charged_once_and_before_its_result(name):
    for call in (call for seed in SEEDS for call in monkey(name, seed).calls):
        is_open = False
        for request in call.asked(kit.Begin | kit.Record):
            assert is_open == isinstance(request, kit.Record)
            is_open = isinstance(request, kit.Begin) or not request.final


@every_game
def test_the_same_seed_and_events_give_the_same_game(name):
    first = monkey(name, 1)
    again = Monkey(GAMES[name], 1)
    assert again.screens == first.screens and again.digest() == first.digest()
    assert monkey(name, 2).screens != first.screens


def test_another_process_plays_the_same_games():
    """Each process orders its sets of strings differently."""
    script = f"from {__name__} import *; print(*(monkey(name, 1).digest() for name in GAMES))"
    printed = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        text=True,
    )
    assert printed.split() == [monkey(name, 1).digest() for name in GAMES]
