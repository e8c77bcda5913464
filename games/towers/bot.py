"""A player of the room, who knows a share of the answers and types them at a human pace."""

from collections.abc import Iterator

from door import kit
from games.towers.content import EASY, HARD, MEDIUM
from games.towers.play import TowersPlay
from games.towers.room import RoomGame

# By skill, the questions in a hundred that it knows. These are assumed, and not measured on people.
KNOWS = {
    1: {EASY: 72, MEDIUM: 40, HARD: 20},
    2: {EASY: 90, MEDIUM: 65, HARD: 45},
    3: {EASY: 98, MEDIUM: 87, HARD: 72},
}
_KEY = {1: 330, 2: 240, 3: 170}
_READING = 45  # milliseconds for each letter of a question


def keys(play: TowersPlay, chance: kit.Random, skill: int) -> Iterator[tuple[int, str]]:
    room = play.stage
    assert isinstance(room, RoomGame)
    for card in room.cards:
        yield chance.randint(1500, 3000), "enter"
        knows = chance.randrange(100) < KNOWS[skill][card.difficulty or MEDIUM]
        yield _READING * len(card.text) + chance.randint(500, 3000 if knows else 9000), ""
        typing = [*card.answers[0], "enter"] if knows else ["esc"]
        for key in typing:
            yield _KEY[skill], key if room.line else ""
