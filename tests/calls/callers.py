"""A caller at a terminal emulator, on a socket or on a door's pty."""

import asyncio
import os
import pty
import re
import socket
import subprocess
import sys
import termios
from contextlib import suppress

from door.kit.testing import key_names
from tests.terminal.emulators import BbsTerminal

PATIENCE = 40  # seconds, and only ever used up by a failing test
PASSWORD = "swordfish"
TRAPDOOR = (sys.executable, "-m", "door")

_KEYS = {
    "enter": "\r", "esc": "\x1b", "tab": "\t", "backspace": "\b", "home": "\x1b[H", "end": "\x1b[K",
    "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
    "ctrl-l": "\x0c", "ctrl-t": "\x14", "ctrl-u": "\x15", "ctrl-x": "\x18",
}  # fmt: skip
_TELNET_COMMAND = re.compile(rb"\xff(?:\xfa.*?\xff\xf0|[\xfb-\xfe].)", re.DOTALL)


def open_pty(rows=24):
    """Give the board's end and the door's end of a terminal that is 80 columns wide."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (rows, 80))
    return ours, theirs


class Caller:
    def __init__(self, fd, terminal=BbsTerminal, silent=False):
        """A `silent` terminal answers no questions."""
        self.fd, self.screen, self.silent = fd, terminal(), silent
        self.received = b""
        self.gone = False  # the far end has closed
        self.process = None
        self._news = asyncio.Event()
        asyncio.get_running_loop().add_reader(fd, self._read)

    @classmethod
    def dial(cls, port, **terminal):
        line = socket.create_connection(("127.0.0.1", port))
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return cls(line.detach(), **terminal)

    @classmethod
    def launch(cls, command, terminal=BbsTerminal, silent=False, **popen):
        """Start a program on a cooked, echoing pty, as most boards do."""
        ours, theirs = open_pty()
        caller = cls(ours, terminal, silent)
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        caller.process = subprocess.Popen(command, start_new_session=True, **streams | popen)
        os.close(theirs)
        return caller

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.screen.display)

    def was_shown(self, words, since=0):
        """Whether any screen has shown these words, even for a moment.

        Only changed cells are sent, so the bytes are played again to find out.
        """
        screen = type(self.screen)()
        screen.receive(self.received[:since])
        for piece in re.split(rb"(?=\x1b\[[\d;]*H)", self.received[since:]):
            screen.receive(piece)
            row = screen.buffer[screen.cursor.y]
            if words in "".join(row[x].data for x in range(screen.columns)):
                return True
        return False

    def send(self, data):
        with suppress(OSError):
            os.write(self.fd, data)

    def type(self, keys):
        """Send keys all at once, written as in `"Zed<enter>"`."""
        text = "".join(_KEYS.get(name, name) for name in key_names(keys))
        self.send(text.encode("utf-8" if self.screen.utf8 else "cp437"))

    async def sees(self, pattern, after=""):
        """Type `after`, then wait until the screen matches."""
        self.type(after)
        await self.until(lambda: re.search(pattern, self.text), f"never saw {pattern!r}")
        return re.search(pattern, self.text)

    async def is_cut_off(self):
        await self.until(lambda: self.gone, "the line stayed open")

    async def until(self, condition, complaint="it never happened"):
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not condition() and not self.gone:
                    self._news.clear()
                    await self._news.wait()
        assert condition(), f"{complaint}\n{self.text}"

    async def sign_up(self, handle):
        await self.sees(r"Handle:")
        await self.sees(r"Sign up\?", after=f"{handle}<enter>")
        await self.sees(r"► Lobby", after=f"y{PASSWORD}<enter>{PASSWORD}<enter>")
        return self

    async def log_in(self, handle, password=PASSWORD):
        await self.sees(r"Handle:")
        await self.sees(r"Password:", after=f"{handle}<enter>")
        self.type(f"{password}<enter>")
        return self

    async def exit_status(self):
        return await asyncio.to_thread(self.process.wait, PATIENCE)

    def hang_up(self):
        if self.fd is not None:
            asyncio.get_running_loop().remove_reader(self.fd)
            os.close(self.fd)
            self.fd = None

    def finish(self):
        self.hang_up()
        if self.process:
            self.process.kill()
            self.process.wait()

    def _read(self):
        try:
            data = os.read(self.fd, 65536)
        except OSError:
            data = b""
        if not data:
            self.gone = True
            asyncio.get_running_loop().remove_reader(self.fd)
        data = _TELNET_COMMAND.sub(b"", data)
        self.received += data
        self.screen.receive(data)
        replies, self.screen.replies = self.screen.replies, b""
        if replies and not self.silent:
            self.send(replies)
        self._news.set()
