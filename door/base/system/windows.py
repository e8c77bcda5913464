"""Windows 10 and later. Each name is described in `unix`."""

import asyncio
import ctypes
import msvcrt
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from ctypes import wintypes
from pathlib import Path
from typing import Any

assert sys.platform == "win32"  # so mypy reads the rest only for Windows

WINDOWS = True

_QUERY_LIMITED_INFORMATION, _STILL_ACTIVE, _ACCESS_DENIED = 0x1000, 259, 5
_CLOSE_EVENT, _LOGOFF_EVENT = 2, 5
_VIRTUAL_TERMINAL_INPUT = 0x200  # alone, so with no echo, line editing or Ctrl-C
_VIRTUAL_TERMINAL_OUTPUT = 0x1 | 0x4
_REPLACE_TRIES, _REPLACE_SECONDS = 20, 0.05
_CLOSING_SECONDS = 5  # that Windows allows a process whose console is closing
_RESIZE_SECONDS = 0.5
_LAST_OUTPUT_SECONDS = 0.2

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.OpenProcess.restype = wintypes.HANDLE
_ConsoleHandler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)
_handlers: list[Any] = []  # Windows calls them, so they must never be collected

error_words = ctypes.FormatError
machine_name = socket.gethostname


def replace(draft: Path, path: Path) -> None:
    """Windows refuses while anyone has the file open, as a board has while it shows a bulletin."""
    for _ in range(_REPLACE_TRIES):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(_REPLACE_SECONDS)
    draft.replace(path)


def cure_for_access(path: Path) -> str:
    return "give this account Modify permission on its Security tab, and clear Read-only"


# Processes


def birth_of(pid: int) -> str | None:
    handle = wintypes.HANDLE(_kernel.OpenProcess(_QUERY_LIMITED_INFORMATION, False, pid))
    if not handle:
        return "" if ctypes.get_last_error() == _ACCESS_DENIED else None
    status, times = wintypes.DWORD(), [ctypes.c_uint64() for _ in range(4)]
    known = _kernel.GetExitCodeProcess(handle, ctypes.byref(status))
    known = known and _kernel.GetProcessTimes(handle, *map(ctypes.byref, times))
    _kernel.CloseHandle(handle)
    if not known:
        return ""
    return str(times[0].value) if status.value == _STILL_ACTIVE else None


def on_stop(action: Callable[[], object], hang_up: bool = False) -> None:
    def handle(event: int) -> bool:
        if event != _LOGOFF_EVENT:  # a service hears that of every user
            action()
            if event >= _CLOSE_EVENT:  # the process ends as soon as this returns
                time.sleep(_CLOSING_SECONDS)
        return True

    _handlers.append(_ConsoleHandler(handle))
    _kernel.SetConsoleCtrlHandler(_handlers[-1], True)


def raise_open_file_limit() -> None:
    """Windows puts no such limit on sockets."""


def start_in_background(command: list[str], **streams: Any) -> subprocess.Popen[bytes]:
    flags = subprocess.CREATE_NO_WINDOW | subprocess.IDLE_PRIORITY_CLASS
    return subprocess.Popen(command, creationflags=flags, **streams)


# Standard input and output


def raw_streams(reading: int, writing: int, undo: ExitStack) -> socket.socket | None:
    """Only a socket can be polled here, so two threads join the streams to one."""
    console = _set_console_mode(reading, _VIRTUAL_TERMINAL_INPUT, undo)
    _set_console_mode(writing, _VIRTUAL_TERMINAL_OUTPUT, undo)
    # Opened so, a console is read and written in UTF-8, and a pipe as it is.
    keys, screen = open(reading, "rb", 0, closefd=False), open(writing, "wb", closefd=False)  # noqa: SIM115
    ours, theirs = socket.socketpair()

    def pass_keys() -> None:
        with suppress(OSError):
            # A console reads Ctrl-Z as the end of a file, but has no end.
            while (data := keys.read(4096)) or console:
                ours.sendall(data)
        with suppress(OSError):
            ours.shutdown(socket.SHUT_WR)

    def pass_screens() -> None:
        with suppress(OSError), ours:
            while data := ours.recv(65536):
                screen.write(data)
                screen.flush()

    threading.Thread(target=pass_keys, daemon=True).start()
    writer = threading.Thread(target=pass_screens, daemon=True)
    writer.start()
    undo.callback(writer.join, _LAST_OUTPUT_SECONDS)
    return theirs


def on_resize(loop: asyncio.AbstractEventLoop, action: Callable[[], None], undo: ExitStack) -> None:
    async def keep_looking() -> None:
        while True:
            await asyncio.sleep(_RESIZE_SECONDS)
            action()

    undo.callback(loop.create_task(keep_looking()).cancel)


def _set_console_mode(fd: int, mode: int, undo: ExitStack) -> bool:
    """Set a console's mode until `undo` closes. Gives False if `fd` is no console."""
    handle, before = wintypes.HANDLE(msvcrt.get_osfhandle(fd)), wintypes.DWORD()
    if not _kernel.GetConsoleMode(handle, ctypes.byref(before)):
        return False
    undo.callback(_kernel.SetConsoleMode, handle, before)
    if not _kernel.SetConsoleMode(handle, mode):
        raise ctypes.WinError(ctypes.get_last_error())
    return True
