import pytest

from door.kit.testing import Rehearsal, as_stored
from games.trapped import GAME, rules
from games.trapped.room import criteria, finishing, generator
from games.trapped.solver import shortest_solution
from tests.games.trapped.test_play import LEVELS, keys

RESERVE = generator.RESERVE


@pytest.mark.parametrize("seed", [2, 7, 2**63 - 1])
def test_a_dealt_level_keeps_the_rules_and_gives_three_lanterns(seed):
    setup = as_stored(GAME.room.deal(seed, None).setup)
    assert criteria.faults(setup["map"], setup["solution"]) == []
    assert setup["solution"] != RESERVE.solution
    game = Rehearsal(GAME, mode="room", setup=setup).press(keys(setup["solution"]))
    assert GAME.room.lanterns(setup, game.results[0]) == 3


def test_a_seed_always_gives_the_same_level():
    assert generator.generate(7) == generator.generate(7)


def test_dealing_succeeds_even_if_nothing_is_found(monkeypatch):
    monkeypatch.setattr(generator, "_STANDARDS", ((1, 0),))
    puzzle = generator.generate(1)
    assert puzzle.solution == RESERVE.solution
    assert criteria.faults(puzzle.rows, puzzle.solution) == []


def test_brick_facing_leaves_metal_wherever_a_blast_can_reach():
    assert finishing.faced_with_brick(["===.====o#=="]) == ["##=.=##=o#=#"]


def faults_of(rows):
    return criteria.faults(rows, shortest_solution(rules.from_map(rows), 100_000))


def test_the_checker_names_each_broken_rule():
    rows, solution = RESERVE.rows, RESERVE.solution
    assert "the solution does not reach the door" in criteria.faults(rows, solution[:-1] + "<")
    assert criteria.faults(rows, "ad" + solution) == ["the solution is not a shortest one"]
    assert faults_of([row + "==" for row in rows]) == ["it is larger than the screen"]
    assert faults_of(criteria.with_tile(rows, [(2, 2)], "H")) == ["an object is spare"]
    assert "an object is spare" in faults_of(["......", ".>B.B.", "#####D"])
    assert faults_of(["....D", "....#", ">.B.#"]) == [
        "par is not from 25 to 70",
        "fewer than two kinds of object are needed",
        "walking greedily at the door solves it",
    ]


def test_a_level_that_needs_a_step_back_is_not_greedy():
    assert not criteria.greedy_walk_escapes(LEVELS[1].start)
