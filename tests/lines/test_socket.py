import asyncio
import os
import socket

import pytest

from door.lines.lent_socket import is_board_socket
from door.lines.line import LineError
from door.lines.socket import adopt, connect_back
from tests.lines.rig import Ear, FarEnd, until


@pytest.fixture
def call():
    """A caller, and the board's end of their connection."""
    with (
        socket.create_server(("127.0.0.1", 0)) as port,
        socket.create_connection(port.getsockname()) as caller,
        port.accept()[0] as board,
    ):
        yield FarEnd(caller), board


async def test_the_board_gets_its_socket_back_after_the_last_screen(call):
    caller, board = call
    line = await adopt(board.fileno())
    line.write(b"last\xffscreen")
    await line.close()
    assert os.get_blocking(board.fileno())
    board.sendall(b", menu")
    assert await caller.read(b"menu") == b"last screen, menu"
    await caller.send(b"g")
    assert board.recv(1) == b"g"


async def test_raw_telnet_is_parsed_but_not_negotiated(call):
    caller, board = call
    ear = Ear(await adopt(board.fileno()))
    await caller.trickle(b"a\xff\xfa\x1f\0P\0\x19\xff\xf0\xff\xfb\x18\xff\xfd\x27\xff\xffb")
    await ear.hears(b"a\xffb")
    ear.line.write(b"end")
    assert (await caller.read(b"end"), ear.line.size) == (b"end", (80, 25))
    await ear.line.close()


async def test_a_decoded_socket_passes_unchanged_and_its_end_is_a_hang_up(call):
    caller, board = call
    ear = Ear(await adopt(board.fileno()))
    await caller.send(b"\x82q")
    caller.socket.close()
    await until(lambda: ear.hang_ups)
    await ear.line.close()
    assert ear.keys == b"\x82q"
    assert os.get_blocking(board.fileno())


async def test_only_a_connected_stream_is_a_boards_socket(call, tmp_path):
    assert is_board_socket(call[1].fileno())
    with (
        (tmp_path / "file").open("w") as file,
        socket.socket() as unconnected,
        socket.socket(type=socket.SOCK_DGRAM) as datagrams,
    ):
        for fd in (-1, 99_999, 10**18, file.fileno(), unconnected.fileno(), datagrams.fileno()):
            assert not is_board_socket(fd)
            with pytest.raises(LineError, match=f"Handle {fd} is not an open socket"):
                await adopt(fd)
        assert os.fstat(file.fileno())


@pytest.mark.parametrize("unix", [False, True])
async def test_connecting_back_waits_for_a_slow_relay(unix, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    now = 0
    monkeypatch.setattr("door.lines.board.monotonic", lambda: now)
    family, address = (socket.AF_UNIX, "node1") if unix else (socket.AF_INET, ("127.0.0.1", 0))
    with socket.create_server(address, family=family) as port:
        ear = Ear(await connect_back(address if unix else str(port.getsockname()[1])))
        with port.accept()[0] as board:
            board.sendall(b"key")
            await ear.hears(b"key")
            ear.line.write(b"x" * 3000)
            closing = asyncio.create_task(ear.line.close())
            await asyncio.sleep(0)
            now = 0.3  # WWIV is sending the last kilobyte, and kills a door that closes
            assert not (await asyncio.wait([closing], timeout=0.05))[0]
            now = 0.5
            await closing
            assert await FarEnd(board).read() == b"x" * 3000


async def test_nobody_to_connect_back_to(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for target in (str(deaf.getsockname()[1]), "70000", str(tmp_path / "gone")):
            with pytest.raises(LineError, match="No board is listening at"):
                await connect_back(target)
