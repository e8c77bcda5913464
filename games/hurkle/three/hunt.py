"""One hunt for three beasts."""

from door import kit
from games.hurkle.rules import Place
from games.hurkle.seeking import BEEP, FOUND_TUNE, NOTE_KEYS, WIN_TUNE, Notes, Requests, Seeking
from games.hurkle.squares import bit
from games.hurkle.three.rules import BEASTS, GUESSES, Search


class ThreeHurkles(Seeking):
    hall = "three_total"

    def __init__(self, start: kit.Start) -> None:
        super().__init__(start)
        self.beasts: list[Place] = [(x, y) for x, y in start.setup["beasts"]]
        # The most guesses for three lanterns and for two, in a room that release 0.2.0 dealt.
        self.limits: list[int] = start.setup["limits"] if self.mode in ("room", "practice") else []
        self.search = Search()
        self.notes = Notes()
        self.lit: int | None = None  # the clue whose ring is lit
        self.gave_up = False

    @property
    def over(self) -> bool:
        return self.gave_up or len(self.search.clues) == GUESSES or self.search.won

    @property
    def progress(self) -> int:
        """What a challenge's ghost shows, out of 100."""
        return 100 * len(self.search.found) // BEASTS

    def handle(self, event: kit.Event) -> Requests:
        if isinstance(event, kit.Left) and self.started_at is not None and not self.over:
            return self.give_up()
        return super().handle(event)

    def guess(self, at: int) -> Requests:
        search = self.search
        if any(clue.place == self.cursor for clue in search.clues):
            return [BEEP]
        requests = self.clock_in(at)
        search.guess(self.cursor, self.beasts)
        self.lit = max(search.open_clues(), default=None)
        if self.over:
            requests.append(self._record())
        if not search.clues[-1].distance:
            requests.append(WIN_TUNE if search.won else FOUND_TUNE)
        return requests

    def give_up(self) -> Requests:
        self.gave_up = True
        return [self._record()]

    def press_other(self, key: str, at: int) -> Requests:
        if key in NOTE_KEYS:
            self.notes.step(bit(self.cursor) & self.search.standing)
        elif key == "tab":
            still_open = self.search.open_clues()
            earlier = [index for index in still_open if index < (self.lit or 0)]
            self.lit = max(earlier or still_open, default=None)
        elif key == "s" and self.mode == "practice":
            return [*self.clock_in(at), *self.give_up()]
        return ()

    def _record(self) -> kit.Record:
        search = self.search
        figures = {"points": search.points, "beasts": len(search.found)} if search.found else {}
        if not search.won:
            return kit.Record(kit.Result(figures, f"found {len(search.found)} of {BEASTS}"))
        figures |= {"guesses": len(search.clues), "took": self.elapsed}
        return kit.Record(kit.Result(figures, f"found three in {len(search.clues)}", won=True))
