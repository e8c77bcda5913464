"""One hunt for three beasts."""

from door import kit
from games.hurkle.rules import Place
from games.hurkle.seeking import BEEP, FOUND_TUNE, Requests, Seeking
from games.hurkle.three import view
from games.hurkle.three.rules import BEASTS, GUESSES, Search, bit

_WIN_TUNE = kit.Sound("T200 O4 L16 C E G E G O5 C O4 G O5 C E4")


class ThreeHurkles(Seeking):
    hall = "three_total"

    def __init__(self, start: kit.Start) -> None:
        super().__init__(start)
        self.setup = start.setup
        self.beasts: list[Place] = [(x, y) for x, y in start.setup["beasts"]]
        # The most guesses for three lanterns and for two, where there are lanterns to earn.
        self.limits: list[int] = start.setup["limits"] if self.mode in ("room", "practice") else []
        self.search = Search()
        self.maybe = self.ruled_out = 0  # the player's notes
        self.lit: int | None = None  # the clue whose ring is lit
        self.gave_up = False
        self._view = view.View()

    @property
    def over(self) -> bool:
        return self.gave_up or len(self.search.clues) == GUESSES or self.search.won

    def handle(self, event: kit.Event) -> Requests:
        if isinstance(event, kit.Left) and self.started_at is not None and not self.over:
            return self.give_up()
        return super().handle(event)

    def draw(self) -> kit.Page:
        return self._view.page(self)

    def draw_narrow(self) -> kit.Page:
        return view.narrow_page(self)

    def narrate(self) -> kit.Narration:
        from games.hurkle.three import plain

        return plain.narration(self)

    def obey(self, command: kit.Command) -> Requests:
        from games.hurkle.three import plain

        return plain.obey(self, command)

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
            requests.append(_WIN_TUNE if search.won else FOUND_TUNE)
        return requests

    def give_up(self) -> Requests:
        self.gave_up = True
        return [self._record()]

    def press_other(self, key: str, at: int) -> Requests:
        if key in ("m", "5", "centre"):
            square = bit(self.cursor) & self.search.standing
            if not square & self.ruled_out:
                self.maybe ^= square
            if not square & self.maybe:
                self.ruled_out ^= square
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
