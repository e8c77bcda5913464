from random import Random

import pytest

from door.terminal.moves import shortest_move
from tests.terminal.emulators import BbsTerminal


@pytest.mark.parametrize(
    ("start", "end", "empty", "code"),
    [
        (None, (9, 4), 0, b"\x1b[5;10H"),
        (None, (1, 23), 1, b"\x1b[24H "),
        ((7, 4), (7, 4), 0, b""),
        ((7, 4), (9, 4), 2, b"  "),
        ((7, 4), (9, 4), 1, b"\x1b[2C"),
        ((70, 4), (2, 5), 2, b"\r\n  "),
    ],
)
def test_the_shortest_way_is_taken(start, end, empty, code):
    assert shortest_move(start, end, empty) == code


def test_every_move_ends_in_the_right_place_and_scrolls_nothing():
    random, screen = Random(1), BbsTerminal()
    screen.receive(b"\x1b[1;79HX")
    for _ in range(1000):
        start, end = (screen.cursor.x, screen.cursor.y), (random.randrange(6), random.randrange(24))
        screen.receive(shortest_move(start, end, random.randrange(end[0] + 1)))
        assert (screen.cursor.x, screen.cursor.y) == end
    assert screen.buffer[0][78].data == "X"
