"""The gate that every listening port stands behind: who gets in, and who is put out again."""

import asyncio
import logging
import socket
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address
from time import monotonic
from typing import Any, cast

from door.base.addresses import household_of
from door.lines.proxy import Address, parse_proxy_header
from door.lines.strangers import Strangers
from door.lines.stream import RECOGNISE, StreamLine

Network = IPv4Network | IPv6Network
Readmit = Callable[[Address | None, bool], str | None]

log = logging.getLogger(__name__)

READMIT = "readmit"  # in a transport's extra info: its guard's `readmit`
PAGES_PER_ADDRESS = 16  # a browser asks for several of a page's parts at once

_BACKLOG = 2048
_ANSWERED_AT_ONCE = 4  # so that a burst of connections cannot hold up callers' keys
_READ_BYTES = 2048  # at one turn, so that a paste cannot hold up other callers' keys
_REFUSAL_SECONDS = 0.5  # closing on unread input sends a reset, which could overtake a refusal
_MAX_REFUSED = 64
_DENIED = "The sysop takes no calls from your address."
_CROWDED = "Too many callers are waiting to log in. Please call again."
_SOCKET_OPTIONS = [
    (level, getattr(socket, name), value)
    for level, name, value in (
        # Find a dead line within two minutes, whether or not output is waiting for it.
        (socket.SOL_SOCKET, "SO_KEEPALIVE", 1),
        (socket.IPPROTO_TCP, "TCP_KEEPIDLE", 60),
        (socket.IPPROTO_TCP, "TCP_KEEPALIVE", 60),  # the same, on macOS
        (socket.IPPROTO_TCP, "TCP_KEEPINTVL", 10),
        (socket.IPPROTO_TCP, "TCP_KEEPCNT", 4),
        (socket.IPPROTO_TCP, "TCP_USER_TIMEOUT", 100_000),
        # Keep the kernel from queueing screens that a slow line should skip.
        (socket.SOL_SOCKET, "SO_SNDBUF", 16 * 1024),
        (socket.IPPROTO_TCP, "TCP_NOTSENT_LOWAT", 1024),
    )
    if hasattr(socket, name)
]


def plain_refusal(reason: str) -> bytes:
    return f"\r\n{reason}\r\n".encode()


class WebProtocol(asyncio.Protocol, ABC):
    """It frames what it sends, which takes it a turn of the event loop."""

    @abstractmethod
    def put_out(self, words: bytes) -> None:
        """Tell the caller, if there is a way to. The gate drops the connection in a moment."""

    @abstractmethod
    def metered(self, data: bytes) -> int:
        """How many of these bytes, which it is about to be given, count towards the input rate."""


class Gate:
    """The limits that all listeners share. Each may be changed at any time."""

    def __init__(
        self,
        max_per_address: int = 8,
        exempt: Iterable[Network] = (),
        proxies: Iterable[Network] = (),
        input_rate: int = 16 * 1024,
        stall_seconds: float = 60,
        greeting_seconds: float = 10,
    ) -> None:
        self.max_per_address = max_per_address  # 0 for no limit
        self.exempt = list(exempt)  # from max_per_address
        self.proxies = list(proxies)  # these must send a PROXY header, and no others may
        self.web_proxies: list[Network] = []  # whose X-Forwarded-For is believed
        self.input_rate = input_rate  # bytes a second, past which the call ends; 0 for no limit
        self.stall_seconds = stall_seconds
        self.greeting_seconds = greeting_seconds  # for a PROXY header or a protocol's handshake
        self.strangers = Strangers()
        self._denied: list[Network] = []
        self._admitted: dict[_Guard, Address] = {}
        self._calls: Counter[str] = Counter()
        self._pages: Counter[str] = Counter()
        self.refused = 0  # connections that stay open a moment, so that the reason can be read
        self.buffer = memoryview(bytearray(_READ_BYTES))

    async def listen(
        self,
        host: str,
        port: int,
        protocol: Callable[[], asyncio.Protocol],
        refusal: Callable[[str], bytes] = plain_refusal,
        for_pages: bool = False,
    ) -> asyncio.Server:
        """Give each admitted caller a `protocol`, whose transport's peername is their address.

        `refusal` words a reason so that a client of this protocol will show it. `for_pages`
        counts a connection as a request for a page, until it is readmitted as a call.
        """
        # asyncio takes `backlog` both as the kernel's queue and as how many to accept at a turn.
        server = await asyncio.get_running_loop().create_server(
            lambda: _Guard(self, protocol, refusal, for_pages),
            host,
            port,
            backlog=_ANSWERED_AT_ONCE,
        )
        for listener in server.sockets:
            with listener.dup() as same:
                same.listen(_BACKLOG)
        return server

    def deny(self, networks: Iterable[Network]) -> None:
        """Refuse these from now on, and end the calls that they have open."""
        before, self._denied = self._denied, list(networks)
        if added := set(self._denied) - set(before):
            for guard, address in list(self._admitted.items()):
                if is_among(address, added):
                    guard.refuse(_DENIED)

    def enter(self, guard: "_Guard", address: Address) -> str | None:
        """Gives the reason for a refusal."""
        if is_among(address, self._denied):
            return _DENIED
        household, listed = household_of(str(address)), is_among(address, self.exempt)
        counts, most = self._counts_for(guard), self.max_per_address
        if guard.for_pages:
            most = max(most, PAGES_PER_ADDRESS)
            listed = listed or is_among(address, self.web_proxies)
        if self.max_per_address and counts[household] >= most and not listed:
            return f"Too many connections from your address: the limit is {most}."
        counts[household] += 1
        self._admitted[guard] = address
        self.strangers.enter(guard.give_way, household, listed)
        return None

    def recognise(self, guard: "_Guard") -> None:
        if guard in self._admitted:
            self.strangers.recognise(guard.give_way, household_of(str(self._admitted[guard])))

    def leave(self, guard: "_Guard") -> None:
        if (address := self._admitted.pop(guard, None)) is None:
            return
        self.strangers.leave(guard.give_way)
        household, counts = household_of(str(address)), self._counts_for(guard)
        counts[household] -= 1
        if not counts[household]:
            del counts[household]

    def _counts_for(self, guard: "_Guard") -> Counter[str]:
        return self._pages if guard.for_pages else self._calls


def is_among(address: Address, networks: Iterable[Network]) -> bool:
    return any(address in network for network in networks)


def unmapped(address: Address) -> Address:
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


class _AdmittedTransport:
    """The socket's transport, but with the caller's true address and the gate's write limit."""

    def __init__(self, transport: asyncio.Transport, guard: "_Guard") -> None:
        self._transport = transport
        self._guard = guard

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._guard.extra_info().get(name) or self._transport.get_extra_info(name, default)

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        """Ignored, or a caller could stall unnoticed below the limit."""


class _Guard(asyncio.BufferedProtocol):
    """Stands between one connection and its protocol."""

    _transport: asyncio.Transport
    _peer: tuple[str, int]

    def __init__(
        self,
        gate: Gate,
        protocol: Callable[[], asyncio.Protocol],
        refusal: Callable[[str], bytes],
        for_pages: bool,
    ) -> None:
        self._gate, self.for_pages = gate, for_pages
        self._make_protocol = protocol
        self._refusal = refusal
        self._protocol: asyncio.Protocol | None = None
        self._header: bytes | None = None  # as much of a PROXY header as has come
        self._timer: asyncio.TimerHandle | None = None
        self._was_refused = False
        self._input_ends_at = 0.0  # when the input so far would have ended, sent at the full rate

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        peer = transport.get_extra_info("peername")
        if peer is None:  # reset while it waited in the backlog
            self._transport.abort()
            return
        self._peer = peer[:2]
        self._transport.set_write_buffer_limits(0)
        for option in _SOCKET_OPTIONS:
            with suppress(OSError):
                transport.get_extra_info("socket").setsockopt(*option)
        address = unmapped(ip_address(peer[0]))
        if is_among(address, self._gate.proxies):
            self._header = b""
            self._after(self._gate.greeting_seconds, self._refuse_proxy)
        else:
            self._admit(address)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._gate.buffer

    def buffer_updated(self, nbytes: int) -> None:
        data = self._gate.buffer[:nbytes].tobytes()
        if self._header is None:
            self._pass_on(data)
        else:
            self._read_header(self._header + data)

    def _pass_on(self, data: bytes) -> None:
        protocol = self._protocol
        if protocol is None:
            return
        if self._is_flooding(
            protocol.metered(data) if isinstance(protocol, WebProtocol) else len(data)
        ):
            self.refuse(f"Too much input: the limit is {self._gate.input_rate} bytes a second.")
        else:
            protocol.data_received(data)

    def _is_flooding(self, more_bytes: int) -> bool:
        """True once the input is a second ahead of what the rate allows."""
        if not self._gate.input_rate:
            return False
        now = monotonic()
        self._input_ends_at = max(now, self._input_ends_at) + more_bytes / self._gate.input_rate
        return self._input_ends_at > now + 1

    def eof_received(self) -> bool | None:
        return self._protocol.eof_received() if self._protocol is not None else None

    def pause_writing(self) -> None:
        if self._protocol is not None:
            self._watch_for_stall(None)
            self._protocol.pause_writing()

    def resume_writing(self) -> None:
        if self._protocol is not None:
            self._cancel_timer()
            self._protocol.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._cancel_timer()
        if self._was_refused:
            self._gate.refused -= 1
        self._release(exc)

    def _release(self, exc: Exception | None) -> None:
        self._gate.leave(self)
        protocol, self._protocol, self._header = self._protocol, None, None
        if protocol is not None:
            protocol.connection_lost(exc)

    def _read_header(self, data: bytes) -> None:
        try:
            header = parse_proxy_header(data)
        except ValueError:
            self._refuse_proxy()
            return
        if header is None:
            self._header = data
            return
        self._cancel_timer()
        self._header = None
        address, rest = header
        self._admit(unmapped(address or ip_address(self._peer[0])))
        if rest:
            self._pass_on(rest)

    def _admit(self, address: Address) -> None:
        self._peer = (str(address), self._peer[1])
        if reason := self._gate.enter(self, address):
            self.refuse(reason)
            return
        try:
            self._protocol = self._make_protocol()
            admitted = _AdmittedTransport(self._transport, self)
            self._protocol.connection_made(cast(asyncio.Transport, admitted))
        except Exception:
            log.exception("Could not answer %s", address)
            self._transport.abort()

    def readmit(self, address: Address | None, as_call: bool) -> str | None:
        """For a web request, which may name another address or become a call.

        Gives the reason for a refusal, which the protocol must pass on.
        """
        self._gate.leave(self)
        address = address or ip_address(self._peer[0])
        self._peer, self.for_pages = (str(address), self._peer[1]), not as_call
        if reason := self._gate.enter(self, address):
            log.info("Refused %s. %s", address, reason)
        return reason

    def extra_info(self) -> dict[str, Any]:
        recognise = partial(self._gate.recognise, self)
        return {"peername": self._peer, RECOGNISE: recognise, READMIT: self.readmit}

    def give_way(self) -> None:
        self.refuse(_CROWDED)

    def _refuse_proxy(self) -> None:
        self.refuse("Your address is listed as a proxy, but it sent no valid PROXY header.")

    def refuse(self, reason: str) -> None:
        log.info("Refused %s. %s", self._peer[0], reason)
        if self._protocol is None:
            self._transport.write(self._refusal(reason))
        elif isinstance(self._protocol, StreamLine):  # others frame or encrypt their bytes
            self._protocol.write(plain_refusal(reason))
        self._transport.pause_reading()
        self._was_refused = True
        self._gate.refused += 1
        crowded = self._gate.refused > _MAX_REFUSED
        self._after(0 if crowded else _REFUSAL_SECONDS, self._transport.abort)
        if isinstance(self._protocol, WebProtocol):
            self._gate.leave(self)
            self._protocol.put_out(plain_refusal(reason))
        else:
            self._release(None)
            with suppress(OSError):
                self._transport.write_eof()

    def _watch_for_stall(self, unsent_before: int | None) -> None:
        unsent = self._transport.get_write_buffer_size()
        if unsent_before is None or unsent < unsent_before:
            self._after(self._gate.stall_seconds, self._watch_for_stall, unsent)
        else:
            log.info("Dropped %s, who had stopped reading.", self._peer[0])
            self._transport.abort()

    def _after(self, seconds: float, action: Callable[..., None], *arguments: object) -> None:
        self._cancel_timer()
        self._timer = asyncio.get_running_loop().call_later(seconds, action, *arguments)

    def _cancel_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
