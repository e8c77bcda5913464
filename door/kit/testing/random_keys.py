"""Callers who press anything, click anywhere, wait, hang up and call again."""

import hashlib
import io
import pickle
import re
import string
from collections.abc import Iterable
from typing import Any

from door import kit
from door.kit.checks import GameMistake
from door.kit.testing.rehearsal import NOON, Rehearsal, SharedTable, standing

_NAMES = ("Zed", "W" * 30, "Fukurō [x] ½ﬁ 🙂", "é")
_ARROWS = ("up", "down", "left", "right")
_ANY_KEY = (
    *string.printable[:95], *"éß♥½²İ漢🙂", *_ARROWS, "home", "end", "pgup", "pgdn", "centre",
    "insert", "delete", "backspace", "tab", "esc", "f1", "f2", "f3", "f4", "ctrl-a", "ctrl-u",
)  # fmt: skip
_ANY_WORD = ("", "1", "3", "8", "0", "-1", "²", "9" * 30, "a1", "c4", "z99", "y", "n", "é🙂")
_WAITS = (0, 1, 30, 100, 100, 300, 300, 1000)
_LONG_WAITS = (5000, 40_000)
_UNFINISHED = kit.Result(outcome="unfinished", day="2027-01-15")


class RandomKeys:
    """One run of random play, which happens as the object is made.

    `calls` has a rehearsal for each time that the game began.
    """

    def __init__(self, game: kit.Game, seed: int, steps: int = 700) -> None:
        self._game, self._random = game, kit.Random(seed)
        self._content = game.content({}) if game.content else None
        self._now, self._table = NOON, SharedTable()
        self.calls: list[Rehearsal] = []
        self.screens: list[str] = []
        names = self._random.sample(_NAMES, 2 if game.tables and seed % 2 else 1)
        self._callers = [self._call(name, {}) for name in names]
        for _ in range(steps):
            self._step(self._random.randrange(len(names)))

    def asked(self, kind: Any) -> list[Any]:
        return [request for call in self.calls for request in call.asked(kind)]

    def digest(self) -> str:
        """A hash of every screen and request."""
        story = repr((self.screens, [call.requests for call in self.calls]))
        return hashlib.sha256(story.encode()).hexdigest()

    def hidden_state(self) -> bytes | None:
        """Every play pickled, without the content, or None if a play cannot be pickled."""
        content, state = self._content, io.BytesIO()

        class Pickler(pickle.Pickler):
            def persistent_id(self, part: Any) -> str | None:
                return "content" if part is content and part is not None else None

        pickler = Pickler(state)
        pickler.fast = True  # this pickles by value, so parts that a cache shares do not show
        try:
            pickler.dump([call.play for call in self.calls])
        except (pickle.PicklingError, TypeError, AttributeError, ValueError, RecursionError):
            return None
        return state.getvalue()

    def _call(self, name: str, progress: kit.Progress) -> Rehearsal:
        random, game, status = self._random, self._game, self._table.status
        if status and (status.over or random.random() < 0.3):
            self._table = SharedTable()
        rehearsal = Rehearsal(
            game,
            seed=random.getrandbits(63),
            name=name,
            table=self._table,
            now=self._now,
            progress=progress,
            content=self._content,
            games_left=random.choice([None, 3, 1, 0 if game.free_play else 2]),
            daily=bool(game.daily) and random.random() < 0.2,
        )
        self.calls.append(rehearsal)
        return rehearsal

    def _step(self, who: int) -> None:
        caller, random, displays = self._callers[who], self._random, self._game.displays
        self._now += random.choice(_LONG_WAITS if random.random() < 0.02 else _WAITS)
        caller.look().wait(self._now - caller.now)
        luck = random.random()
        if luck < 0.01:
            caller.leave()
        elif luck < 0.015:
            self._now = caller.drop(random.choice(_LONG_WAITS)).now
        elif luck < 0.08:
            narrow = "narrow" in displays and random.random() < 0.5
            x = random.randrange(kit.NARROW if narrow else kit.WIDTH)
            caller.click(x, random.randrange(kit.HEIGHT), luck < 0.03, narrow)
        elif luck < 0.25:
            caller.send(kit.Key(self._now, random.choice(_ANY_KEY)))
        elif luck < 0.35 and "plain" in displays and not caller.ended:
            caller.command(self._likely_command(caller.narration))
        elif not caller.ended:
            for key in self._likely_keys(caller.page):
                caller.send(kit.Key(self._now, key))
        if caller.ended:
            self._callers[who] = self._call(caller.name, caller.progress)
        self.screens.append(repr(self._callers[who].page))

    def _likely_keys(self, page: kit.Page) -> list[str]:
        random = self._random
        if page.cursor:
            return [*random.choice(["", "", *"1234", "yes"]), "enter"]
        if random.random() < 0.4:
            return [random.choice(_ARROWS) for _ in range(random.randint(1, 8))]
        # Choose among the keys in brackets on the screen. Q is left out, so that play gets going.
        text = " ".join([page.keys, *map(kit.plain, page.rows)]).lower()
        offered = sorted(set(re.findall(r"\[([a-pr-z0-9!]|f[1-4])\]", text)))
        return [random.choice([*offered, " ", "enter", "enter"])]

    def _likely_command(self, narration: kit.Narration) -> str:
        verbs = [word for line in narration.commands for word in re.findall(r"\w+", line)[:1]]
        words = self._random.choice([*verbs, *_ANY_WORD]), self._random.choice(_ANY_WORD)
        return " ".join(words[: self._random.randint(1, 2)]).strip()


def check_random_keys(game: kit.Game, seeds: Iterable[int] = range(6)) -> list[RandomKeys]:
    """Raises if the game crashes, breaks a rule of the kit, or does not play alike twice."""
    runs = {seed: RandomKeys(game, seed) for seed in seeds}
    seed, first = next(iter(runs.items()))
    again = RandomKeys(game, seed)
    # A game with other random numbers may show the same screens, and still hide another secret.
    if again.digest() != first.digest() or again.hidden_state() != first.hidden_state():
        raise GameMistake("the same seed and keys gave another game; take chance from `start.seed`")
    results = [record.result for run in runs.values() for record in run.asked(kit.Record)]
    halls = game.every_hall()
    for hall in halls:
        for history in ([_UNFINISHED], [*results, _UNFINISHED]):
            if (placed := standing(hall, history)) and not hall.show(placed).isprintable():
                raise GameMistake(f"the hall {hall.key!r} shows {hall.show(placed)!r}")
    opened = {request.key for run in runs.values() for request in run.asked(kit.ShowHall)}
    if unknown := opened - {hall.key for hall in halls}:
        raise GameMistake(f"`ShowHall` names {min(unknown)!r}, which is not one of the halls")
    return list(runs.values())
