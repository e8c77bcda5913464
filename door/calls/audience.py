"""Passes a watched call's screens on: straight to watchers in this process, or by the store."""

import asyncio
from collections.abc import Iterable, Mapping

from door.calls.call import Call
from door.calls.host import Host
from door.store.nodes import polling
from door.store.nodes.polling import WatchedScreen
from door.store.plays import secrecy

_FRAME_SECONDS = 0.05  # at the least, so that a flood of keys is not drawn for every watcher


def _screen_of(call: Call) -> bytes | None:
    """The caller's present screen, as a watcher may see it."""
    return call.views if call.activity.game else None


def _awaits_the_store(call: Call) -> bool:
    """Whether the store has yet to say that watchers may see this call's play."""
    return bool(call.unrevealed and call.activity.game)


def show_to(watcher: Call, screen: WatchedScreen | None) -> None:
    if screen != watcher.watched_screen:
        watcher.watched_screen = screen
        watcher.console.nudge()


class _Audience:
    """Those who watch one call."""

    def __init__(self, watched: Call) -> None:
        self._watched = watched
        self.here: list[Call] = []
        self._next_at = 0.0
        self._due = False

    @property
    def has_others(self) -> bool:
        """Whether anyone is watching from another process."""
        return len(self._watched.watchers) > len(self.here)

    def show_soon(self) -> None:
        if not self._due:
            self._due, loop = True, asyncio.get_running_loop()
            loop.call_later(max(0, self._next_at - loop.time()), self._show_new_screen)

    def show(self) -> None:
        call = self._watched
        if _awaits_the_store(call):
            return
        if watchers := [each for each in self.here if each.activity.watching == call.node]:
            screen = WatchedScreen(call.activity.game, 0, _screen_of(call))
            for watcher in watchers:
                show_to(watcher, screen)

    def _show_new_screen(self) -> None:
        self._due, self._next_at = False, asyncio.get_running_loop().time() + _FRAME_SECONDS
        self.show()
        if self.has_others and not self._watched.host.database.store.path:  # it can notify them
            self._watched.host.hurry.set()


class Audiences:
    """Of all the calls in one process. The switchboard brings them up to date at each exchange."""

    def __init__(self, host: Host, calls: Mapping[int, Call]) -> None:
        self._host, self._calls = host, calls
        self._by_node: dict[int, _Audience] = {}
        self._stored: dict[int, bytes | None] = {}  # each watched node's screen, as last stored

    def seat(self, watchers: Mapping[int, list[str]], busy_calls: Iterable[Call]) -> None:
        """Give each call its watchers. A caller is told of a watcher before any screen is sent."""
        for node in (self._by_node.keys() | watchers.keys()) & self._calls.keys():
            call = self._calls[node]
            call.be_watched(watchers.get(node, []) if call.activity.game else [])
            self._host.unsettled.add(node)
            if node in watchers:
                audience = self._by_node.setdefault(node, _Audience(call))
                audience.here, call.on_new_views = [], audience.show_soon
            else:
                del self._by_node[node]
                call.on_new_views = None
        for call in busy_calls:
            if (watched := call.activity.watching) and watched in self._by_node:
                self._by_node[watched].here.append(call)

    async def reveal_plays(self) -> None:
        """Ask the store whether watchers may see each new play.

        A finished game may have been left as a challenge while its last screen is still up.
        """
        for node in list(self._by_node):
            call = self._calls.get(node)
            if call is None or not _awaits_the_store(call) or not (play := call.unrevealed):
                continue
            allowed = await self._host.database.write(secrecy.reveal, play, None)
            if call.unrevealed == play and allowed:
                call.unrevealed = None
            elif call.unrevealed == play:
                call.do(call.activity.doing)  # with no game on view
            self._host.hurry.set()

    def show(self) -> None:
        for audience in self._by_node.values():
            audience.show()

    def store_screen(self, call: Call) -> None:
        """Store the call's screen, if someone is watching it from another process."""
        node, audience = call.node, self._by_node.get(call.node)
        screen = _screen_of(call) if audience and audience.has_others else None
        if screen != self._stored.get(node) and not (screen and _awaits_the_store(call)):
            self._stored[node] = screen
            self._host.database.post_latest(("screen", node), polling.store_screen, node, screen)

    def has_stored_screen(self, call: Call) -> bool:
        return self._stored.get(call.node) is not None

    def forget(self, call: Call) -> None:
        self._stored.pop(call.node, None)
        if self._by_node.pop(call.node, None):
            call.on_new_views = None
            self._host.hurry.set()
