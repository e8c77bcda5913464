"""Hides the beasts, and finds a set of clues that needs the day's depth of reasoning."""

from door import kit
from games.hurkle.deduction import twists
from games.hurkle.deduction.puzzle import (
    WRONG_ALLOWED,
    Puzzle,
    all_of,
    clue_at,
    kept_clear_by,
    twin_of,
)
from games.hurkle.deduction.solver import solve
from games.hurkle.rules import MIDDLE, Place
from games.hurkle.squares import EVERY_SQUARE, bit, places, within

# By difficulty: how many beasts hide, and how many rings the hardest step holds in mind at once.
_GRADES = {1: (3, 1), 2: (4, 2), 3: (4, 3), 4: (5, 3), 5: (5, 4)}
_TWIN_GRADES = {1: (4, 1), 2: (4, 2), 3: (6, 2), 4: (6, 2), 5: (6, 3)}
_LONG_GRASS_GRADES = {1: (2, 1), 2: (3, 1), 3: (3, 1), 4: (3, 2), 5: (4, 2)}
_FIRST_CLUES = 45  # before those that are not needed are taken away
_MOST_CLUES = 14
_FARTHEST = 9  # so that a clue is one digit


def deal(day: kit.Day) -> kit.Deal:
    grades = {twists.TWINS.key: _TWIN_GRADES, twists.LONG_GRASS.key: _LONG_GRASS_GRADES}
    count, depth = grades.get(day.twist, _GRADES)[day.difficulty]
    chance, puzzle = kit.Random(day.seed), None
    while puzzle is None:
        beasts = _hide(count, day.twist, chance)
        puzzle = _puzzle_for(beasts, day.twist, depth, chance)
    setup = {
        "beasts": [list(beast) for beast in beasts],
        "clues": [[*place, steps] for place, steps in puzzle.clues],
        "twist": day.twist,
    }
    one, two, _ = WRONG_ALLOWED
    goals = (
        f"Find {all_of(count)}, with at most {one} wrong guesses",
        f"At most {two} wrong guess",
        "No wrong guess",
    )
    return kit.Deal(setup, goals)


def _hide(count: int, twist: str, chance: kit.Random) -> list[Place]:
    beasts: list[Place] = []
    free = EVERY_SQUARE
    while len(beasts) < count:
        beast = chance.choice(list(places(free)))
        if twist != twists.TWINS.key:
            beasts.append(beast)
        elif beast[0] != MIDDLE[0]:
            beasts += [beast, twin_of(beast)]
        for each in beasts:
            free &= ~(kept_clear_by(each, twist) | within(each, 1))
        if not free:
            beasts, free = [], EVERY_SQUARE
    return beasts


def _puzzle_for(beasts: list[Place], twist: str, depth: int, chance: kit.Random) -> Puzzle | None:
    """Choose clues for these beasts, or return None if they do not make a good puzzle.

    It starts with many clues and drops each one that is not needed. What is left must need steps of
    just this depth, and must need the twist if that is a rule about where beasts hide.
    """
    empty = list(places(EVERY_SQUARE & ~sum(map(bit, beasts))))
    clues = [clue_at(place, beasts, twist) for place in chance.sample(empty, _FIRST_CLUES)]
    clues = [clue for clue in clues if clue[1] <= _FARTHEST]
    if not solve(Puzzle(clues, len(beasts), twist), depth):
        return None
    for clue in clues.copy():
        fewer = [each for each in clues if each != clue]
        if solve(Puzzle(fewer, len(beasts), twist), depth):
            clues = fewer
    clues.sort(key=lambda clue: clue[0][::-1])
    puzzle = Puzzle(clues, len(beasts), twist)
    is_too_easy = depth > 1 and solve(puzzle, depth - 1)
    is_a_rule = twist in (twists.LINES.key, twists.SHY.key, twists.TWINS.key)
    twist_is_idle = is_a_rule and solve(Puzzle(clues, len(beasts), ""))
    return None if is_too_easy or twist_is_idle or len(clues) > _MOST_CLUES else puzzle
