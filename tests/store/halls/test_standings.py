from contextlib import suppress
from random import Random

import pytest

from door.base.errors import Refused
from door.kit import Result
from door.store.db import schema
from door.store.db.transaction import HALLS_CHANGED
from door.store.halls import rebuilding
from door.store.players import merging, news
from door.store.plays import plays
from tests.store.board import DARTS, SKITTLES


@pytest.mark.parametrize("seed", range(3))
def test_a_rebuild_equals_the_standings_kept_a_result_at_a_time(board, seed):
    chance = Random(seed)
    board.clock.set("2027-01-29T12:00Z")
    board.set("games.darts.games_by_level", **{"50": 6})
    everyone, begun = [board.player(f"Player {number}") for number in range(6)], []
    for step in range(1, 81):
        game = chance.choice([DARTS, SKITTLES])
        daily = game is DARTS and chance.random() < 0.3
        with suppress(Refused):
            begun.append(board.begin(chance.choice(everyone), game, chance.choice([0, 50]), daily))
        for play in chance.choices(begun[-2:], k=2):
            figures = {name: chance.randint(-1, 6) for name in ("score", "time", "run")}
            figures.pop(chance.choice([*figures, None]), None)
            board.write(plays.record, play, Result(figures), final=chance.random() < 0.6)
        if step % 15 == 0:
            board.pass_days()
        if step in (30, 70):
            board.write(merging.merge, everyone.pop(), everyone[0])
        if step == 50:
            board.write(plays.strike, chance.choice(begun))
        if step % 20 == 0:
            kept = board.rows(schema.standings)
            for each in (DARTS, SKITTLES):
                rebuilding.rebuild_game(board.store, each)
            assert kept and board.rows(schema.standings) == kept


def test_only_a_result_that_shows_in_a_hall_is_announced(board, zed):
    for number in range(3):
        board.play(board.player(f"Player {number}"), score=9)
    board.store.announcements.clear()
    board.play(zed, score=1)
    assert not board.store.announcements
    board.play(zed, score=10)
    assert board.store.announcements == {HALLS_CHANGED}


def test_whoever_lost_their_place_is_told_once(board, zed, amy):
    bob = board.player("Bob")
    board.play(amy, time=20)
    board.play(bob, time=30)
    board.play(zed, time=10)
    board.play(zed, time=5)
    [notice] = board.read(news.notices_for, amy)
    assert (notice.name, notice.text) == ("Zed", "took your #1 place in Darts: Fastest.")
    assert board.read(news.notices_for, bob) == board.read(news.notices_for, zed) == []


def test_a_leader_who_slips_has_taken_nobodys_place(board, zed, amy):
    board.play(zed, score=10)
    board.play(amy, score=5)
    board.play(zed, score=-1)
    assert board.read(news.notices_for, amy) == []
