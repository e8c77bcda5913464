"""The gate that every listening port stands behind: who gets in, and who is put out again."""

import asyncio
import logging
import socket
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address
from time import monotonic
from typing import Any, cast

from door.base.addresses import household_of
from door.lines.proxy import Address, parse_proxy_header
from door.lines.stream import StreamLine

Network = IPv4Network | IPv6Network

log = logging.getLogger(__name__)

_BACKLOG = 2048
_ANSWERED_AT_ONCE = 4  # so that a burst of connections cannot hold up callers' keys
_READ_BYTES = 2048  # at one turn, so that a paste cannot hold up other callers' keys
_PARTING_SECONDS = 0.5  # closing on unread input sends a reset, which could overtake a refusal
_MAX_PARTING = 64
_SOCKET_OPTIONS = [
    (level, getattr(socket, name), value)
    for level, name, value in (
        # Find a dead line within three minutes.
        (socket.SOL_SOCKET, "SO_KEEPALIVE", 1),
        (socket.IPPROTO_TCP, "TCP_KEEPIDLE", 120),
        (socket.IPPROTO_TCP, "TCP_KEEPINTVL", 15),
        (socket.IPPROTO_TCP, "TCP_KEEPCNT", 4),
        # Keep the kernel from queueing screens that a slow line should skip.
        (socket.SOL_SOCKET, "SO_SNDBUF", 16 * 1024),
        (socket.IPPROTO_TCP, "TCP_NOTSENT_LOWAT", 1024),
    )
    if hasattr(socket, name)
]


def plain_refusal(reason: str) -> bytes:
    return f"\r\n{reason}\r\n".encode()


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
        self.input_rate = input_rate  # bytes a second, past which the call ends; 0 for no limit
        self.stall_seconds = stall_seconds
        self.greeting_seconds = greeting_seconds  # for a PROXY header or a protocol's handshake
        self._calls: Counter[str] = Counter()
        self._parting = 0
        self._buffer = memoryview(bytearray(_READ_BYTES))

    async def listen(
        self,
        host: str,
        port: int,
        protocol: Callable[[], asyncio.Protocol],
        refusal: Callable[[str], bytes] = plain_refusal,
    ) -> asyncio.Server:
        """Give each admitted caller a `protocol`, whose transport's peername is their address.

        `refusal` words a reason so that a client of this protocol will show it.
        """
        # asyncio takes `backlog` both as the kernel's queue and as how many to accept at a turn.
        server = await asyncio.get_running_loop().create_server(
            lambda: _Guard(self, protocol, refusal), host, port, backlog=_ANSWERED_AT_ONCE
        )
        for listener in server.sockets:
            with listener.dup() as same:
                same.listen(_BACKLOG)
        return server

    def _enter(self, address: Address) -> bool:
        household = household_of(str(address))
        full = 0 < self.max_per_address <= self._calls[household]
        if full and not any(address in network for network in self.exempt):
            return False
        self._calls[household] += 1
        return True

    def _leave(self, address: Address) -> None:
        household = household_of(str(address))
        self._calls[household] -= 1
        if not self._calls[household]:
            del self._calls[household]


def _unmapped(address: Address) -> Address:
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


class _AdmittedTransport:
    """The socket's transport, but with the caller's true address and the gate's write limit."""

    def __init__(self, transport: asyncio.Transport, peer: tuple[str, int]) -> None:
        self._transport = transport
        self._peer = peer
        self.write = transport.write
        self.is_closing = transport.is_closing

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._peer if name == "peername" else self._transport.get_extra_info(name, default)

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        """Ignored, or a caller could stall unnoticed below the limit."""


class _Guard(asyncio.BufferedProtocol):
    """Stands between one connection and its protocol."""

    _transport: asyncio.Transport
    _peer: tuple[str, int]

    def __init__(
        self, gate: Gate, protocol: Callable[[], asyncio.Protocol], refusal: Callable[[str], bytes]
    ) -> None:
        self._gate = gate
        self._make_protocol = protocol
        self._refusal = refusal
        self._protocol: asyncio.Protocol | None = None
        self._counted: Address | None = None
        self._header: bytes | None = None  # as much of a PROXY header as has come
        self._timer: asyncio.TimerHandle | None = None
        self._parting = False
        self._paid_until = 0.0  # when the input so far would have ended, sent at the full rate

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
        address = _unmapped(ip_address(peer[0]))
        if any(address in network for network in self._gate.proxies):
            self._header = b""
            self._after(self._gate.greeting_seconds, self._refuse_proxy)
        else:
            self._admit(address)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._gate._buffer

    def buffer_updated(self, nbytes: int) -> None:
        gate = self._gate
        if gate.input_rate:
            now = monotonic()
            self._paid_until = max(now, self._paid_until) + nbytes / gate.input_rate
            if self._paid_until > now + 1:
                self._refuse(f"Too much input: the limit is {gate.input_rate} bytes a second.")
                return
        data = gate._buffer[:nbytes].tobytes()
        if self._protocol is not None:
            self._protocol.data_received(data)
        elif self._header is not None:
            self._read_header(self._header + data)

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
        self._gate._parting -= self._parting
        # Older Pythons leave a closed transport referring to itself.
        vars(self._transport).pop("_read_ready_cb", None)
        self._release(exc)

    def _release(self, exc: Exception | None) -> None:
        if self._counted is not None:
            self._gate._leave(self._counted)
        protocol, self._protocol, self._counted, self._header = self._protocol, None, None, None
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
        self._admit(_unmapped(address or ip_address(self._peer[0])))
        if rest and self._protocol is not None:
            self._protocol.data_received(rest)

    def _admit(self, address: Address) -> None:
        self._peer = (str(address), self._peer[1])
        if not self._gate._enter(address):
            limit = self._gate.max_per_address
            self._refuse(f"Too many connections from your address: the limit is {limit}.")
            return
        self._counted = address
        try:
            self._protocol = self._make_protocol()
            admitted = _AdmittedTransport(self._transport, self._peer)
            self._protocol.connection_made(cast(asyncio.Transport, admitted))
        except Exception:
            log.exception("Could not answer %s", address)
            self._transport.abort()

    def _refuse_proxy(self) -> None:
        self._refuse("Your address is listed as a proxy, but it sent no valid PROXY header.")

    def _refuse(self, reason: str) -> None:
        log.info("Refused %s. %s", self._peer[0], reason)
        if self._protocol is None:
            self._transport.write(self._refusal(reason))
        elif isinstance(self._protocol, StreamLine):  # others frame or encrypt their bytes
            self._protocol.write(plain_refusal(reason))
        self._transport.pause_reading()
        self._parting = True
        self._gate._parting += 1
        crowded = self._gate._parting > _MAX_PARTING
        self._release(None)
        self._after(0 if crowded else _PARTING_SECONDS, self._transport.abort)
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
