import pytest

from tests.fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_holds_for_its_seeds_whole_and_cut_short(name):
    check, seeds = TARGETS[name]
    assert seeds
    for seed in seeds:
        check(seed)
        check(seed[: len(seed) // 2])
    check(b"")
