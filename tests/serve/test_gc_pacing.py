import gc
import sys
import weakref

import pytest

from door.serve.gc_pacing import GcPacer


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def callers():
    return []


@pytest.fixture
def collector(callers):
    gc.disable()
    yield GcPacer(callers)
    gc.enable()


def test_a_cycle_is_freed_once_the_heap_has_grown(collector):
    alive = Cycle()
    cycle = weakref.ref(alive)
    del alive
    collector.sweep_if_grown()
    assert cycle()

    cycle().load = [object() for _ in range(sys.getallocatedblocks() // 3)]
    collector.sweep_if_grown()
    assert cycle() is None


def test_growth_that_callers_explain_is_not_swept_until_they_have_gone(collector, callers):
    cycle = weakref.ref(Cycle())
    cycle().load = [object() for _ in range(sys.getallocatedblocks() // 3)]
    callers += [None] * (len(cycle().load) // 400)
    collector.sweep_if_grown()
    assert cycle()

    callers.clear()
    collector.sweep_if_grown()
    assert cycle() is None
