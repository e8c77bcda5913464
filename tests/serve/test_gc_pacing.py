import gc
import sys
import weakref

import pytest

from door.serve.gc_pacing import GcPacer


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    gc.disable()
    yield GcPacer()
    gc.unfreeze()
    gc.enable()


def test_a_cycle_that_was_set_aside_is_freed_once_the_heap_has_grown(collector):
    alive = Cycle()
    cycle = weakref.ref(alive)
    gc.freeze()
    del alive
    gc.collect()
    collector.sweep_if_grown()
    assert cycle()

    cycle().load = [object() for _ in range(sys.getallocatedblocks() // 3)]
    collector.sweep_if_grown()
    assert cycle() is None
