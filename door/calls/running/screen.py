"""Where a game is drawn: on the caller's console, and into the replay of its play."""

import asyncio
from contextlib import suppress
from copy import copy

import msgspec
from msgspec.structs import replace

from door import kit
from door.calls.call import Call
from door.calls.running import key_help
from door.calls.running.table_talk import TableTalk
from door.catalog.guarded_play import GuardedPlay
from door.kit.checks import GameMistake
from door.replays.recorder import GameRecorder
from door.replays.recording import frame_of
from door.replays.spectating import Views, as_guarded_as
from door.store.plays.game_requests import PlayContext


class GameScreen:
    __slots__ = (
        "_call",
        "_drawn",
        "_guarded",
        "_last",
        "_recorder",
        "_shown",
        "arrival",
        "shows_keys",
        "talk",
    )

    def __init__(self, call: Call, guarded: GuardedPlay) -> None:
        self._call, self._guarded = call, guarded
        self._recorder = GameRecorder(call.database, call.player.name)
        self._drawn = False  # the console shows this game, and not a lobby screen
        self._shown: kit.Page | None = None  # the last wide page, as the console was given it
        self._last = kit.Page(())  # the same, as the game drew it
        # When a new screen's words, and all of it, will have arrived, until the game has heard.
        self.arrival: tuple[int, int] | None = None
        self.shows_keys = False  # the box that `?` opens
        self.talk = TableTalk(call, guarded.game) if guarded.game.talk_key else None

    def enter(self, context: PlayContext) -> None:
        """Take over the console, at the start or on coming back from a lobby screen."""
        game, console = context.game, self._call.console
        self._call.publish(None)
        doing = (
            f"Playing {game.title}" if context.daily_of is None else f"Playing {game.title} (daily)"
        )
        self._call.do(doing, "" if context.shared_deal else game.name)  # its player is a taker
        self._drawn = False
        console.choose.need_wide("narrow" not in game.displays)
        self.arrival = None
        console.output.on_delay = self._hear_delay if game.hears_delays else None

    def _hear_delay(self, words: int, whole: int) -> None:
        console = self._call.console
        if not self.shows_keys:
            self.arrival = (console.now() + words, console.now() + whole)
            asyncio.get_running_loop().call_soon(console.nudge)  # not from inside this drawing

    def draw(self, at: int) -> None:
        """Draw the game. Whatever the caller's display, the replay gets the wide page."""
        call, page = self._call, self._guarded.draw()
        # Most keys and ticks change nothing but rows, and so need none of the rest done again.
        self._last.rows = page.rows
        as_before = page == self._last and not (self.shows_keys or self.talk)
        if not (as_before and call.console.output.show_rows(self._shown, page.rows)):
            self._show(page)
            self._last = copy(page)
        if call.watchers or call.views:
            call.publish(self._views(page) if call.watchers else None)
        self._recorder.add(at, page, call.table)

    def _show(self, page: kit.Page) -> None:
        guarded, game, console = self._guarded, self._guarded.game, self._call.console
        self._drawn, self._shown = True, None
        if self.talk:
            self.talk.follow_table()
        covered = self.shows_keys or (self.talk and self.talk.is_open)
        if console.narrator and "plain" in game.displays:
            console.output.narrate(guarded.narrate(), self)
            console.output.show_to_others(page)
        elif console.output.shows_narrow_game or covered:
            own = guarded.draw("draw_narrow") if console.output.shows_narrow_game else page
            self._call.show(self._with_keys(own), game)
            console.output.show_to_others(page)
        else:
            self._shown = copy(self._with_keys(page))
            self._call.show(self._shown, game)

    def _views(self, page: kit.Page) -> bytes:
        """The game's screen in each display, packed now, before the game can change its rows."""
        guarded, narrow, said = self._guarded, None, None
        with suppress(GameMistake):  # a view that the player does not use must not end their game
            if "narrow" in guarded.game.displays:
                narrow = frame_of(as_guarded_as(page, guarded.draw("draw_narrow")))
            if "plain" in guarded.game.displays and not page.private:
                said = [*guarded.narrate().status]
        return msgspec.msgpack.encode(Views(frame_of(page), narrow, said))

    def opens_keys(self, key: kit.Key) -> bool:
        if key.name == key_help.KEY:
            self.shows_keys = key_help.is_on_offer(self._guarded.draw(), self._guarded.game)
        return self.shows_keys

    def _with_keys(self, page: kit.Page) -> kit.Page:
        game, cells = self._guarded.game, self._call.console.cells
        if self.shows_keys:
            return key_help.over(page, game, cells)
        if self.talk and self.talk.is_on_offer:
            page = self.talk.shown_on(page, cells)
        if key_help.is_on_offer(page, game):
            return replace(page, keys=key_help.offered_in(page.keys, cells))
        return page

    def follow(self, context: PlayContext, at: int) -> None:
        """Tell the watchers and the recorder which play is on, as one may have begun or ended."""
        self._call.put_on_view(context.latest)
        self._recorder.follow(context, at, self._call.console.output.shown if self._drawn else None)

    @property
    def pauses(self) -> bool:
        return self.shows_keys and key_help.pauses(self._last, self._guarded.game)

    def leave(self) -> None:
        self._call.publish(None)
        self._call.do("In the lobby")
        self._call.console.choose.need_wide(False)
        self._call.console.output.on_delay = None
        self._call.put_on_view(None)
        self._recorder.end()
        if self.talk:
            self.talk.leave()
