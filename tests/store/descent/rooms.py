"""Five small games with rooms, in which a score is that many lanterns."""

from door import kit
from door.descent.game import DEPTH, DESCENT
from door.store.descent import tries
from door.store.plays import modes, plays
from door.upkeep.dealer import deal_rooms
from tests.store.board import Board

VARIANT_HALL = kit.best("variant", "Variant", "score")


def _game(name, **more):
    room = kit.Room(
        title=f"The {name} room",
        blurb="",
        rules="",
        deal=lambda seed, _: kit.Deal({"secret": f"{seed:x}"}, ("One", "Two", "Three")),
        lanterns=lambda _, result: result.figures.get("score", 0),
        daily="daily" in more,
        halls=[VARIANT_HALL],
    )
    halls = [kit.total("total", "Total", "score")]
    return kit.Game(name=name, title=name.title(), start=None, halls=halls, room=room, **more)


SHARP = kit.Badge(key="sharp", title="Sharp", feat="", earned=lambda r: r.figures.get("score") == 3)
ATTIC = _game("attic", daily=kit.best("daily", "Daily", "score"))
BARN = _game("barn", badges=[SHARP])
GAMES = {game.name: game for game in (ATTIC, BARN, *map(_game, ("crypt", "den", "eyrie")))}


class DescentBoard(Board):
    def __init__(self, folder, url, games=GAMES):
        super().__init__(folder, url, games)
        self.set("descent", days_ahead=0)

    def deal(self):
        return deal_rooms(self.store)

    def next_day(self, days=1):
        self.pass_days(days)
        self.deal()

    def enter(self, player, game, day=None):
        """Begin today's room or, with a `day`, that day's make-up room."""
        mode = modes.MAKE_UP if day else modes.ROOM
        return self.write(plays.begin, player, game, None, self.process, day or self.today, mode)

    def take(self, player, *scores, day=None):
        """Take the rooms in order with these scores, and leave out any whose score is None."""
        taken = []
        for game, score in zip(self.games.values(), scores, strict=False):
            if score is not None:
                taken.append(self.enter(player, game, day))
                self.write(plays.record, taken[-1], kit.Result({"score": score}))
        return taken

    def depths(self, period=None):
        return self.hall(DEPTH, period, DESCENT)

    def to_make_up(self, player):
        """Give the rooms that a player can make up, by how many days ago they were missed."""
        days = self.read(tries.days_to_make_up, player)
        return {self.today - day: rooms for day, rooms in days.items()}
