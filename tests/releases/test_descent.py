"""Players keep their lanterns, awards and streaks."""

from contextlib import closing
from pathlib import Path

import pytest

from door.catalog import installed_games
from door.settings import LiveSettings
from door.store.db.sessions import Store
from door.store.descent import awards, climbs, rooms
from door.store.jobs.working import finish_jobs
from tests.releases.test_board_0_1_0 import LOBBY, PASSWORDS

ZED = 1


@pytest.mark.parametrize(
    ("release", "feet", "streak", "best", "badges"),
    [("0.1.0", 0, 2, 2, 0), ("0.2.0", 10, 1, 2, 1), ("0.2.0+30e7062", 10, 1, 2, 1)],
)
def test_zed_keeps_it_all_and_the_rivals_set_out_beside_him(
    open_board, release, feet, streak, best, badges
):
    board = open_board(Path(__file__).with_name(release))
    assert board.read("players", "show", "Zed")["id"] == ZED
    games = installed_games()
    with closing(Store(LiveSettings(board.config, games), games)) as store:
        assert store.read(climbs.climb_of, ZED).streak.days == streak
        finish_jobs(store)
        climb, held = store.read(climbs.climb_of, ZED), store.read(awards.held, ZED)
    assert (climb.feet, climb.streak.days, climb.streak.best) == (feet, streak, best)
    assert {depth for _, depth in climb.rivals} == {feet}
    assert len(held) == badges


def test_the_rooms_that_0_2_0_dealt_ahead_are_dealt_again_and_todays_are_kept(open_board):
    board = open_board(Path(__file__).with_name("0.2.0+30e7062"))
    board.read("players", "show", "Zed")
    games = installed_games()
    with closing(Store(LiveSettings(board.config, games), games)) as store:
        wanted = store.read(lambda tx: [key.day - tx.today for key in rooms.wanted(tx)])
    assert sorted(wanted) == sorted([1, 2, 3] * len(games))


async def test_a_room_that_0_2_0_dealt_is_briefed_by_its_own_rules(open_board):
    board = open_board(Path(__file__).with_name("0.2.0+30e7062"))
    await board.serve()
    zed = await board.dial().log_in("Zed", PASSWORDS["Zed"])
    await zed.sees("was cut off")
    await zed.sees("► Paper", after="l")
    await zed.sees("Welcome back", after="<enter>")
    await zed.sees(LOBBY, after="<enter>")
    await zed.sees(r"Your turn\s*\n")  # with no count of make-up games after it

    await zed.sees("Your best four", after="d")
    await zed.sees(r"─ Waves ─[\s\S]*four waves", after="3")
    await zed.sees("Your best four", after="q")
    await zed.sees("This week's race", after="s")
    await zed.sees("Beat the Snail")  # not "it", as the rivals have yet to set out
