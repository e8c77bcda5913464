"""A store with its settings file and clock, and a small game to fill it."""

import json

from door import kit
from door.base.clock import DAY
from door.settings import LiveSettings
from door.store.db.sessions import Store
from door.store.halls import halls
from door.store.nodes import nodes
from door.store.players import players
from door.store.plays import allotments, plays
from tests.clocks import FakeClock

TOTAL = kit.total("total", "Total", "score", size=3)
BEST = kit.best("best", "Best", "score", tie_break="time", size=3)
FASTEST = kit.best("time", "Fastest", "time", lowest_first=True, seasonal=False, size=3)
RUNS = kit.best("runs", "Runs", "run", row_per_play=True, size=3)
DAILY = kit.best("daily", "Daily", "time", lowest_first=True)
DARTS = kit.Game(
    name="darts",
    title="Darts",
    start=None,
    halls=(TOTAL, BEST, FASTEST),
    daily=DAILY,
    merge_progress=lambda ours, theirs: theirs | ours,
)
SKITTLES = kit.Game(name="skittles", title="Skittles", start=None, halls=(RUNS,))
GAMES = {game.name: game for game in (DARTS, SKITTLES)}


class Board:
    """A board with no server. Its methods take and give players by their ids."""

    def __init__(self, folder, url, games=GAMES):
        self.path, self.games, self.clock = folder / "sysop.toml", games, FakeClock()
        self.sections = {"board": {"database": url, "timezone": "UTC"}}
        self._save()
        self.settings = LiveSettings(self.path, games)
        self.store = Store(self.settings, games, self.clock)
        self.read, self.write = self.store.read, self.store.write
        self.process = self.write(nodes.enrol, server=True)

    @property
    def today(self):
        return self.read(lambda tx: tx.today)

    def _save(self):
        self.path.write_text(
            "".join(
                f"[{name}]\n" + "".join(f"{key} = {json.dumps(keys[key])}\n" for key in keys)
                for name, keys in self.sections.items()
            )
        )

    def set(self, section="games.darts", **keys):
        self.sections.setdefault(section, {}).update(keys)
        self._save()
        self.settings.refresh()
        assert not self.settings.mistake

    def pass_days(self, days=1):
        """A month at a time, since the board takes a much longer silence for a wrong clock."""
        for passed in range(0, days, 30):
            self.clock.advance(min(30, days - passed) * DAY)
            self.write(nodes.beat, self.process)

    def player(self, handle="Zed"):
        return self.write(players.at_the_keyboard, handle).id

    def begin(self, player, game=DARTS, level=None, daily=False):
        with self.store.transaction(writing=True) as tx:
            return plays.begin(tx, player, game, level, self.process, tx.today if daily else None)

    def play(self, player, game=DARTS, level=None, daily=False, won=False, **figures):
        play = self.begin(player, game, level, daily)
        assert self.write(plays.record, play, kit.Result(figures, won=won))
        return play

    def left(self, player, level=None, game=DARTS):
        """Today's games, make-up games and granted ones."""
        left = self.read(allotments.allotment, player, game, level)
        return left.today, left.make_up, left.granted

    def hall(self, hall=TOTAL, period=None, game=DARTS):
        period = self.read(halls.main_period, hall) if period is None else period
        entries = self.read(halls.top, game, hall, period)
        return [(entry.full_name, entry.standing.value) for entry in entries]

    def rows(self, table):
        return self.read(lambda tx: tx.all(table.select().order_by(*table.primary_key)))
