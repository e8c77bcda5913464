"""One caller on one node: who they are, what they are doing, and how long they may stay."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Protocol

from msgspec.structs import replace

from door.base.clock import MINUTE, SECOND
from door.base.endings import Cause
from door.base.reasons import Reason
from door.base.visit import Visit, WayIn
from door.calls.console import Console, Ending
from door.calls.host import Host
from door.calls.terminal_choices import with_this_terminal
from door.kit import Feedback, Game, Page, ShowHall
from door.store.db.sessions import Answer, Arguments, Work
from door.store.db.transaction import Transaction
from door.store.db.worker import Database, RationedDatabase
from door.store.nodes import signals
from door.store.nodes.polling import Activity, WatchedScreen
from door.store.players import players
from door.store.players.players import Player
from door.store.plays.tables import SharedTable
from door.store.talk.hearing import Remark
from door.terminal.frame import PALETTE

OVERTAKEN = Ending("taken over", Reason.TAKEN_OVER)
IDLE_GRACE = MINUTE  # from the warning to the cut-off
_LAST_KEYS_TIME = 5 * SECOND  # for what was typed before a hang-up, or a flood would hold its node
_LOGIN_STRETCH = 5  # times `login_seconds`, for a caller who keeps typing
_WARNING_MINUTES = (5, 2, 1)

# Shows the lobby screen that a running game has asked for.
Detour = Callable[[ShowHall | Feedback], Awaitable[None]]


class TableListener(Protocol):
    def hear(self, remark: Remark) -> None: ...

    def read_again(self) -> None: ...


class Call:
    def __init__(self, host: Host, console: Console, visit: Visit) -> None:
        self.host, self.console, self.visit = host, console, visit
        self.database = host.database.apart()
        self._queue: Database | RationedDatabase = host.newcomers_database
        self.node = self.number = 0  # until they have logged in
        self.known: Player | None = None  # None until they have logged in
        self.way_in = WayIn()
        self.writes = 0  # how many awaited writes it has asked for
        self.activity = Activity()
        self._table: SharedTable | None = None
        self.watched_screen: WatchedScreen | None = None  # while `activity.watching`
        # Draws the lobby's last screen at a width, for a dialog to stand over.
        self.draw_screen: Callable[[int], Page] | None = None
        self.watchers: list[str] = []
        self.views: bytes | None = None  # of the game, while there are any
        self.on_new_views: Callable[[], None] | None = None
        self.unrevealed: int | None = None  # the play on view, until watchers may be shown it
        self._play_on_view: int | None = None
        self.table_talk: TableListener | None = None  # while they sit at one
        self.keys_ahead: list[str] = []  # the door presses these for the caller
        self._doing: tuple[str, str, int | None] = (self.activity.doing, "", None)
        self._minutes_left = -(-(visit.seconds_left or 0) * SECOND // MINUTE)
        self._idle_since: int | None = None
        console.on_switch = self._switch
        self._show_status()

    @property
    def player(self) -> Player:
        assert self.known
        return self.known

    @property
    def table(self) -> SharedTable | None:
        """The shared table that the caller is at. The switchboard keeps it up to date."""
        return self._table

    @table.setter
    def table(self, table: SharedTable | None) -> None:
        self._table = table
        self.host.unsettled.add(self.node)

    def read(
        self, work: Work[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Coroutine[None, None, Answer]:
        return self._queue.read(work, *args, **kwargs)

    def write(
        self, work: Work[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Coroutine[None, None, Answer]:
        self.writes += 1
        return self._queue.write(work, *args, **kwargs)

    def become(self, player: Player) -> None:
        self.known, self._queue = player, self.database
        self.do(*self._doing)
        self._show_status()

    def prefer(self, **choices: object) -> None:
        topic = (self.player.id, *choices)
        self.host.database.post_latest(topic, _prefer, self.player.id, choices)
        self.become(replace(self.player, **choices))

    def keep_terminal_choices(self) -> None:
        if self.known:
            self.prefer(terminals=with_this_terminal(self.console, self.known))

    def note_terminal(self) -> None:
        """Store what kind of terminal this is, for the sysop to see under `players show`."""
        terminal = self.console.traits.describe()
        if self.known and not self.known.guest and terminal != self.known.last_terminal:
            self.known = replace(self.known, last_terminal=terminal)
            self.host.database.post(players.note_terminal, self.known.id, terminal)

    def do(self, doing: str, on_view: str = "", watching: int | None = None) -> None:
        """Say what the caller is doing. `on_view` names a game whose screens others may see."""
        self._doing = (doing, on_view, watching)
        allowed = self.known is not None and self.known.watchable
        self.activity = Activity(doing, on_view if allowed else "", watching)
        self.host.unsettled.add(self.node)
        if watching or self.watchers:
            self.host.hurry.set()

    def show(self, page: Page, game: Game | None = None, masked: bool = False) -> None:
        """Show a page, which must have been drawn for the console's display."""
        self.draw_screen = None
        self.console.output.show(page, game.palette if game else PALETTE, self.trail(game), masked)

    def trail(self, game: Game | None) -> tuple[str, ...]:
        """What leads up to a page's own title in the top bar."""
        name = self.host.settings.board.name
        return (name, game.title) if game else (name,)

    def publish(self, views: bytes | None) -> None:
        """Keep the game's latest views for those who are watching this call."""
        if views != self.views:
            self.views = views
            if self.on_new_views:
                self.on_new_views()

    def put_on_view(self, play: int | None) -> None:
        """Name the play that is on. Watchers see it only once the store has allowed that."""
        if play != self._play_on_view:
            self._play_on_view = self.unrevealed = play
            if self.watchers:
                self.host.hurry.set()

    def time_left(self) -> int | None:
        if self.visit.seconds_left is None:
            return None
        return self.console.opened_at + self.visit.seconds_left * SECOND - self.console.now()

    def pass_time(self) -> None:
        console, settings = self.console, self.host.settings
        now = console.now()
        console.pass_time(now)
        if console.ending and now > console.pressed_at + _LAST_KEYS_TIME:
            console.events.clear()
        if self.known is None and now > self._login_deadline():
            console.end(Ending("never logged in", "The time to log in is up. Please call again."))
        if self._idle_since != console.pressed_at:
            if now >= console.pressed_at + settings.board.idle_minutes * MINUTE:
                self._idle_since = console.pressed_at
                console.sound()
                self._show_status()
                console.notify("Are you still there? Press a key, or you are cut off in a minute.")
            elif self._idle_since is not None:
                self._idle_since = None
                self._show_status()
        elif now >= console.pressed_at + settings.board.idle_minutes * MINUTE + IDLE_GRACE:
            console.end(
                Ending("idle", "You were idle for too long. Please call again.", Cause.TIME_UP)
            )
        if (left := self.time_left()) is not None:
            self._count_down(left)

    def be_watched(self, watchers: list[str]) -> None:
        if watchers != self.watchers:
            for name in watchers:
                if name not in self.watchers:
                    self.console.notify(f"{name} is watching you play. Ctrl-X forbids watching.")
            self.watchers = watchers
            self.console.nudge()  # views are drawn only for watchers
            self._show_status()

    def _login_deadline(self) -> int:
        allowed, console = self.host.settings.limits.login_seconds * SECOND, self.console
        return min(console.pressed_at + allowed, console.opened_at + _LOGIN_STRETCH * allowed)

    def _count_down(self, left: int) -> None:
        minutes = -(-left // MINUTE)
        if minutes <= 0:
            self.console.end(
                Ending("out of time", "Your time is up. Thanks for playing!", Cause.TIME_UP)
            )
        elif minutes != self._minutes_left:
            before, self._minutes_left = self._minutes_left, minutes
            if any(minutes <= mark < before for mark in _WARNING_MINUTES):
                self.console.sound()
                self.console.notify(
                    f"You have {minutes} min left. A game ends when your time does."
                )
            self._show_status()

    def _show_status(self) -> None:
        who = self.known.name if self.known else ""
        if self.watchers:
            others = f" +{len(self.watchers) - 1}" if len(self.watchers) > 1 else ""
            who = f"☻ {self.watchers[0]}{others} watching"
        if self._idle_since is not None:
            who = "IDLE: press a key"
        left = self.time_left()
        minutes = "" if left is None else f"{max(0, -(-left // MINUTE))} min left"
        number = self.visit.node or self.number
        self.console.top_bar.set_status(who, f"Node {number}" if number else "", minutes)

    def _switch(self, key: str) -> None:
        if self.known is None:
            return
        if key == "ctrl-t":
            self.keep_terminal_choices()
        elif self.known.watchable:
            self.prefer(watchable=False)
            self.console.notify("Nobody can watch you now. Options in the lobby allows it again.")


def _prefer(tx: Transaction, player: int, choices: dict[str, object]) -> None:
    players.set_preferences(tx, player, **choices)
    signals.send_to_player(tx, player, signals.RELOAD)  # they may be on another node too
