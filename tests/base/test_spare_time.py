import asyncio
import socket
from types import SimpleNamespace

import pytest

from door.base import spare_time
from door.base.spare_time import in_spare_time, new_loop

pytestmark = pytest.mark.unix  # Windows keeps its own kind of loop


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(spare_time, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


@pytest.fixture
def run(clock):
    with asyncio.Runner(loop_factory=new_loop) as runner:
        yield runner.run


def numbered(done, count):
    return [lambda number=number: done.append(number) for number in range(count)]


async def all_done():
    over = asyncio.Event()
    in_spare_time([over.set])
    await over.wait()


def test_it_waits_while_anything_else_is_ready_and_is_then_done_in_order(run):
    async def scene():
        done = []
        in_spare_time(numbered(done, 10))
        for _ in range(20):
            await asyncio.sleep(0)
        assert done == []
        await all_done()
        return done

    assert run(scene()) == [*range(10)]


def test_a_key_that_comes_meanwhile_goes_ahead_of_the_rest(run):
    async def scene(caller, line):
        done = []
        asyncio.get_running_loop().add_reader(line, lambda: done.append(line.recv(1)))
        in_spare_time([lambda: caller.send(b"k"), *numbered(done, 100)])
        await all_done()
        return done

    caller, line = socket.socketpair()
    with caller, line:
        assert run(scene(caller, line)).index(b"k") < 3


def test_a_loop_that_is_never_idle_does_it_when_it_has_waited_long_enough(run, clock):
    async def scene():
        done = []
        in_spare_time(numbered(done, 10))
        clock.now = spare_time.LONGEST_WAIT
        in_spare_time([lambda: done.append("not yet due")])
        for _ in range(5):
            await asyncio.sleep(0)
        return [*done]

    assert run(scene()) == [*range(10)]


async def test_any_other_loop_does_it_at_its_next_turn():
    done = []
    in_spare_time(numbered(done, 10))
    await asyncio.sleep(0)
    assert done == [*range(10)]
