import pytest

from door import kit


@pytest.mark.parametrize(
    ("start", "offer"),
    [
        ({}, "Another game?"),
        ({"games_left": 2, "mode": "variant"}, "Another game?"),
        ({"games_left": 2, "next_make_up": "2027-01-14"}, "Make-up game for Thu 14 Jan?"),
        ({"games_left": 1}, ""),
        ({"daily": True}, ""),
        *(({"mode": mode}, "") for mode in ("room", "practice", "challenge")),
    ],
)
def test_the_offer_of_another_game(start, offer):
    assert kit.Start(seed=1, options=None, name="Zed", **start).again_offer() == offer
