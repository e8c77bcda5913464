"""The classic game: one hunt, from the empty meadow to the offer of another."""

from door import kit
from games.hurkle.rules import GUESSES, Hunt, hide
from games.hurkle.seeking import BEEP, FOUND_TUNE, Requests, Seeking


class Hurkle(Seeking):
    hall = "total"

    def __init__(self, start: kit.Start) -> None:
        super().__init__(start)
        self.hunt = Hunt(hide(start.seed))
        self.streak: int = start.progress.get("streak", 0)

    @property
    def over(self) -> bool:
        return self.hunt.over

    @property
    def progress(self) -> int:
        """What a challenge's ghost shows, out of 100. It never tells how near a guess came."""
        return 100 if self.hunt.found else 100 * len(self.hunt.guesses) // (GUESSES + 1)

    def give_up(self) -> Requests:
        return [kit.Exit()]

    def guess(self, at: int) -> Requests:
        hunt = self.hunt
        if self.cursor in hunt.guesses:
            return [BEEP]
        requests = self.clock_in(at)
        hunt.guesses.append(self.cursor)
        if hunt.found:
            figures = {"score": hunt.score, "time": self.elapsed}
            requests += [kit.Record(kit.Result(figures, "found the beast", won=True)), FOUND_TUNE]
        elif hunt.over:
            requests.append(kit.Record(kit.Result(outcome="missed")))
        return requests if self.mode else [*requests, *self._keep_streak()]

    def _keep_streak(self) -> Requests:
        if self.hunt.found:
            self.streak += 1
            return [_save(self.streak)]
        if self.hunt.over:
            self.streak = 0
        # The streak is stored as broken from the first guess until the find. It then agrees with
        # the hall, however the play ends.
        return [_save(0)] if self.streak and len(self.hunt.guesses) == 1 else ()


def _save(streak: int) -> kit.Save:
    return kit.Save({"version": 1, "streak": streak})
