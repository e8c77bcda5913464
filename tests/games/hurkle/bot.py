"""Keys that play Hurkle, for tests and benchmarks. `<enter>` is as `Rehearsal.press` takes it."""

from games.hurkle.rules import hide

MIDDLE = (8, 8)


def guessing(places, origin=MIDDLE):
    """Walk to each place in turn, on the number pad, and guess it."""
    keys = ""
    for place in places:
        across, down = place[0] - origin[0], place[1] - origin[1]
        keys += "6" * across + "4" * -across + "2" * down + "8" * -down + "<enter>"
        origin = place
    return keys


def misses(seed, count):
    return [(x, 1) for x in range(1, 6) if (x, 1) != hide(seed)][:count]


def winning_keys(seed, on_guess=1):
    return guessing([*misses(seed, on_guess - 1), hide(seed)])


def losing_keys(seed):
    return guessing(misses(seed, 4))
