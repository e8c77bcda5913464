"""Callers by the hundred, with no terminal emulator: they only look for words in the bytes."""

import asyncio
import socket
from contextlib import suppress

from tests.calls.callers import PASSWORD, PATIENCE
from tests.faults.site import connect


class Extra:
    """One caller in a crowd, with a loopback address of its own."""

    def __init__(self, port, number):
        self.line = connect(port, f"127.1.{number // 250}.{number % 250 + 1}")
        self.line.setblocking(False)

    async def send(self, data):
        await asyncio.get_running_loop().sock_sendall(self.line, data)

    async def receive(self):
        with suppress(ConnectionError):
            return await asyncio.get_running_loop().sock_recv(self.line, 65536)
        return b""

    async def hears(self, words, after=b""):
        await self.send(after)
        heard = b""
        async with asyncio.timeout(3 * PATIENCE):
            while words not in heard:
                data = await self.receive()
                assert data, f"cut off before {words}: {heard[-200:]}"
                heard = heard[-200:] + data
        return self

    async def log_in(self, handle):
        await self.hears(b"Handle:")
        return await self.hears(b"Lobby", after=f"{handle}\r{PASSWORD}\r".encode())

    async def begin_a_game(self):
        await self.hears(b"is safe", after=b"1p")
        await self.send(b" ")
        return self

    async def stop_reading(self):
        """Ask for screens until the line is blocked."""
        self.line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        for _ in range(100):
            await self.send(b"\x0c")
            await asyncio.sleep(0.005)

    async def until_cut_off(self):
        """Read until the line closes, and give the last of what came."""
        heard = b""
        while data := await self.receive():
            heard = heard[-200:] + data
        return heard
