import asyncio
import os

import asyncssh
import pytest

from door.base.ssh_keys import fingerprint
from door.lines import ssh
from door.lines.line import LineError
from tests.lines.host_keys import ready_made_host_keys
from tests.lines.rig import until


@pytest.fixture
async def server(exchange, tmp_path):
    await exchange.open(ssh.listen, ready_made_host_keys(tmp_path / "keys/host"))
    return exchange


def connect(server, username="any", **options):
    unconfigured = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
    return asyncssh.connect(
        "127.0.0.1", server.port, username=username, encoding=None, **unconfigured | options
    )


def openssh(server):
    options = ("StrictHostKeyChecking=no", f"UserKnownHostsFile={os.devnull}", "IdentityAgent=none")
    return "ssh", "-F", "none", *(f"-o{each}" for each in options), "-p", server.port, "127.0.0.1"


async def test_a_call(server):
    async with connect(server) as connection:
        terminal = await connection.create_process(
            term_type="XTERM", term_size=(100, 30), term_modes={asyncssh.PTY_OP_OSPEED: 2400}
        )
        ear = await server.answered()
        line = ear.line
        assert (line.way, line.address, line.terminal_name) == ("ssh", "127.0.0.1", "xterm")
        assert (line.size, line.claimed_rate) == ((100, 30), 2400)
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
    server.gate.greeting_seconds = 0.2  # long enough for a busy machine to send its banner
    assert (await (await server.dial()).read()).startswith(b"SSH-2.0-Trapdoor")


async def test_a_full_socket_backs_the_line_up(server):
    async with connect(server) as connection:
        terminal = await connection.create_process(term_type="xterm")
        ear = await server.answered()
        connection._transport.pause_reading()
        sent = 0
        while not ear.line.backed_up:
            ear.line.write(b"x" * 1000)
            sent += 1000
            await asyncio.sleep(0)  # for the bridge to pass it on
        assert sent < 1_000_000  # well inside the client's window
        connection._transport.resume_reading()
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


async def test_host_keys_are_made_once_beside_an_old_one_and_private(exchange, tmp_path):
    (folder := tmp_path / "keys").mkdir()
    (first := asyncssh.generate_private_key("ssh-ed25519")).write_private_key(folder / "host")
    for _ in range(2):
        await exchange.open(ssh.listen, folder / "host")
    assert sorted(path.name for path in folder.iterdir()) == ["host", "host_ecdsa", "host_rsa"]
    assert {path.stat().st_mode & 0o777 for path in folder.glob("host_*")} == {0o600}
    for kind, key in [
        ((), first),
        (["ecdsa-sha2-nistp256"], asyncssh.read_private_key(folder / "host_ecdsa")),
        (["rsa-sha2-256"], asyncssh.read_private_key(folder / "host_rsa")),
    ]:
        async with connect(exchange, server_host_key_algs=kind or "ssh-ed25519") as connection:
            assert connection.get_server_host_key().public_data == key.public_data


async def test_a_second_key_that_cannot_be_read_is_only_logged(exchange, tmp_path, caplog):
    key = ready_made_host_keys(tmp_path / "key")
    (tmp_path / "key_rsa").write_text("damaged")
    await exchange.open(ssh.listen, key)
    async with connect(exchange):
        assert "key_rsa: not a private key" in caplog.text
    caplog.clear()


@pytest.mark.parametrize(
    "only",
    [
        {"encryption_algs": ["aes128-cbc"]},
        {"kex_algs": ["diffie-hellman-group1-sha1"]},
        {"kex_algs": ["diffie-hellman-group14-sha1"]},
        {"kex_algs": ["diffie-hellman-group-exchange-sha1"]},
        {"server_host_key_algs": ["ssh-rsa"]},
    ],
)
async def test_old_algorithms_are_offered_only_when_set(exchange, tmp_path, only):
    allowed = False
    key = ready_made_host_keys(tmp_path / "key")
    await exchange.open(ssh.listen, key, keys_of, lambda: allowed)
    with pytest.raises(asyncssh.KeyExchangeFailed):
        await connect(exchange, **only)
    allowed = True
    async with connect(exchange, **only) as connection:
        await connection.create_process(term_type="ansi")
        assert (await exchange.answered()).line.terminal_name == "ansi"


ZEDS, OTHER = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))


async def keys_of(handle):
    return [fingerprint(ZEDS.public_data)] if handle == "Zed" else None


def without_its_private_half(key):
    (pair,) = asyncssh.load_keypairs([OTHER])
    pair.public_data = pair.key_public_data = key.public_data
    return pair


@pytest.mark.parametrize(
    ("name", "offer", "proved"),
    [
        ("Zed", {"client_keys": [OTHER, ZEDS]}, True),
        ("Amy", {"client_keys": [ZEDS]}, False),
        ("Zed", {"client_keys": [OTHER], "password": "any"}, False),
        ("Zed", {"client_keys": [without_its_private_half(ZEDS)], "password": "any"}, False),
        ("Zed", {"password": "any", "kbdint_auth": False}, False),
    ],
    ids=["his key", "another name", "another key", "only the public half", "a BBS terminal"],
)
async def test_everyone_gets_a_terminal_but_only_a_key_proves_a_handle(
    exchange, tmp_path, name, offer, proved
):
    await exchange.open(ssh.listen, ready_made_host_keys(tmp_path / "key"), keys_of)
    async with connect(exchange, name, **offer) as connection:
        await connection.create_process(term_type="xterm")
        line = (await exchange.answered()).line
    assert line.proof == (("Zed", fingerprint(ZEDS.public_data)) if proved else None)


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


@pytest.mark.parametrize("said", [b"", b"GET / HTTP/1.0\r\n\r\n", b"SSH-2.0-x\r\n" + bytes(64)])
async def test_a_client_that_leaves_early_leaves_nothing_running(server, caplog, said):
    before = asyncio.all_tasks()
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(said)
    await reader.readline()
    writer.close()
    await until(lambda: len(asyncio.all_tasks() - before) == 0 and not server.gate._calls)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
