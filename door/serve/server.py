"""The server: its ports, which follow the settings, and the calls that come in on them."""

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable
from ipaddress import ip_network

from door import node
from door.base.endings import Cause, stop_notice
from door.base.errors import Refused, TrapdoorError, Unavailable, needs_extra
from door.base.system import system
from door.base.visit import Visit
from door.calls.console import Console, Ending
from door.calls.host import Host
from door.calls.last_words import let_them_read
from door.calls.switchboard import Switchboard
from door.lines import rlogin, telnet
from door.lines.gate import Gate
from door.lines.greeting import Greeting
from door.lines.line import Line, LineError
from door.lines.strangers import LEAST_ROOM
from door.lobby import browser_sign_in
from door.serve.league import League
from door.serve.stopping import HANG_UP_SECONDS, see_out
from door.settings import Settings
from door.store.db.sessions import Store
from door.store.descent import rooms
from door.store.players import credentials
from door.upkeep.after_commit import after_commit

log = logging.getLogger(__name__)

Opener = Callable[[str, int], Awaitable[asyncio.Server]]

_SETTINGS_SECONDS = 0.5
_LAST_WORDS_SECONDS = 2.0  # at a stop


class Server:
    def __init__(self, store: Store, for_doors: bool = True) -> None:
        self.host = Host(store)
        self.switchboard = Switchboard(self.host, server=True, after_commit=after_commit)
        self.gate = Gate()
        self.doors = None
        # On Windows, Python has no socket whose callers are limited to a file's writers.
        if for_doors and sys.platform != "win32":
            from door.serve.doors import Doors

            self.doors = Doors(self.switchboard)
        self._league = League(self.host.clock)
        self._openers: dict[str, Opener] = {
            "telnet": lambda host, port: telnet.listen(host, port, self.gate, self.answer),
            "petscii": lambda host, port: telnet.listen_for_commodores(
                host, port, self.gate, self.answer
            ),
            "rlogin": lambda host, port: rlogin.listen(host, port, self.gate, self._answer_board),
            "ssh": self._open_ssh,
            "web": self._open_web,
        }
        self._listeners: dict[str, tuple[tuple[str, int], asyncio.Server]] = {}
        self._calls: dict[asyncio.Task[None], Console] = {}
        self._closing: set[asyncio.Task[None]] = set()
        self._following: asyncio.Task[None] | None = None
        self._stopping = False

    def port(self, way: str) -> int:
        port: int = self._listeners[way][1].sockets[0].getsockname()[1]
        return port

    async def start(self) -> None:
        await self.switchboard.start()
        self.host.database.post(rooms.deal_ahead)
        self._set_gate(self.host.settings)
        for way in self._openers:
            await self._listen(way)
        if not self._listeners:
            raise Refused("every way in is off; set `enabled = true` under [telnet]")
        self._following = asyncio.create_task(self._follow_settings())
        if self.doors:
            await self.doors.start()

    async def stop(self) -> None:
        self._stopping = True
        if self._following:
            self._following.cancel()
        for _, listener in self._listeners.values():
            listener.close()
        await asyncio.gather(self._end_calls(), *[self.doors.stop()] if self.doors else [])
        await asyncio.gather(self.switchboard.stop(), see_out(self._closing, _LAST_WORDS_SECONDS))

    async def _end_calls(self) -> None:
        for console in list(self._calls.values()):
            console.end(_stopping(self.host.settings))
        await see_out(self._calls, HANG_UP_SECONDS)

    def answer(self, line: Line, visit: Visit | None = None, refusal: str = "") -> None:
        console = Console(line, self.host.clock)
        if refusal or self._stopping:
            console.end(Ending("refused", refusal) if refusal else _stopping(self.host.settings))
        task = asyncio.create_task(self._carry(console, visit or Visit()))
        self._calls[task] = console
        task.add_done_callback(self._calls.pop)

    async def _carry(self, console: Console, visit: Visit) -> None:
        try:
            if console.ending is None:
                await node.answer(self.switchboard, console, visit)
        finally:
            if visit.device and console.ending:
                browser_sign_in.part(self.host, visit.device, console.ending)
            closing = asyncio.create_task(_close(console))
            self._closing.add(closing)
            closing.add_done_callback(self._closing.remove)

    def _answer_board(self, line: Line, greeting: Greeting) -> None:
        try:
            self.answer(line, self._league.admit(greeting, line.address, self.host.settings))
        except Refused as refusal:
            log.warning("RLogin from %s refused: %s", line.address, refusal)
            self.answer(line, refusal=str(refusal))

    async def _follow_settings(self) -> None:
        applied = self.host.settings
        while True:
            await asyncio.sleep(_SETTINGS_SECONDS)
            if self.host.settings is not applied:
                applied = self.host.settings
                self._set_gate(applied)
                for way in self._openers:
                    try:
                        await self._listen(way)
                    except TrapdoorError as error:
                        log.error("%s", error)

    def _set_gate(self, settings: Settings) -> None:
        listed = [address for board in settings.rlogin.boards for address in board.addresses]
        self.gate.max_per_address = settings.board.max_per_address
        self.gate.exempt = [ip_network(each, strict=False) for each in listed]
        self.gate.proxies = [ip_network(each, strict=False) for each in settings.limits.proxies]
        self.gate.web_proxies = [ip_network(each, strict=False) for each in settings.web.proxies]
        self.gate.deny(ip_network(each, strict=False) for each in settings.limits.deny)
        self.gate.strangers.room = max(LEAST_ROOM, settings.board.max_nodes)
        self.gate.input_rate = settings.limits.input_rate
        self.gate.stall_seconds = settings.limits.stall_seconds

    async def _listen(self, way: str) -> None:
        """Open, move or shut a port, as the settings now say. Calls in progress go on."""
        section = getattr(self.host.settings, way)
        wanted = (section.host, section.port) if section.enabled else None
        before, listener = self._listeners.get(way, (None, None))
        if wanted == before:
            return
        if listener:
            listener.close()
            del self._listeners[way]
        if wanted is None:
            log.info("%s is off", way)
            return
        try:
            await self._open(way, wanted)
        except TrapdoorError:
            if before:
                await self._open(way, before)
            raise

    async def _open(self, way: str, place: tuple[str, int]) -> None:
        host, port = place
        try:
            self._listeners[way] = (place, await self._openers[way](host, port))
        except (OSError, ValueError) as error:
            errno = getattr(error, "errno", None) or 0
            cause = system.error_words(errno) if errno > 0 else "that is not an address"
            raise Refused(
                f"[{way}] cannot listen on {host}:{port}: {cause}; change its `host` or `port`"
                f" in {self.host.settings.path or 'a sysop.toml from `trapdoor init`'}"
            ) from None
        except LineError as error:
            raise Refused(f"[{way}] {error}") from None
        log.info("%s is listening on %s:%d", way, host, self.port(way))

    async def _open_ssh(self, host: str, port: int) -> asyncio.Server:
        try:
            from door.lines import ssh
        except ImportError:
            raise Refused(needs_extra("[ssh]", "ssh")) from None
        key = self.host.settings.resolve(self.host.settings.ssh.host_key)
        return await ssh.listen(
            host,
            port,
            self.gate,
            self.answer,
            key,
            self._ssh_keys_of,
            lambda: self.host.settings.ssh.old_algorithms,
        )

    async def _ssh_keys_of(self, handle: str) -> list[str] | None:
        try:
            return await self.host.newcomers_database.read(credentials.ssh_keys_of_handle, handle)
        except Unavailable:  # the call will say so
            return None

    async def _open_web(self, host: str, port: int) -> asyncio.Server:
        from door.lines import web
        from door.web.site import Site

        return await web.listen(host, port, self.gate, Site(self.host, self.answer).app)


def _stopping(settings: Settings) -> Ending:
    message = stop_notice(settings.board.resume_minutes)
    return Ending("server stopped", message, Cause.STOP, redial=True)


async def _close(console: Console) -> None:
    try:
        await let_them_read(console)
    finally:
        await console.close()
