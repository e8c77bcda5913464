import asyncio
import threading

import pytest

from door.base.errors import Refused
from door.store.db.worker import Database


@pytest.fixture
async def database(board):
    database = Database(board.store)
    yield database
    await database.close()


def note(tx, name, value="yes"):
    tx.set_fact(name, value)


def noted(tx, name):
    return tx.fact(name)


async def test_the_loop_goes_on_while_work_runs(database):
    begun, loop_went_on = threading.Event(), threading.Event()
    slow = asyncio.create_task(database.read(lambda _: begun.set() or loop_went_on.wait(30)))
    await asyncio.to_thread(begun.wait, 30)
    behind_it = asyncio.create_task(database.write(lambda _: "written"))
    loop_went_on.set()
    assert await asyncio.gather(slow, behind_it) == [True, "written"]


async def test_a_read_sees_the_posts_before_it_and_only_the_latest_on_a_topic(database):
    made = []
    database.post(note, "first")
    for number in range(3):
        database.post_latest("topic", lambda _, number: made.append(number), number)
    assert await database.read(noted, "first") == "yes"
    assert made == [2]


async def test_a_callers_work_waits_for_their_own_posts_and_for_nobody_elses(database, monkeypatch):
    monkeypatch.setattr(database._worker, "_send_posts", lambda: None)
    zed, amy, made = database.apart(), database.apart(), []
    zed.post(lambda _: made.append("zed"))
    amy.post(lambda _: made.append("amy"))
    assert await amy.read(lambda _: list(made)) == ["amy"]
    assert await database.read(lambda _: list(made)) == ["amy", "zed"]


async def test_a_post_for_the_whole_board_never_overtakes_a_callers(database, monkeypatch):
    monkeypatch.setattr(database._worker, "_send_posts", lambda: None)
    zed, amy, made = database.apart(), database.apart(), []
    zed.post(lambda _: made.append("zed's last lines"))
    database.post(lambda _: made.append("zed's node is released"))
    assert await amy.read(lambda _: list(made)) == ["zed's last lines", "zed's node is released"]


async def test_a_post_is_written_though_no_other_work_follows(database):
    for _ in range(2):
        written = threading.Event()
        database.post(lambda _, written: written.set(), written)
        assert await asyncio.to_thread(written.wait, 30)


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
    assert max(waited_for) == 1  # the one that was asked for before them


async def test_other_callers_get_a_turn_though_the_work_is_done_at_once(database, monkeypatch):
    submit = database._worker._thread.submit

    def finish_at_once(*job):
        future = submit(*job)
        future.result(30)
        return future

    monkeypatch.setattr(database._worker._thread, "submit", finish_at_once)
    turns = []
    asyncio.get_running_loop().call_soon(turns.append, "another caller")
    await database.write(note, "fact")
    assert turns == ["another caller"]


async def test_closing_makes_the_writes_that_are_waiting(board):
    database = Database(board.store)
    database.post(note, "ahead")
    database.post_latest("topic", note, "behind")
    await database.close()
    assert [board.store.read(noted, name) for name in ("ahead", "behind")] == ["yes", "yes"]
    with pytest.raises(RuntimeError, match="shutdown"):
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
