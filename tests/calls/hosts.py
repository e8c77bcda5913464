"""Stand-ins for the boards: each starts a door, and treats its bytes as that board does."""

import asyncio
import os
import pty
import re
import signal
import socket
import subprocess
import termios
import tty
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tests.calls.callers import PATIENCE, Caller, open_pty
from tests.calls.doors import FIXED_DOOR, drop
from tests.terminal.emulators import BbsTerminal, Xterm

FD = "the board's socket"
RESIZE = b"\xff\xfa\x1f\x00\x50\x00\x18\xff\xf0"  # to 80 by 24, and 80 is a P
EOF = "end of file"


def untouched(data):
    return data


def decoded(data):
    return data.replace(RESIZE, b"")


def one_enter(data):
    return re.sub(rb"\r[\n\0]", b"\r", decoded(data))


def without_lf_or_nul(data):
    return re.sub(rb"[\n\0]", b"", decoded(data))


def leaking_resizes(data):
    return data.replace(RESIZE, RESIZE[3:7]).replace(b"\x03", b"")


def to_utf8_with_pictures(data):
    return BbsTerminal().text_of(data).encode()


def to_utf8(data):
    """The pictures below 0x20 stay control codes."""
    return data.decode("cp437").encode()


def extra_cr(data):
    return data.replace(b"\n", b"\r\n")


@dataclass
class Mode:
    wire: str  # "pty", "raw pty", "socket", "caller's socket", "port" or "unix socket"
    dropfile: str = "DOOR.SYS"
    lines: dict = field(default_factory=dict)
    option: str = ""  # which is given the socket's handle, port or path
    to_door: Callable = decoded
    to_caller: Callable = untouched
    terminal: type = BbsTerminal
    hang_up: tuple = (EOF,)
    rows: int = 24
    shell: bool = False
    pause: float = 0  # after each kilobyte
    on_early_close: int | None = None  # the signal for a door that closes its line and runs on
    encoding: str = "utf-8"  # of its dropfile: most keep the bytes that the caller typed
    console: bool = False  # it was started in a terminal, which a socket's door inherits


_ENIGMA = {
    "to_caller": lambda data: to_utf8(extra_cr(data)),
    "terminal": Xterm,
    "encoding": "cp437",
}
_WWIV_DOOR32 = {"dropfile": "door32.sys", "lines": {1: 0, 2: FD, 4: "WWIV 5.9.0", 9: 1800}}
_SYNCHRONET = {"dropfile": "DOOR32.SYS", "to_door": one_enter}
_WWIV = {"dropfile": "door.sys", "lines": {1: "COM1"}, "to_door": leaking_resizes}
_WWIV_RELAY = {"option": "--connect", "pause": 0.1, "on_early_close": signal.SIGKILL}
_NAMES_THE_SOCKET = {"dropfile": "door32.sys", "lines": {1: 2, 2: FD}}
_HUP = (signal.SIGHUP,)

MODES = {
    "Synchronet standard": Mode(
        "pty", to_caller=to_utf8_with_pictures, terminal=Xterm, hang_up=_HUP, **_SYNCHRONET
    ),
    "Synchronet untranslated": Mode("raw pty", terminal=Xterm, hang_up=_HUP, **_SYNCHRONET),
    "Synchronet socket": Mode("socket", lines={1: 2, 2: FD}, **_SYNCHRONET),
    "ENiGMA stdio": Mode("pty", "door32.sys", {1: 2, 2: -1}, hang_up=_HUP, **_ENIGMA),
    "ENiGMA socket": Mode(
        "port",
        lines={18: 15360, 19: 256},
        option="--connect",
        hang_up=(*_HUP, EOF),
        on_early_close=signal.SIGHUP,
        **_ENIGMA,
    ),
    "WWIV stdio": Mode(
        "pty", to_caller=extra_cr, hang_up=(*_HUP, EOF), rows=25, shell=True, **_WWIV
    ),
    "WWIV stdio, DOOR32.SYS": Mode(
        "pty", to_door=leaking_resizes, to_caller=extra_cr, hang_up=(*_HUP, EOF), **_WWIV_DOOR32
    ),
    "WWIV DOOR32": Mode("caller's socket", to_door=untouched, **_WWIV_DOOR32),
    "WWIV DOOR32 in a terminal": Mode(
        "caller's socket", to_door=untouched, console=True, **_WWIV_DOOR32
    ),
    "WWIV DOOR32 by number": Mode(
        "caller's socket", "door.sys", option="--socket", to_door=untouched
    ),
    "WWIV listen port": Mode("port", hang_up=(signal.SIGKILL,), **_WWIV, **_WWIV_RELAY),
    "WWIV listen Unix": Mode("unix socket", hang_up=(signal.SIGKILL,), **_WWIV, **_WWIV_RELAY),
    "Mystic": Mode("pty", "door32.sys", {1: 2, 2: 0}, shell=True),
    "Talisman": Mode("raw pty", to_door=without_lf_or_nul, **_NAMES_THE_SOCKET),
    "Magicka": Mode("pty", to_door=without_lf_or_nul, **_NAMES_THE_SOCKET),
    "x/84": Mode("pty", "DOOR32.SYS", {1: 0, 2: 0}, to_caller=to_utf8, terminal=Xterm),
    "GameSrv": Mode("caller's socket", to_door=untouched, **_NAMES_THE_SOCKET),
}
# With two doors open, it signals only the first whose caller hangs up.
ENIGMA_SECOND_DOOR = replace(MODES["ENiGMA stdio"], hang_up=())


class Host:
    def __init__(self, rig, mode, alias="Night Owl"):
        self.rig, self.mode, self.alias = rig, mode, alias
        self._console = pty.openpty() if mode.console else ()
        self.sent = b""  # all that the door has written
        self._relaying = None
        self._callers_end, far_end = socket.socketpair()
        self.caller = Caller(far_end.detach(), mode.terminal)
        # On a pty, the socket is only there for a dropfile to name.
        self.socket, self.peer = socket.socketpair()
        self._fd, self._doors_end = None, None

    async def open_door(self, *arguments):
        mode, loop = self.mode, asyncio.get_running_loop()
        place = self.socket.fileno()
        lines = {number: place if text == FD else text for number, text in mode.lines.items()}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        listener = None
        if "pty" in mode.wire:
            self._fd, self._doors_end = open_pty(mode.rows)
            if mode.wire == "raw pty":
                tty.setraw(self._doors_end)
            streams = dict.fromkeys(streams, self._doors_end)
        elif mode.wire == "port":
            listener = socket.create_server(("127.0.0.1", 0))
            place = listener.getsockname()[1]
        elif mode.wire == "unix socket":
            place = "door.sock"  # relative, as the whole path may be too long for a socket
            listener = socket.create_server(place, family=socket.AF_UNIX)
        else:
            self._fd = self.peer.detach()
        self._as_lent = self._modes()
        if mode.console:
            streams["stdin"] = self._console[1]
        dropfile, alias = drop(self.rig, mode.dropfile, lines), self.alias.encode(mode.encoding)
        dropfile.write_bytes(dropfile.read_bytes().replace(b"Night Owl", alias))
        command = [*FIXED_DOOR, "run", dropfile, "--encoding", mode.encoding, *arguments]
        command += ["--config", self.rig.config, *([mode.option, place] if mode.option else [])]
        if mode.shell:
            command = ["/bin/sh", "-c", 'exec "$@"', "sh", *command]
        self.door = self.caller.process = subprocess.Popen(
            [*map(str, command)],
            pass_fds=[self.socket.fileno()],
            start_new_session=not mode.console,
            **streams,
        )
        if listener:
            with listener:
                listener.setblocking(False)
                line, _ = await asyncio.wait_for(loop.sock_accept(listener), PATIENCE)
                self._fd = line.detach()
        os.set_blocking(self._fd, False)
        loop.add_reader(self._callers_end, self._pass_keys)
        self._relaying = asyncio.create_task(self._pass_screens())

    async def door_exits(self):
        status = await self.caller.exit_status()
        if self.mode.wire != "caller's socket":
            self._relaying.cancel()  # with whatever it has not yet passed on
        return status

    def draw_menu(self):
        """Draw over the door's last screen as soon as the door has gone, as every board does."""
        menu = b"\x1b[2J\x1b[HMain menu"
        (self.socket if self.mode.wire == "caller's socket" else self._callers_end).sendall(menu)

    def has_its_line_back(self):
        return self._modes() == self._as_lent

    def hang_up(self):
        for step in self.mode.hang_up:
            if step == EOF:
                self._drop_the_line()
            else:
                self.door.send_signal(step)

    def close(self):
        self._drop_the_line()
        self.caller.finish()
        for each in (self._callers_end, self.socket, self.peer):
            each.close()
        for fd in filter(None, (self._doors_end, *self._console)):
            os.close(fd)

    def _modes(self):
        if self._doors_end is None:
            return os.get_blocking(self.socket.fileno())
        return os.get_blocking(self._doors_end), termios.tcgetattr(self._doors_end)

    def _drop_the_line(self):
        asyncio.get_running_loop().remove_reader(self._callers_end)
        if self._relaying:
            self._relaying.cancel()
        if self._fd is not None:
            os.close(self._fd)
            self._fd = None

    def _pass_keys(self):
        with suppress(OSError):
            os.write(self._fd, self.mode.to_door(self._callers_end.recv(4096)))

    async def _pass_screens(self):
        while True:
            try:
                data = os.read(self._fd, 1024)
            except BlockingIOError:
                await asyncio.sleep(0.01)
                continue
            if not data:
                if self.mode.on_early_close:
                    self.door.send_signal(self.mode.on_early_close)
                return
            self.sent += data
            self._callers_end.sendall(self.mode.to_caller(data))
            await asyncio.sleep(self.mode.pause)
