"""A line with no socket behind it, for tests that decide when each byte arrives."""

import asyncio

from door.lines.line import Line
from door.terminal.probe import QUESTIONS

CP437_REPLIES = b"\x1b[24;80R\x1b[1;4R"


class Wire(Line):
    way = "local"

    def __init__(self, terminal=None, replies=b""):
        """`replies` is its answer to the probe."""
        self._replies = replies
        self.screen, self.sent, self.closed = terminal and terminal(), b"", False

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.screen.display)

    def attach(self, receiver):
        self.receiver = receiver

    def write(self, data):
        self.sent += data
        if data == QUESTIONS and self._replies:
            asyncio.get_running_loop().call_soon(self.receiver.received, self._replies)
        if self.screen:
            self.screen.receive(data)

    async def close(self):
        self.closed = True
