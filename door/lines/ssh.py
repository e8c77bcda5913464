"""SSH as a private wire to the lobby, whose own login runs inside it. It offers one terminal.

asyncssh refuses commands, subsystems and forwarding unless told otherwise, and is not told.
"""

import asyncio
import logging
import socket
import struct
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import cast

import asyncssh

from door.lines.gate import Gate
from door.lines.line import Line
from door.lines.listener import open_port
from door.lines.ssh_bridge import Bridge
from door.lines.ssh_host_keys import host_keys
from door.lines.ssh_sign_in import KeyCheck, KeysOf
from door.lines.stream import CLOSE_SECONDS, RECOGNISE, StreamLine, measured_size, terminal_name

logging.getLogger("asyncssh").setLevel(logging.WARNING)  # it logs several lines for each call

_SOFTWARE = "Trapdoor"
_OLD_ALGORITHMS = {
    "server_host_key_algs": "ssh-ed25519,ecdsa-sha2-nistp256,rsa-sha2-512,rsa-sha2-256,ssh-rsa",
    "encryption_algs": "+aes256-cbc,aes128-cbc,3des-cbc",
    "kex_algs": "+diffie-hellman-*-sha1",
}
_MSG_DISCONNECT = 1
_HUMAN_PATIENCE = 12  # in greetings: on a first call, the client stops to ask about our key


async def _no_keys(handle: str) -> Collection[str] | None:
    return None


async def listen(
    host: str,
    port: int,
    gate: Gate,
    answer: Callable[[Line], None],
    key_path: Path,
    keys_of: KeysOf = _no_keys,
    old_algorithms: Callable[[], bool] = lambda: False,
) -> asyncio.Server:
    """Call `answer` as each terminal opens. Host keys are made if they are missing."""
    modern = asyncssh.SSHServerConnectionOptions(
        server_host_keys=await asyncio.to_thread(host_keys, key_path),
        server_version=_SOFTWARE,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        kex_algs="-*-sha1",
        compression_algs=["none"],  # compressed input would slip under the gate's limit
        login_timeout=0,
    )
    old = asyncssh.SSHServerConnectionOptions(modern, **_OLD_ALGORITHMS)

    def connection() -> _Connection:
        return _Connection(old if old_algorithms() else modern, gate, keys_of, answer)

    return await open_port(gate, host, port, connection, _refusal)


def _refusal(reason: str) -> bytes:
    """A version line and a disconnect packet (RFC 4253), which needs no keys yet."""
    text = reason.encode()
    payload = struct.pack(
        f"!BII{len(text)}sI", _MSG_DISCONNECT, asyncssh.DISC_BY_APPLICATION, len(text), text, 0
    )
    padding = 4 + -(len(payload) + 9) % 8
    packet = struct.pack("!IB", 1 + len(payload) + padding, padding) + payload + bytes(padding)
    return f"SSH-2.0-{_SOFTWARE}\r\n".encode() + packet


class _SshLine(StreamLine):
    """Its transport is the channel. Either that or the socket below it can back up."""

    way = "ssh"

    def __init__(self, drop_connection: Callable[[], None]) -> None:
        super().__init__()
        self._drop_connection = drop_connection
        self._blockages = 0

    def pause_writing(self) -> None:
        self._blockages += 1
        super().pause_writing()

    def resume_writing(self) -> None:
        self._blockages -= 1
        if not self._blockages:
            super().resume_writing()

    async def close(self) -> None:
        if self.transport is not None:
            cast("asyncssh.SSHServerChannel[bytes]", self.transport).exit(0)
        await super().close()

    def abort(self) -> None:
        """The whole connection, as a channel ends only when the client agrees."""
        if self.transport is not None:
            self._drop_connection()


class _Connection(Bridge):
    def __init__(
        self,
        options: asyncssh.SSHServerConnectionOptions,
        gate: Gate,
        keys_of: KeysOf,
        answer: Callable[[Line], None],
    ) -> None:
        super().__init__(self._serve_ssh)
        self._options, self._keys_of = options, keys_of
        self.gate = gate
        self.answer = answer
        self.line = _SshLine(self.abort)
        self._cut_off: asyncio.TimerHandle | None = None
        self.cut_off_after(gate.greeting_seconds * _HUMAN_PATIENCE)

    async def _serve_ssh(self, sock: socket.socket) -> None:
        # It raises whatever ended the handshake, and a stranger's garbage can cause any error.
        with suppress(Exception):
            await asyncssh.run_server(
                sock,
                options=self._options,
                server_factory=lambda: _OneTerminal(self, self._keys_of),
            )

    def abort(self) -> None:
        self.transport.abort()

    def cut_off_after(self, seconds: float | None) -> None:
        if self._cut_off is not None:
            self._cut_off.cancel()
        loop = asyncio.get_running_loop()
        self._cut_off = None if seconds is None else loop.call_later(seconds, self.abort)

    def pause_writing(self) -> None:
        self.line.pause_writing()

    def resume_writing(self) -> None:
        self.line.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self.cut_off_after(None)
        super().connection_lost(exc)


class _OneTerminal(KeyCheck):
    def __init__(self, connection: _Connection, keys_of: KeysOf) -> None:
        super().__init__(keys_of)
        self._unused: _Connection | None = connection
        self._from_the_gate = {
            name: connection.transport.get_extra_info(name) for name in ("peername", RECOGNISE)
        }

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        conn.set_extra_info(**self._from_the_gate)

    def session_requested(self) -> "_Session | bool":
        connection, self._unused = self._unused, None
        if connection is None:
            return False
        connection.line.proof, connection.line.password = self.proof, self.password
        self.password = None
        return _Session(connection)


class _Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, connection: _Connection) -> None:
        self._connection = connection
        self._line = connection.line
        self._started = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._line.connection_made(cast(asyncio.Transport, chan))

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._line.terminal_name = terminal_name(term_type)
        self._line.claimed_rate = term_modes.get(asyncssh.PTY_OP_OSPEED)
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._line.resize(measured_size(width, height))

    def shell_requested(self) -> bool:
        return not self._started

    def session_started(self) -> None:
        self._started = True
        self._connection.cut_off_after(None)
        self._connection.answer(self._line)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._line.deliver(data)

    def pause_writing(self) -> None:
        # The client has stopped widening its window, which the gate cannot see.
        self._connection.cut_off_after(self._connection.gate.stall_seconds)
        self._line.pause_writing()

    def resume_writing(self) -> None:
        self._connection.cut_off_after(None)
        self._line.resume_writing()

    def eof_received(self) -> bool:
        self._line.eof_received()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        if exc is None:  # the client should now leave by itself
            self._connection.cut_off_after(CLOSE_SECONDS)
        self._line.connection_lost(exc)
