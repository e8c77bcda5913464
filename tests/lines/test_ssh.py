import asyncio
import os

import asyncssh
import pytest

from door.lines import ssh
from door.lines.line import LineError
from tests.lines.rig import back_up, until


@pytest.fixture
async def server(exchange, tmp_path):
    await exchange.open(ssh.listen, tmp_path / "keys/host")
    return exchange


def connect(server):
    unconfigured = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
    return asyncssh.connect("127.0.0.1", server.port, username="any", encoding=None, **unconfigured)


def openssh(server):
    options = ("StrictHostKeyChecking=no", f"UserKnownHostsFile={os.devnull}", "IdentityAgent=none")
    return "ssh", "-F", "none", *(f"-o{each}" for each in options), "-p", server.port, "127.0.0.1"


async def test_a_call(server):
    async with connect(server) as connection:
        terminal = await connection.create_process(term_type="XTERM", term_size=(100, 30))
        ear = await server.answered()
        line = ear.line
        assert (line.way, line.address, line.terminal_name) == ("ssh", "127.0.0.1", "xterm")
        assert line.size == (100, 30)
        terminal.change_terminal_size(90, 25)
        terminal.stdin.write(b"a\r\x03\xff")
        await ear.hears(b"a\r\x03\xff")
        assert line.size == (90, 25)
        line.write(b"last\nscreen")
        await line.close()
        assert (await terminal.stdout.read(), terminal.exit_status) == (b"last\nscreen", 0)
        await asyncio.wait_for(connection.wait_closed(), 20)


async def test_a_hang_up_is_heard_once(server):
    async with connect(server) as connection:
        await connection.create_process(term_type="xterm")
        ear = await server.answered()
    await until(lambda: ear.hang_ups)
    ear.line.write(b"to nobody")
    await ear.line.close()
    assert ear.hang_ups == 1


@pytest.mark.parametrize(
    "ask",
    [
        lambda connection, port, path: connection.run("true"),
        lambda connection, port, path: connection.start_sftp_client(),
        lambda connection, port, path: connection.open_connection("127.0.0.1", port),
        lambda connection, port, path: connection.open_unix_connection(path),
        lambda connection, port, path: connection.forward_remote_port(
            "127.0.0.1", 0, "127.0.0.1", port
        ),
    ],
    ids=["command", "files", "tunnel", "unix tunnel", "reverse tunnel"],
)
async def test_nothing_but_a_terminal_is_offered(server, ask, tmp_path):
    async with connect(server) as connection:
        with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
            await ask(connection, server.port, str(tmp_path / "socket"))
    assert not server.ears


async def test_only_one_terminal(server):
    async with connect(server) as connection:
        await connection.create_process(term_type="xterm")
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.create_process(term_type="xterm")
    assert len(server.ears) == 1


async def test_a_connection_that_opens_no_terminal_is_dropped(server):
    server.gate.greeting_seconds = 0.002
    assert (await (await server.dial()).read()).startswith(b"SSH-2.0-Trapdoor")


async def test_a_full_socket_backs_the_line_up(server):
    async with connect(server) as connection:
        terminal = await connection.create_process(term_type="xterm")
        ear = await server.answered()
        sent = back_up(ear.line)
        assert sent < 1_000_000  # well inside the client's window
        await terminal.stdout.readexactly(sent)
        assert (ear.line.backed_up, ear.drains) == (False, 1)


async def test_a_caller_whose_window_stays_shut_is_dropped(server):
    server.gate.stall_seconds = 0.05
    async with connect(server) as connection:
        await connection.create_process(term_type="xterm", window=1024)
        ear = await server.answered()
        ear.line.write(b"x" * 100_000)
        await until(lambda: ear.hang_ups)


async def test_closing_lets_go_of_a_client_that_does_not_answer(server, monkeypatch):
    monkeypatch.setattr("door.lines.stream.CLOSE_SECONDS", 0.01)
    async with connect(server) as connection:
        await connection.create_process(term_type="xterm")
        ear = await server.answered()
        connection._transport.pause_reading()
        await ear.line.close()
        await until(lambda: not server.gate._calls)


async def test_the_host_key_is_made_once_and_private(server, tmp_path):
    (key,) = (tmp_path / "keys").iterdir()
    assert key.stat().st_mode & 0o777 == 0o600
    made = asyncssh.read_private_key(key).public_data
    await server.open(ssh.listen, key)
    async with connect(server) as connection:
        assert connection.get_server_host_key().public_data == made


async def test_a_damaged_host_key_is_an_error_and_is_kept(exchange, tmp_path):
    (tmp_path / "key").write_text("damaged")
    with pytest.raises(LineError, match="not a private key"):
        await exchange.open(ssh.listen, tmp_path / "key")
    assert (tmp_path / "key").read_text() == "damaged"


async def test_openssh(server, client):
    server.gate.max_per_address = 1
    program = client(*openssh(server))
    ear = await server.answered()
    assert (ear.line.terminal_name, ear.line.size) == ("xterm", (100, 30))
    os.write(program.master, b"q")
    await ear.hears(b"q")
    await client(*openssh(server)).sees(b"Too many connections from your address")
    ear.line.write(b"goodbye")
    await ear.line.close()
    await program.sees(b"goodbye")
    assert await program.exit_status() == 0


async def test_connections_with_no_terminal_give_way_but_a_player_does_not(server):
    server.gate.strangers.room = 2
    async with connect(server) as player:
        terminal = await player.create_process(term_type="xterm")
        ear = await server.answered()
        ear.line.logged_in()
        async with connect(server) as oldest, connect(server) as second, connect(server):
            await asyncio.wait_for(oldest.wait_closed(), 20)
            terminal.stdin.write(b"still here")
            await ear.hears(b"still here")
            assert not second.is_closed()
