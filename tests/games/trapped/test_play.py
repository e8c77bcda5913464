import pytest

from door import kit
from door.kit.testing import Rehearsal, standing
from games.trapped import GAME, content
from games.trapped.controls import MOVE_KEYS
from tests.games.trapped.test_packs import PACK

LEVELS = content.built_in_levels()
KEYS = {move: f"<{'space' if key == ' ' else key}>" for key, move in MOVE_KEYS.items()}


def keys(moves):
    return "".join(KEYS[move] for move in moves)


def by_password(password, **start):
    return Rehearsal(GAME, **start).press(f"<down><down><enter>{password}<enter>")


def at_level(number, **start):
    return by_password(LEVELS[number - 1].password.lower(), **start)


def solve(game, number):
    return game.press(keys(LEVELS[number - 1].solution))


def test_all_the_levels_in_turn_through_the_keys():
    game = Rehearsal(GAME).press("<space>")
    for number, level in enumerate(LEVELS, 1):
        assert f"Level {number}: {level.name}" in game.text
        assert f"Out in {level.par} moves, right on par." in solve(game, number).text
        game.press("<enter>")
    assert game.text.count("♦") == 24 + 1
    assert len(game.asked(kit.Begin)) == len(game.results) == 24
    pars = sum(level.par for level in LEVELS)
    assert standing(GAME.halls[0], game.results) == kit.Standing(24, pars)


def test_a_play_begins_at_the_first_move_and_a_restart_ends_it():
    game = at_level(2).press("<up>wv<left><right>vm<esc>")
    assert not game.asked(kit.Begin)
    game.press("<left><left>u<left>")
    assert len(game.asked(kit.Begin)) == 1
    game.press("r<left>")
    assert len(game.asked(kit.Begin)) == 2
    assert [result.outcome for result in game.results] == ["tried level 2"]
    assert standing(GAME.halls[0], game.results) is None


def test_undone_and_refused_moves_do_not_count():
    game = solve(at_level(1).press("<left><right>uu<space><down>ad"), 1)
    assert game.results[-1].figures["moves"] == LEVELS[0].par


def test_the_hall_and_the_progress_keep_the_fewest_moves():
    game, par = at_level(1), LEVELS[0].par
    for detour in ("<left><right>", "", "<left><right>"):
        solve(game.press("r" + detour), 1)
    assert "2 over par" in game.text and f"Best {par}" in game.text
    assert [result.won for result in game.results] == [True, False, False]
    assert standing(GAME.halls[0], game.results) == kit.Standing(1, par)


def test_spikes_stop_the_player_until_they_undo():
    game = at_level(5).press("<right><right><left>")
    assert "Spikes!" in game.text and "Moves 2 " in game.text
    assert "Spikes!" not in game.press("u").text


def test_undo_takes_back_a_restart():
    game = at_level(2).press("<left><down><right>")
    before = game.text
    assert "Moves 0 " in game.press("r").text
    assert game.press("u").text == before


def test_look_scrolls_and_turns_and_the_view_comes_back():
    game = at_level(6)
    home = game.page.rows[1:-1]
    game.press("v<right><right><up>")
    assert game.page.rows[1:-1] != home and "Moves 0 " in game.text
    assert "Moves 1 " in game.press("<left>").text
    assert game.play.attempt.position.facing == -1
    assert game.press("<right>v").page.rows[1:-1] == home
    assert "Moves 0 " in game.text


@pytest.mark.parametrize("number", [6, 11, 21, 24])
def test_the_view_follows_the_player(number):
    game = at_level(number)
    for move in LEVELS[number - 1].solution:
        attempt = game.press(KEYS[move]).play.attempt
        x, y = attempt.position.locate(attempt.position.player)
        for view in (attempt.wide, attempt.narrow):
            assert x in view.across[1:-1] and y in view.down[1:-1]


def test_a_blast_flashes_and_clears():
    game = at_level(8).press(keys(LEVELS[7].solution.split("*")[0] + "*"))
    assert "\\▓▓/" in game.text
    assert "\\▓▓/" not in game.wait(1000).text


def test_a_refused_move_says_why():
    assert "Too high to climb." in at_level(3).press("<right>" * 3 + "<up>").text


def test_a_password_opens_a_level_but_solves_none():
    game = at_level(9)
    assert "Level 9" in game.text and not game.results
    assert "Solved 0 of 24" in Rehearsal(GAME, progress=game.progress).text
    assert not GAME.may_see(game.progress, game.page.spoiler)


def test_a_wrong_password_starts_level_1_and_erases_nothing():
    solved = solve(at_level(2), 2).progress
    game = by_password("zzzzz", progress=solved)
    assert "Level 1:" in game.text and "No level has that password" in game.text
    assert (game.progress["fewest"], game.progress["opened"]) == (
        solved["fewest"],
        solved["opened"],
    )


def test_a_locked_level_cannot_be_chosen():
    game = Rehearsal(GAME).press("<down><enter><down><down><down><enter>")
    assert "Level 4 is locked" in game.text and LEVELS[3].name not in game.text


def test_only_private_screens_hold_a_password():
    password = LEVELS[2].password
    game = Rehearsal(GAME).press(f"<down><down><enter>{password}")
    assert password in game.text and game.page.private
    assert password not in game.press("<enter>").text and not game.page.private
    assert password in game.press("<esc>").text and "Level 3" in game.text and game.page.private


def test_the_level_menu_restarts_and_leaves():
    game = at_level(2).press("<left>m<down><enter>")
    assert "Moves 0 " in game.text
    assert "Main menu" in game.press("m<up><enter>").page.title
    assert game.press("<up><up><enter>").asked(kit.ShowHall) == [kit.ShowHall("solved")]
    assert game.press("q").ended


def test_only_those_who_solved_a_level_may_watch_it():
    game = solve(at_level(2), 2)
    assert GAME.may_see(game.progress, game.page.spoiler)
    assert not GAME.may_see({}, game.page.spoiler)
    assert not GAME.may_see(game.progress, game.press("<enter>").page.spoiler)


def test_a_hang_up_keeps_the_place():
    game = at_level(4).press(keys(LEVELS[3].solution[:9]))
    board = game.text
    game.leave()
    game = Rehearsal(GAME, progress=game.progress)
    assert "Continue level 4" in game.text
    assert game.press("<enter>").text == board
    assert game.press(keys(LEVELS[3].solution[9:])).results[0].figures["moves"] == LEVELS[3].par


def test_merging_keeps_the_best_of_both():
    slow = solve(at_level(1).press("<left><right>"), 1).progress
    other = solve(solve(at_level(1), 1).press("<enter>"), 2).progress
    merged = GAME.merge_progress(slow, other)
    assert merged["fewest"] == {level.key: level.par for level in LEVELS[:2]}
    assert set(merged["opened"]) == {LEVELS[1].key, LEVELS[2].key}
    assert GAME.merge_progress({}, other)["current"] == LEVELS[2].key


def test_a_sysops_pack_is_played_and_its_removal_is_survived():
    game = Rehearsal(GAME, shelf={"attic": content.shelved(PACK)})
    game.press("<down><enter><pgdn><enter>")
    assert "Level 1 of attic: Doorstep" in game.text
    assert "right on par" in game.press(keys("v>v^^")).text
    assert "Play level 1: Over the Hill" in Rehearsal(GAME, progress=game.progress).text


def test_an_unfinished_level_waits_while_another_is_played():
    game = at_level(4).press(keys(LEVELS[3].solution[:9]))
    board = game.text
    game = by_password("zzzzz", progress=game.press("q").progress).press("<up>q")
    assert at_level(4, progress=game.progress).text == board


def open_levels(progress, **start):
    listed = Rehearsal(GAME, progress=progress, **start).press("<down><enter>").text
    return [number for number, level in enumerate(LEVELS, 1) if level.name in listed]


def test_three_unsolved_levels_are_open_at_a_time():
    assert open_levels({}) == [1, 2, 3]
    game = solve(Rehearsal(GAME).press("<down><enter><down><down><enter>"), 3)
    assert open_levels(game.progress) == [1, 2, 3, 4]
    solve(game.press("<enter>"), 4)
    assert open_levels(game.progress) == [1, 2, 3, 4, 5]


def test_going_on_passes_over_solved_levels_and_comes_round_to_those_left_behind():
    fewest = {level.key: level.par for level in LEVELS[2:-1]}
    game = solve(at_level(2, progress={"fewest": fewest}), 2).press("<enter>")
    assert "Level 24" in game.text
    assert "Level 1:" in solve(game, 24).press("<enter>").text
    assert "last door" in solve(game, 1).text


def test_progress_and_standings_of_the_first_release_still_count():
    first, second = LEVELS[0].key, LEVELS[1].key
    saved = {"version": 1, "fewest": {first: 30}, "opened": [second], "current": second}
    game = Rehearsal(GAME, progress=saved | {"moves": {second: "<v"}})
    assert "Continue level 2" in game.text and "Solved 1 of 24 in 30 moves" in game.text
    assert GAME.halls[0].standing({first: 30, second: 21}) == kit.Standing(2, 51)


@pytest.mark.parametrize(
    "pad",
    ["4 6 8 2 5 9 3 7 1", "<left> <right> <up> <down> <centre> <pgup> <pgdn> <home> <end>"],
)
@pytest.mark.parametrize("number", [7, 19])
def test_the_number_pad_plays_with_num_lock_on_or_off(pad, number):
    pad_key = dict(zip("<>^v*wsad", pad.split(), strict=True))
    game = at_level(number).press("".join(map(pad_key.get, LEVELS[number - 1].solution)))
    assert "right on par" in game.text


def test_the_number_pad_works_the_menus_and_undoes():
    assert "Moves 1 " in Rehearsal(GAME).press("2525460").text
    assert "Level 2" in Rehearsal(GAME).press("2525").text


def test_facing_shows_without_colour_at_both_widths():
    game = at_level(2)
    assert "∙>" in game.text and "∙>" in game.narrow_text
    game.press("a")
    assert "<∙" in game.text and "<∙" in game.narrow_text


def uncovered(page):
    """The text that a viewer who may not see the spoiler is left with."""
    rows = page.rows
    for x, y, width, height in page.spoiler_areas:
        rows = kit.overlay(rows, x, y, [kit.blank(width)] * height)
    return " ".join(" ".join(map(kit.plain, rows)).split())


def test_only_the_map_and_what_tells_of_it_are_spoilers():
    game = at_level(2).press("h")
    for page in (game.page, game.narrow_page):
        assert "Moves 0" in uncovered(page) and "Hint:" not in uncovered(page)
    solve(game, 2)
    for page in (game.page, game.narrow_page):
        assert "Out in 21 moves" in uncovered(page) and not set("┴░▀") & set(uncovered(page))


@pytest.mark.parametrize("narrow", [False, True])
def test_menus_and_the_list_take_clicks(narrow):
    game = Rehearsal(GAME)

    def click(words):
        rows = [kit.plain(row) for row in (game.narrow_page if narrow else game.page).rows]
        y = next(y for y, row in enumerate(rows) if words in row)
        return game.click(rows[y].index(words), y, narrow=narrow)

    click("Choose a level")
    assert "Level 3: On Loan" in click("On Loan").text
    game.press("m")
    assert click("Main menu").page.title == "Main menu"


def test_no_words_are_cut_when_narrow():
    for number, level in enumerate(LEVELS, 1):
        assert level.hint in " ".join(at_level(number).narrow_text.split())
