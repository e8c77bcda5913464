"""Where a game is drawn: on the caller's console, and into the replay of its play."""

from msgspec.structs import replace

from door.calls.call import Call
from door.calls.running.guest import Guest
from door.calls.running.tape import Tape
from door.store.plays.game_requests import PlayContext


class GameScreen:
    __slots__ = ("_call", "_drawn", "_guest", "_tape")

    def __init__(self, call: Call, guest: Guest) -> None:
        self._call, self._guest = call, guest
        self._tape = Tape(call.host.database)
        self._drawn = False  # the console shows this game, and not a lobby screen

    def enter(self, context: PlayContext) -> None:
        """At the start, and on coming back from a lobby screen."""
        game, console, daily = context.game, self._call.console, context.daily_of is not None
        # The lobby's last page stays on the console until the first draw, and is for nobody else.
        console.page = replace(console.page, private=True)
        self._call.do(f"Playing {game.title}{' (daily)' * daily}", "" if daily else game.name)
        self._drawn = False

    def draw(self, at: int) -> None:
        page, self._drawn = self._guest.draw(), True
        self._call.show(page, self._guest.game)
        self._tape.add(at, page)

    def follow(self, context: PlayContext, at: int) -> None:
        """A play may have begun or ended."""
        self._tape.follow(context, at, self._call.console.shown if self._drawn else None)

    def leave(self) -> None:
        self._call.do("In the lobby")
        self._tape.end()
