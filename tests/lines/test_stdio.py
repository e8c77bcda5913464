import asyncio
import os
import socket
import termios
from contextlib import ExitStack, suppress

import pytest

from door.lines.line import LineError
from door.lines.stdio import open_stdio
from tests.lines.rig import Ear, back_up, until


class Board(ExitStack):
    """Starts a door on a cooked terminal, on pipes or on a socket."""

    def __init__(self, kind):
        super().__init__()
        if kind == "pipes":
            (door_in, keys), (screen, door_out) = os.pipe(), os.pipe()
        else:
            pair = os.openpty() if kind == "pty" else [s.detach() for s in socket.socketpair()]
            keys, door_in = pair
            screen, door_out = os.dup(keys), os.dup(door_in)
        self.keys = self.enter_context(os.fdopen(keys, "wb", 0))
        self.screen = self.enter_context(os.fdopen(screen, "rb", 0))
        os.set_blocking(screen, False)
        self.door = door_in, door_out
        self.seen = b""
        for fd in self.door:
            self.callback(os.close, fd)

    def has_seen(self, ending):
        self.seen += self.screen.read(65536) or b""
        return self.seen.endswith(ending)


async def launch(kind):
    with Board(kind) as board:
        ear = Ear(await open_stdio(*board.door))
        yield board, ear
        await ear.line.close()


@pytest.fixture(params=["pty", "pipes", "socket"])
async def door(request):
    async for launched in launch(request.param):
        yield launched


@pytest.fixture
async def piped_door():
    async for launched in launch("pipes"):
        yield launched


async def test_bytes_pass_raw_both_ways_but_for_0xff(door):
    board, ear = door
    board.keys.write(b"a\r\n\x03\x13\x1a\x82")
    await ear.hears(b"a\r\n\x03\x13\x1a\x82")
    ear.line.write(b"\xdb\xff\r\n")
    await until(lambda: board.has_seen(b"\n"))
    assert board.seen == b"\xdb \r\n"


async def test_a_hang_up_is_heard_once(door):
    board, ear = door
    back_up(ear.line)
    board.keys.close()
    board.screen.close()
    await until(lambda: ear.hang_ups)
    ear.line.write(b"to nobody")
    await ear.line.close()
    assert ear.hang_ups == 1


async def test_output_backs_up_and_all_of_it_arrives(door):
    board, ear = door
    sent = back_up(ear.line)
    ear.line.write(b"end")
    await until(lambda: board.has_seen(b"end"))
    assert (len(board.seen), ear.line.backed_up, ear.drains) == (sent + 3, False, 1)
    board.keys.close()
    board.screen.close()


async def test_closing_makes_the_descriptors_block_again(door):
    board, ear = door
    await ear.line.close()
    assert all(map(os.get_blocking, board.door))


@pytest.mark.parametrize("cancelled", [False, True])
async def test_a_terminal_is_measured_and_restored(cancelled):
    with Board("pty") as board:
        termios.tcsetwinsize(board.door[0], (30, 100))
        before = termios.tcgetattr(board.door[0])
        line = await open_stdio(*board.door)
        assert line.size == (100, 30)
        line.write(b"goodbye")
        closing = asyncio.create_task(line.close())
        await asyncio.sleep(0)
        if cancelled:
            closing.cancel()
        with suppress(asyncio.CancelledError):
            await closing
        assert termios.tcgetattr(board.door[0]) == before


@pytest.mark.parametrize("size", [b"\0P\0\x19", b"\0q\0\r", b"\x01\x20\0Q"])
async def test_a_leaked_resize_is_not_keys(piped_door, size):
    board, ear = piped_door
    board.keys.write(b"a" + size + b"b")
    await ear.hears(b"ab")
    for byte in size + b"c":
        ear.line.data_received(bytes([byte]))
    assert ear.keys == b"abc"


@pytest.mark.parametrize("keys", [b"\r\0P", b"\r\0\r\0y", b"\x01", b"\r\0ab\r\0c"])
async def test_keys_that_only_start_like_a_resize_arrive(piped_door, keys):
    board, ear = piped_door
    board.keys.write(keys)
    await ear.hears(keys.replace(b"\0", b""))


async def test_endless_nuls_are_dropped_and_keys_among_them_kept(piped_door):
    board, ear = piped_door
    board.keys.write(bytes(9000) + b"a\0b" + bytes(9000))
    await ear.hears(b"ab")
    board.keys.write(b"c")
    await ear.hears(b"abc")


async def test_files_will_do(tmp_path):
    (tmp_path / "keys").write_bytes(b"abc")
    with (tmp_path / "keys").open("rb") as keys, (tmp_path / "screen").open("wb") as screen:
        ear = Ear(await open_stdio(keys.fileno(), screen.fileno()))
        ear.line.write(b"title")
        await until(lambda: ear.hang_ups)
        await ear.line.close()
    assert (ear.keys, (tmp_path / "screen").read_bytes()) == (b"abc", b"title")


async def test_closed_stdio_is_an_error():
    with pytest.raises(LineError, match="Standard input and output cannot be used"):
        await open_stdio(99_999, 99_999)
