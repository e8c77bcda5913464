from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from door import kit


def test_the_sequence_for_a_seed_never_changes():
    """Stored plays depend on every one of these."""
    random, cards = kit.Random(2026), list(range(8))
    random.shuffle(cards)
    drawn = [
        cards,
        random.getrandbits(600) % 10**9,
        random.random(),
        random.randrange(152),
        random.randint(-3, 3),
        random.choice("trapdoor"),
        random.sample(range(100), 3),
        kit.Random("a name").getrandbits(32),
    ]
    assert drawn == [
        [5, 4, 7, 6, 2, 1, 0, 3],
        983867324,
        0.08477710154491092,
        59,
        2,
        "o",
        [50, 57, 79],
        1181239400,
    ]


@settings(derandomize=True, max_examples=60)
@given(st.integers(), st.integers(-50, 50), st.integers(1, 2**70), st.lists(st.integers()))
def test_draws_stay_in_bounds_and_lose_nothing(seed, start, span, items):
    random, shuffled = kit.Random(seed), list(items)
    random.shuffle(shuffled)
    assert start <= random.randrange(start, start + span) < start + span
    assert 0 <= random.random() < 1
    assert sorted(shuffled) == sorted(items) == sorted(random.sample(items, len(items)))


def test_a_die_is_fair():
    random = kit.Random(1)
    rolls = Counter(random.randint(1, 6) for _ in range(6000))
    assert sorted(rolls) == [1, 2, 3, 4, 5, 6] and all(900 < n < 1100 for n in rolls.values())


@pytest.mark.parametrize("draw", [lambda r: r.choice([]), lambda r: r.sample("ab", 3)])
def test_a_draw_from_too_few_is_refused(draw):
    with pytest.raises(ValueError):
        draw(kit.Random(1))
