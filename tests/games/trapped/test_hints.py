import pytest

from door import kit
from door.kit.testing import Rehearsal, standing
from games.trapped import GAME, hints, packs, rules, solver
from games.trapped.attempt import Attempt
from games.trapped.rules import Move
from tests.games.trapped.test_play import LEVELS, at_level, keys, solve

# A sysop's level with far too many positions to search, and a solution that dawdles.
[WAREHOUSE] = packs.read_pack(
    f"level: Warehouse\npassword: CRATE\nsolution: <>{'>^>' * 24}>>\nmap:\n"
    + f"{'.' * 76}\n" * 3
    + f".>{'.B.' * 24}.D\n{'#' * 76}"
)


def wander(level, seed, moves):
    attempt, chance = Attempt(level), kit.Random(seed)
    for move in level.solution[: chance.randrange(level.par)]:
        attempt.make(Move(move))
    for _ in range(moves):
        attempt.make(chance.choice(list(Move)))
        if attempt.position.escaped:
            attempt.undo()
    return attempt


@pytest.mark.parametrize("level", [*LEVELS, WAREHOUSE], ids=lambda level: level.name)
@pytest.mark.parametrize("seed", range(2))
def test_hints_lead_from_any_position_to_the_door(level, seed):
    attempt = wander(level, seed, moves=40)
    for _ in range(200):
        hint = hints.find(level, attempt.positions)
        for _ in range(hint.undo):
            attempt.undo()
        for move in hint.moves[:6]:
            assert attempt.make(Move(move))
        if attempt.position.escaped:
            return
    pytest.fail("the hints go round in circles")


def test_the_work_is_bounded_however_large_the_level(monkeypatch):
    attempt, searched = wander(WAREHOUSE, 1, moves=1500), []
    monkeypatch.setattr(solver, "choices", lambda at: searched.append(at) or rules.choices(at))
    assert hints.find(WAREHOUSE, attempt.positions) != hints.Hint()
    assert 0 < len(searched) <= hints.SEARCH_LIMIT


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.name)
def test_the_quick_search_sees_the_same_moves_as_the_rules(level):
    for position in wander(level, 3, moves=300).positions:
        if not position.dead:
            found = {step for step in rules.choices(position) if step[1] != position}
            every = {(move, rules.after(position, move)) for move in Move}
            assert found == {step for step in every if step[1] != position}


def test_a_hint_stays_up_while_it_is_followed():
    game = at_level(2).press("h")
    advice = "Hint: walk left 1, lift the block, walk right 2."
    assert advice in game.text and advice in game.press(keys("<v>")).text
    assert "Hint:" not in game.press("<right>").text


def test_a_dead_end_is_named_and_a_second_hint_undoes_it():
    game = at_level(8).press(keys("<<*<<") + "h")
    assert "No way out from here. Ask again to undo 3 moves." in game.text
    assert "Moves 2 " in game.press("h").text and "lift the dark bomb" in game.text


def test_a_hint_marks_the_solve_through_a_restart_and_a_killed_door():
    progress = at_level(2).press("h").progress
    game = solve(at_level(2, progress=progress).press("<left>r"), 2)
    assert game.results[-1].outcome == "solved level 2 with a hint"
    assert game.halls() == {"solved": "1 in 21, 1 hinted"}
    assert "21   21?" in game.press("q<down><enter>").text
    assert GAME.may_see(game.progress, LEVELS[1].key)


def test_solving_again_unaided_lifts_the_mark_and_ranks_higher():
    game = solve(at_level(1).press("h"), 1)
    hinted = standing(GAME.halls[0], game.results)
    solve(game.press("r<left><right>"), 1)
    assert game.halls() == {"solved": "1 in 24 moves"}
    assert standing(GAME.halls[0], game.results).tie < hinted.tie
    solve(game.press("rh"), 1)
    assert game.halls() == {"solved": "1 in 24 moves"}


def test_merging_keeps_the_marks():
    hinted, asked = solve(at_level(1).press("h"), 1).progress, at_level(2).press("h").progress
    merged = GAME.merge_progress(hinted, asked)
    assert "Solved 1 of 24" in Rehearsal(GAME, progress=merged).text
    assert "Hinted" in at_level(2, progress=merged).text


def test_badges_count_only_unaided_solves():
    def earned(first_keys):
        fewest = {level.key: level.par for level in LEVELS[1:]}
        [result] = solve(at_level(1, progress={"fewest": fewest}).press(first_keys), 1).results
        return {badge.key for badge in GAME.badges if badge.earned(result)}

    assert earned("") == {"doorman", "light_footed", "escapologist"}
    assert earned("h") == {"doorman", "light_footed"}
