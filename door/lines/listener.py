"""A listening port, whose connections must pass the gate and then keep to its limits."""

import asyncio
import logging
import socket
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from time import monotonic
from typing import Any, cast

from door.lines.gate import Gate, is_among, unmapped
from door.lines.proxy import Address, parse_proxy_header
from door.lines.stream import RECOGNISE, StreamLine

Readmit = Callable[[Address | None, bool], str | None]

log = logging.getLogger(__name__)

READMIT = "readmit"  # in a transport's extra info: its guard's `readmit`

_BACKLOG = 2048
_ANSWERED_AT_ONCE = 4  # so that a burst of connections cannot hold up callers' keys
_READ_BYTES = 2048  # at one turn, so that a paste cannot hold up other callers' keys
_REFUSAL_SECONDS = 0.5  # closing on unread input sends a reset, which could overtake a refusal
_MAX_REFUSED = 64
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
    """A protocol that says its own last words, since framing them takes a turn of the loop."""

    @abstractmethod
    def put_out(self, words: bytes) -> None:
        """Tell the caller, if there is a way to. The gate drops the connection in a moment."""

    @abstractmethod
    def metered(self, data: bytes) -> int:
        """How many of these bytes, which it is about to be given, count towards the input rate."""


async def open_port(
    gate: Gate,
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
    buffer = memoryview(bytearray(_READ_BYTES))  # its connections read one at a time, and share it
    # asyncio takes `backlog` both as the kernel's queue and as how many to accept at a turn.
    server = await asyncio.get_running_loop().create_server(
        lambda: _Guard(gate, protocol, refusal, for_pages, buffer),
        host,
        port,
        backlog=_ANSWERED_AT_ONCE,
    )
    for listener in server.sockets:
        with listener.dup() as same:
            same.listen(_BACKLOG)
    return server


class _AdmittedTransport:
    """The socket's transport, but with the caller's true address and the gate's write limit."""

    def __init__(self, transport: asyncio.Transport, guard: "_Guard") -> None:
        self._transport = transport
        self._guard = guard
        self.write, self.is_closing = transport.write, transport.is_closing  # for every screen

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
        buffer: memoryview,
    ) -> None:
        self._gate, self.for_pages, self._buffer = gate, for_pages, buffer
        self._make_protocol = protocol
        self._refusal = refusal
        self._protocol: asyncio.Protocol | None = None
        self._metered: Callable[[bytes], int] = len  # the bytes that count towards the input rate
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
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        data = self._buffer[:nbytes].tobytes()
        if self._header is None:
            self._pass_on(data)
        else:
            self._read_header(self._header + data)

    def _pass_on(self, data: bytes) -> None:
        protocol = self._protocol
        if protocol is None:
            return
        if self._is_flooding(self._metered(data)):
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
        protocol, self._protocol = self._protocol, None
        self._header, self._metered = None, len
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
            if isinstance(self._protocol, WebProtocol):
                self._metered = self._protocol.metered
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
