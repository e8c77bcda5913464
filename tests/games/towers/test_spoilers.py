"""What a watcher or a replay gets of a game: never an answer, typed or revealed."""

import re
from random import Random

import pytest

from door import kit
from door.replays.spectating import unspoilt
from door.terminal.recording import Frame
from games.towers import GAME
from tests.games.towers.playing import caller, table_of

ANSWER = re.compile(r"70\d\d|zz")  # the library's answers, and what these players type
KEYS = ["<enter>"] * 4 + ["c", "c", "k", "1", "y", "n", "r", "s", "z", "z", "a", "<backspace>"]
GAMES = {
    "one keyboard": lambda: [caller().press("1<enter>Ann<enter><enter>" + "1<enter><enter>" * 4)],
    "computers": lambda: [caller().press("24")],
    "two callers": lambda: table_of("Zed", "Ann"),
}


def text_of(rows):
    return "\n".join(map(kit.plain, rows))


@pytest.mark.parametrize("kind", GAMES)
def test_no_answer_reaches_a_watcher(kind):
    sitters, random = GAMES[kind](), Random(1)
    answers = questions = 0
    for _ in range(600):
        sitter = random.choice(sitters)
        if random.random() < 0.03:
            sitter.wait(35_000)
        else:
            sitter.press(random.choice(KEYS).replace("z", "zz"))
        for each in sitters:
            page = (each.look() if len(sitters) > 1 else each).page
            frame = Frame(page.rows, page.title, page.spoiler)
            watched = text_of(unspoilt(frame, GAME, each.progress).rows)
            assert not ANSWER.search(watched)
            answers += bool(ANSWER.search(text_of(page.rows)))
            questions += "question" in watched
    assert answers > 20 and questions > 20
