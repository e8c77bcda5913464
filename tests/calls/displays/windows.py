"""Callers in each display, on lines that tell their terminal's name and size."""

import asyncio
import re
from contextlib import suppress

from door.base.visit import Visit, Vouched
from door.terminal.probe import QUESTIONS
from tests.calls.callers import PATIENCE, Caller
from tests.terminal.emulators import Xterm
from tests.wires import Wire

SIZES = {"wide": (80, 24), "narrow": (40, 24), "plain": (80, 24)}


class Window(Wire):
    def __init__(self, size=(80, 24), name="xterm", terminal=Xterm):
        super().__init__(terminal)
        self.size, self.terminal_name = size, name
        self.screen.resize(size[1], size[0])
        self._typed_at = 0
        self._news = asyncio.Event()

    @property
    def heard(self):
        """In plain text, what has been said since the caller last typed."""
        return self.sent[self._typed_at :].decode("ascii", "replace").replace("\r\n", " ")

    def write(self, data):
        super().write(data)
        if data == QUESTIONS:
            replies, self.screen.replies = self.screen.replies, b""
            asyncio.get_running_loop().call_soon(self.receiver.received, replies)
        self._news.set()

    def type(self, keys):
        self._typed_at = len(self.sent)
        Caller.type(self, keys)

    def send(self, data):
        self.receiver.received(data)

    def resize(self, size):
        self.screen.resize(size[1], size[0])
        self.size = size
        self.receiver.resized()

    def click(self, words):
        y = next(y for y, row in enumerate(self.screen.display) if words in row)
        self.receiver.received(b"\x1b[<0;%d;%dM" % (self.screen.display[y].find(words) + 1, y + 1))

    async def sees(self, pattern, after=""):
        if after:
            self.type(after)
        return await self._until(pattern, lambda: self.text)

    async def hears(self, pattern, *lines):
        if lines:
            self.type("".join(f"{line}<enter>" for line in lines))
        return await self._until(pattern, lambda: self.heard)

    async def _until(self, pattern, text):
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not re.search(pattern, text()):
                    self._news.clear()
                    await self._news.wait()
        found = re.search(pattern, text())
        assert found, f"never {pattern!r}\n{text()}"
        return found


def dial(rig, window, name=None, **visit):
    """With a name, as from a board."""
    rig.server.answer(window, Visit(vouched=name and Vouched("BBS", name, name), **visit))
    return window


def window_for(display):
    return Window(SIZES[display], "dumb" if display == "plain" else "xterm")


async def in_the_lobby(rig, display, name="Zed"):
    caller = dial(rig, window_for(display), name)
    if display == "plain":
        await caller.hears("Lobby: $")
    else:
        await caller.sees("Welcome")
        await caller.sees("Lobby", after="<enter>")
    return caller


async def at_the_page_of(rig, display, game, name="Zed"):
    caller = dial(rig, window_for(display), name, game=game)
    await (caller.hears if display == "plain" else caller.sees)("Games left")
    return caller
