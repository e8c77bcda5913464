import pytest

from door import kit
from door.kit.testing import Rehearsal
from games.trapped import GAME, rules
from games.trapped.room import criteria, finishing
from games.trapped.room.generator import generate
from games.trapped.room.joining import objects_in
from games.trapped.solver import shortest_solution
from tests.games.trapped.room.test_play import MAP, SOLUTION
from tests.games.trapped.test_play import LEVELS, keys


def shortest(rows):
    return shortest_solution(rules.from_map(rows), 200_000)


def faults(rows, solution):
    """Each rule that a chamber breaks, found with the plain solver and not the generator's."""
    start = rules.from_map(rows)
    broken = {
        "the solution does not reach the door": not rules.course(start, solution)[-1].escaped,
        "the solution is not a shortest one": len(solution) != len(shortest(rows) or ""),
        "an object is spare": any(map(shortest, criteria.each_object_removed(rows))),
        "walking greedily at the door solves it": criteria.greedy_walk_escapes(start),
    }
    return [fault for fault, found in broken.items() if found]


@pytest.mark.parametrize(
    ("twist", "difficulty", "kinds", "counts"),
    [
        ("", 1, "BPoO", {2}),
        ("", 5, "BPo", {4}),
        ("one_thing", 2, "BO", {1}),
        ("blocks", 1, "B", {2, 3}),
        ("bombs", 1, "oO", {2, 3}),
        ("shoving", 1, "P", {2, 3}),
        ("large", 5, "BPo", {4, 5}),
    ],
)
def test_a_dealt_level_suits_its_day_and_gives_three_lanterns(twist, difficulty, kinds, counts):
    puzzle = generate(kit.Day(seed=2, twist=twist, difficulty=difficulty))
    assert objects_in(puzzle.rows) in counts and set("".join(puzzle.rows)) & rules.LOOSE <= {*kinds}
    for chamber in puzzle.halves or [puzzle]:
        assert faults(chamber.rows, chamber.solution) == []
    setup = {"map": puzzle.rows, "solution": puzzle.solution, "twist": twist}
    game = Rehearsal(GAME, mode="room", setup=setup).press(keys(puzzle.solution))
    assert GAME.room.lanterns(setup, game.results[0]) == 3


def test_a_search_of_both_chambers_at_once_finds_no_shorter_way():
    puzzle = generate(kit.Day(seed=3, difficulty=5))
    assert len(shortest_solution(rules.from_map(puzzle.rows), 1_000_000)) == len(puzzle.solution)


def test_a_day_always_gives_the_same_level():
    monday = kit.Day(seed=7, difficulty=1)
    assert GAME.room.dealt(monday) == GAME.room.dealt(monday)


def test_brick_facing_leaves_metal_wherever_a_blast_can_reach():
    assert finishing.faced_with_brick(["===.====o#=="]) == ["##=.=##=o#=#"]


def faults_of(rows):
    return faults(rows, shortest(rows))


def test_the_checker_names_each_broken_rule():
    rows, solution = MAP, SOLUTION
    assert "the solution does not reach the door" in faults(rows, solution[:-1] + "<")
    assert faults(rows, "ad" + solution) == ["the solution is not a shortest one"]
    assert faults_of(criteria.with_tile(rows, [(2, 2)], "H")) == ["an object is spare"]
    assert "an object is spare" in faults_of(["......", ".>B.B.", "#####D"])
    assert faults_of(["....D", "....#", ">.B.#"]) == ["walking greedily at the door solves it"]


def test_a_level_that_needs_a_step_back_is_not_greedy():
    assert not criteria.greedy_walk_escapes(LEVELS[1].start)
