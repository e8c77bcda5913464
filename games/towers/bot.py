"""A player of the room, who knows a share of the answers and types them at a human pace."""

from collections.abc import Iterator

from door import kit
from games.towers import twists
from games.towers.content import EASY, HARD, MEDIUM
from games.towers.play import TowersPlay
from games.towers.quiz import Quiz
from games.towers.room import RoomGame

# By skill, the questions in a hundred that it knows. These are assumed, and not measured on people.
KNOWS = {
    1: {EASY: 72, MEDIUM: 40, HARD: 20},
    2: {EASY: 90, MEDIUM: 65, HARD: 45},
    3: {EASY: 98, MEDIUM: 87, HARD: 72},
}
# Of a hundred questions that it does not know, a hint brings this many to mind.
_RECALLS = {twists.CROSSWORD: 20, twists.ANAGRAMS: 35}
# By skill, it guesses wrongly at this many of them, and passes on the rest.
_GUESSES = {1: 35, 2: 25, 3: 15}
_KEY = {1: 330, 2: 240, 3: 170}  # milliseconds for each key, by skill
_READING = 45  # milliseconds for each letter of a question


def keys(play: TowersPlay, chance: kit.Random, skill: int) -> Iterator[tuple[int, str]]:
    assert isinstance(play.stage, RoomGame)
    quiz = play.stage.quiz
    for _ in quiz.cards:
        if not quiz.line and not quiz.over:
            yield chance.randint(2500, 4000), "enter"
        yield from _answer(quiz, chance, skill)
    if quiz.line:  # under one clock, only what it has skipped is left
        yield chance.randint(2000, 6000), "tab"
    if quiz.line:
        yield _KEY[skill], "y"


def _answer(quiz: Quiz, chance: kit.Random, skill: int) -> Iterator[tuple[int, str]]:
    card, line = quiz.cards[quiz.shown], quiz.line
    if line is None:
        return
    knows = chance.randrange(100) < KNOWS[skill][card.difficulty or MEDIUM]
    yield _READING * len(card.text) + chance.randint(500, 3000 if knows else 9000), ""
    if not knows and quiz.hints_left:
        yield _KEY[skill], "tab"
        yield chance.randint(3000, 9000), ""
    if quiz.twist in _RECALLS and (quiz.twist is twists.CROSSWORD or quiz.shown in quiz.hinted):
        knows = knows or chance.randrange(100) < _RECALLS[quiz.twist]
    if knows:
        typing = [*card.answers[0], "enter"]
    else:
        typing = [*"a guess", "enter"] if chance.randrange(100) < _GUESSES[skill] else ["esc"]
    for key in typing:
        if quiz.line is line:
            yield _KEY[skill], key
