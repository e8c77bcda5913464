import asyncio
import threading

import pytest

from door.base.errors import Refused
from door.store.db import thread
from door.store.db.worker import Database

sqlite_only = pytest.mark.parametrize("database_kind", ["sqlite"])


@pytest.fixture
async def database(board):
    database = Database(board.store)
    yield database
    await database.close()


@pytest.fixture
def patient_loop(monkeypatch):
    monkeypatch.setattr(thread, "STAND_ASIDE_SECONDS", 30)


def note(tx, name, value="yes"):
    tx.set_fact(name, value)


def noted(tx, name):
    return tx.fact(name)


@sqlite_only
async def test_the_loop_stands_aside_for_a_read(database, patient_loop):
    turns = []

    async def take_turns():
        while True:
            turns.append(None)
            await asyncio.sleep(0)

    def turns_taken_meanwhile(tx):
        before = len(turns)
        for _ in range(500):
            tx.fact("anything")
        return len(turns) - before

    other = asyncio.create_task(take_turns())
    assert await database.read(turns_taken_meanwhile) == 0
    other.cancel()


async def test_the_loop_goes_on_without_work_that_runs_long(database):
    begun, loop_went_on = threading.Event(), threading.Event()
    slow = asyncio.create_task(database.read(lambda _: begun.set() or loop_went_on.wait(30)))
    await asyncio.to_thread(begun.wait, 30)
    behind_it = asyncio.create_task(database.write(lambda _: "written"))
    loop_went_on.set()
    assert await asyncio.gather(slow, behind_it) == [True, "written"]


async def test_the_loop_never_waits_for_the_disk(database, patient_loop, monkeypatch):
    loop, write, went_on = asyncio.get_running_loop(), database.store.write, []

    def write_to_a_slow_disk(work):
        answer, heard = write(work), threading.Event()
        loop.call_soon_threadsafe(heard.set)
        went_on.append(heard.wait(10))
        return answer

    monkeypatch.setattr(database.store, "write", write_to_a_slow_disk)
    await database.write(note, "result")
    assert went_on == [True]


async def test_a_read_sees_a_post_but_goes_ahead_of_one_posted_behind(database):
    database.post(note, "ahead")
    database.post_behind(note, "behind")
    assert await database.read(lambda tx: (tx.fact("ahead"), tx.fact("behind"))) == ("yes", None)
    assert await database.read(noted, "behind") == "yes"


async def test_a_stream_of_writes_does_not_starve_the_reads(database):
    written = []

    def read_slowly(tx):
        for _ in range(100):
            tx.fact("anything")
        return len(written)

    async def keep_writing():
        while True:
            await database.write(lambda _: written.append(None))

    writer = asyncio.create_task(keep_writing())
    waited_for = await asyncio.gather(*(database.read(read_slowly) for _ in range(40)))
    writer.cancel()
    assert max(waited_for) == 0


async def test_closing_makes_the_writes_that_are_waiting(board):
    database = Database(board.store)
    database.post(note, "ahead")
    database.post_behind(note, "behind")
    await database.close()
    assert [board.store.read(noted, name) for name in ("ahead", "behind")] == ["yes", "yes"]
    with pytest.raises(RuntimeError, match="closed"):
        await database.read(noted, "ahead")


async def test_each_of_a_crowd_gets_its_own_answer_and_a_refusal_undoes_only_its_own(database):
    def write(tx, number):
        note(tx, str(number))
        if number % 7 == 0:
            raise Refused(str(number))
        return number

    async def caller(number):
        try:
            assert await database.write(write, number) == number
        except Refused as refusal:
            assert str(refusal) == str(number)
        return await database.read(noted, str(number))

    kept = await asyncio.gather(*map(caller, range(200)))
    assert kept == ["yes" if number % 7 else None for number in range(200)]


def test_only_a_transaction_that_reads_remembers_an_answer(board):
    def write_twice(tx):
        before = tx.once(noted, "fact")
        note(tx, "fact")
        return before, tx.once(noted, "fact")

    assert board.store.write(write_twice) == (None, "yes")
    asked = []

    def ask(tx, number):
        asked.append(number)
        return -number

    assert board.store.read(lambda tx: [tx.once(ask, n) for n in (1, 2, 1)]) == [-1, -2, -1]
    assert asked == [1, 2]
