"""Stand-ins for the node on one side of a line and the caller on the other."""

import asyncio
import socket
from contextlib import AsyncExitStack, suppress

from door.lines.gate import Gate

PATIENCE = 20


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.002)


def back_up(line):
    """Write until the line backs up, and say how much that took."""
    sent = 0
    while not line.backed_up:
        line.write(b"x" * 1000)
        sent += 1000
        assert sent < 20_000_000
    return sent


class Ear:
    """A receiver that remembers what it hears."""

    def __init__(self, line, greeting=None):
        self.line, self.greeting = line, greeting
        self.keys = b""
        self.drains = self.hang_ups = 0
        line.attach(self)

    def received(self, data):
        self.keys += data

    def drained(self):
        self.drains += 1

    def named(self):
        pass

    def resized(self):
        pass

    def hung_up(self):
        self.hang_ups += 1

    async def hears(self, keys):
        await until(lambda: len(self.keys) >= len(keys))
        assert self.keys == keys


class FarEnd:
    """A plain socket, which reads only when told to."""

    def __init__(self, sock):
        sock.setblocking(False)
        self.socket = sock
        self.seen = b""

    async def send(self, data):
        await asyncio.get_running_loop().sock_sendall(self.socket, data)

    async def trickle(self, data):
        for byte in data:
            await self.send(bytes([byte]))
            await asyncio.sleep(0.001)

    async def read(self, ending=None):
        """All that has come, once it holds `ending` or the connection has closed."""
        async with asyncio.timeout(PATIENCE):
            with suppress(ConnectionResetError):
                while ending is None or ending not in self.seen:
                    data = await asyncio.get_running_loop().sock_recv(self.socket, 65536)
                    if not data:
                        break
                    self.seen += data
        return self.seen


class Exchange(AsyncExitStack):
    """One listener on loopback, and the calls made to it."""

    def __init__(self):
        super().__init__()
        self.gate = Gate()
        self.ears = []

    def answer(self, *call):
        self.ears.append(Ear(*call))
        self.push_async_callback(call[0].close)

    async def open(self, listen, *more):
        server = await listen("127.0.0.1", 0, self.gate, self.answer, *more)
        self.callback(server.close)
        self.port = server.sockets[0].getsockname()[1]

    async def dial(self, data=b""):
        sock = self.enter_context(socket.socket())
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        caller = FarEnd(sock)
        await asyncio.get_running_loop().sock_connect(sock, ("127.0.0.1", self.port))
        await caller.send(data)
        return caller

    async def answered(self, count=1):
        await until(lambda: len(self.ears) >= count)
        return self.ears[count - 1]

    async def call(self, data=b""):
        count = len(self.ears) + 1
        return await self.dial(data), await self.answered(count)
