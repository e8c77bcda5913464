from contextlib import ExitStack

import pytest

from door.base.clock import SECOND
from door.calls import shared_views
from door.calls.shared_views import MOST_PUSHES, SharedViews
from tests.clocks import FakeClock


class Counter:
    """Stands in for the database: every query's answer is its `value`."""

    def __init__(self):
        self.value, self.readings = 1, 0

    async def read(self, work, *arguments):
        self.readings += 1
        return self.value


class Sitter:
    nudges = 0

    def nudge(self):
        self.nudges += 1


@pytest.fixture(autouse=True)
def _no_rest_between_pushes(monkeypatch):
    monkeypatch.setattr(shared_views, "PUSH_SECONDS", 0)


async def seat(views, seats, count, query=len):
    sitters = [Sitter() for _ in range(count)]
    for sitter in sitters:
        seats.enter_context(views.following(await views.open(query), sitter))
    return sitters


async def test_only_a_change_wakes_those_who_follow_it():
    views = SharedViews(database := Counter(), FakeClock())
    with ExitStack() as seats:
        sitters = await seat(views, seats, 2)
        await views.push()
        database.value = 2
        sitters += await seat(views, seats, 1)
        await views.push()
    assert [sitter.nudges for sitter in sitters] == [1, 1, 0]


async def test_beside_a_few_others_a_caller_gets_a_fresh_reading():
    views = SharedViews(database := Counter(), FakeClock())
    with ExitStack() as seats:
        await seat(views, seats, MOST_PUSHES)
        await views.push()
        database.value = 2
        assert (await views.open(len)).value == 2


async def test_a_crowd_shares_one_reading_until_the_next_push():
    views = SharedViews(database := Counter(), FakeClock())
    with ExitStack() as seats:
        await seat(views, seats, MOST_PUSHES + 1)
        await views.push()
        database.value, database.readings = 2, 0
        assert ((await views.open(len)).value, database.readings) == (1, 0)
        await views.push()
        assert ((await views.open(len)).value, database.readings) == (2, 1)
    database.value = 3
    assert (await views.open(len)).value == 3


async def test_a_crowd_on_one_screen_leaves_pushes_for_another():
    views = SharedViews(database := Counter(), FakeClock())
    with ExitStack() as seats:
        crowd = await seat(views, seats, 3 * MOST_PUSHES)
        (alone,) = await seat(views, seats, 1, query=max)
        database.value = 2
        await views.push()
    assert alone.nudges == 1
    assert crowd[0].nudges == 1
    assert sum(sitter.nudges for sitter in crowd) < MOST_PUSHES


async def test_a_view_can_wait_only_in_a_crowd_and_for_one_round_of_pushes(monkeypatch):
    monkeypatch.setattr(shared_views, "PUSH_SECONDS", 1)
    views = SharedViews(Counter(), clock := FakeClock())
    view = await views.open(len)
    with ExitStack() as seats:
        await seat(views, seats, MOST_PUSHES)
        assert not views.can_wait(view)
        await seat(views, seats, 1)
        clock.advance(MOST_PUSHES * SECOND)
        assert views.can_wait(view)
        clock.advance(SECOND)
        assert not views.can_wait(view)
