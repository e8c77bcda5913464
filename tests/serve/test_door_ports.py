import socket
import subprocess
import sys

import pytest

from tests.calls.callers import PATIENCE

# Our own modules find none of these, as on Windows. Libraries look after themselves.
WITHOUT_UNIX = """
import asyncio, builtins, signal, sys

def guarded(name, scope=None, *rest, real=builtins.__import__, **named):
    ours = (scope or {}).get("__name__", "").split(".")[0] in ("door", "games", "migrations")
    if ours and name in ("termios", "fcntl", "pty", "tty", "pwd", "grp", "resource"):
        sys.exit(f"{scope['__name__']} imports {name}")
    return real(name, scope, *rest, **named)

builtins.__import__ = guarded
from door.serve import server
from door.sysop import cli

async def start_and_stop(self, start=server.Server.start):
    await start(self)
    signal.raise_signal(signal.SIGTERM)

server.Server.start = start_and_stop
cli.main(["serve", "--config", sys.argv[1]])
"""


def test_serve_imports_nothing_that_only_unix_has(rig):
    on = "enabled = true\nport = 0"
    rig.configure(web=on, ssh=on, rlogin=on)
    command = [sys.executable, "-c", WITHOUT_UNIX, rig.config]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (ran.returncode, ran.stderr.count("is listening")) == (0, 4), ran.stderr


@pytest.fixture(autouse=True)
def _quick_to_notice(monkeypatch):
    monkeypatch.setattr("door.serve.server._SETTINGS_SECONDS", 0.01)


async def edit(rig, caplog, logged, **sections):
    caplog.clear()
    caplog.set_level("INFO", "door")
    rig.configure(**sections)
    await rig.pass_time(0)
    await rig.until(lambda: logged in caplog.text)


async def test_ports_open_move_and_shut_with_the_settings_while_calls_go_on(rig, caplog):
    server = await rig.serve()
    zed, old = rig.dial(), server.port("telnet")
    await zed.sees("Handle:")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        new = spare.getsockname()[1]
        await edit(rig, caplog, "cannot listen", telnet=f"port = {new}")
        await rig.dial().sees("Handle:")
    await edit(rig, caplog, "rlogin is", telnet=f"port = {new}", rlogin="enabled = true\nport = 0")
    assert server.port("telnet") == new != old
    await rig.dial().sees("Handle:")
    await edit(rig, caplog, "rlogin is off", telnet="enabled = false")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", new))
    await zed.sign_up("Zed")
