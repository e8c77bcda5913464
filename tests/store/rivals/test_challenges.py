import pytest
from msgspec.structs import replace

from door import kit
from door.base.endings import Cause
from door.base.errors import Refused
from door.store import retention
from door.store.db import schema
from door.store.halls import halls
from door.store.jobs.working import finish_jobs
from door.store.players import merging, news, roster
from door.store.plays import plays, replays, secrecy
from door.store.rivals import challenges, leaving, rivalries
from door.store.talk import voices
from tests.store.board import BEST
from tests.store.rivals.conftest import DUEL, run_of


def told(board, player):
    return [f"{item.name} {item.text}".strip() for item in board.read(news.notices_for, player)]


def may_replay(board, play, viewer):
    return board.read(secrecy.hidden_deal, play, viewer) is None


def test_both_hear_who_won_and_the_pair_has_a_running_score(board, zed, amy):
    first = board.leave(zed, amy, line="Try this")
    assert told(board, amy) == ['Zed challenges you at Darts. "Try this"']
    board.take(amy, first, 60)
    assert told(board, zed) == ["Amy beat your Darts challenge: scored 60. You trail 0-1."]
    assert told(board, amy) == ["Zed challenged you at Darts. You won. You lead 1-0."]
    board.take(zed, board.leave(amy, zed), 10)
    board.take(zed, board.leave(amy), 50)
    assert (board.scores(zed), board.scores(amy)) == ({"Amy": (0, 2, 1)}, {"Zed": (2, 0, 1)})


def test_taking_is_free_and_enters_no_hall(board, zed, amy):
    challenge, before = board.leave(zed), board.left(amy)
    board.take(amy, challenge, 999)
    assert board.left(amy) == before
    assert {row.player_id for row in board.rows(schema.standings)} == {zed}


def test_each_has_one_try_at_what_was_left_for_them(board, zed, amy, bob):
    for_amy, for_all = board.leave(zed, amy), board.leave(zed)
    assert [board.open_to(each) for each in (zed, amy, bob)] == [[], [for_amy, for_all], [for_all]]
    for player, challenge in [(bob, for_amy), (zed, for_all)]:
        with pytest.raises(Refused, match="not left for you"):
            board.start(player, challenge)
    board.write(plays.end, board.start(amy, for_all), Cause.STOP)
    with pytest.raises(Refused, match="had your try"):
        board.start(amy, for_all)
    assert board.scores(amy) == {"Zed": (0, 1, 0)} and board.open_to(bob) == [for_all]


def test_three_a_day_may_be_left(board, zed):
    for _ in range(3):
        board.leave(zed)
    with pytest.raises(Refused, match="all of today's"):
        board.leave(zed)
    board.pass_days()
    board.leave(zed)


def test_only_a_fresh_unseen_deal_of_ones_own_can_be_left(board, zed, amy):
    stale = board.finished(zed)
    board.pass_days()
    daily, theirs, left, seen, pasted = (
        board.finished(zed, daily=True),
        board.finished(amy),
        *(board.finished(zed) for _ in range(3)),
    )
    taken = board.take(zed, board.leave(amy), 1)
    board.leave(zed, play=left)
    board.write(secrecy.reveal, seen, amy)
    board.write(lambda tx: tx.update(schema.plays, {"id": pasted}, too_fast=True))
    for play in (stale, daily, theirs, left, taken, pasted):
        with pytest.raises(Refused, match="can no longer be left"):
            board.leave(zed, play=play)
    with pytest.raises(Refused, match="knows the deal"):
        board.leave(zed, play=seen)


def test_a_try_too_fast_for_a_hand_loses(board, zed, amy):
    play = board.start(amy, board.leave(zed))
    board.write(lambda tx: tx.update(schema.plays, {"id": play}, too_fast=True))
    board.write(plays.record, play, kit.Result({"score": 999}))
    assert board.scores(amy) == {"Zed": (0, 1, 0)}


def test_replays_stay_shut_while_anyone_may_still_take_it(board, zed, amy, bob):
    original = board.finished(zed)
    challenge = board.leave(zed, play=original)
    amys = board.take(amy, challenge, 1)
    assert [may_replay(board, original, each) for each in (zed, amy, bob, None)] == [1, 0, 0, 0]
    assert [may_replay(board, amys, each) for each in (zed, amy, bob, None)] == [1, 1, 0, 0]
    board.pass_days(6)
    bobs = board.start(bob, challenge)
    board.pass_days()
    assert not may_replay(board, original, bob) and not may_replay(board, amys, None)
    board.write(plays.record, bobs, kit.Result())
    assert may_replay(board, original, bob) and may_replay(board, amys, None)


def test_one_players_challenge_opens_to_strangers_once_it_is_taken(board, zed, amy, bob):
    play = board.finished(zed)
    challenge = board.leave(zed, amy, play=play)
    assert [may_replay(board, play, viewer) for viewer in (amy, bob, None)] == [False, False, False]
    board.take(amy, challenge, 1)
    assert may_replay(board, play, None)


def test_it_closes_with_time_a_strike_new_rules_or_the_switch(board, zed, amy):
    old = board.leave(zed)
    board.pass_days(7)
    struck = board.leave(zed, play=(play := board.finished(zed)))
    board.write(plays.strike, play)
    for challenge in (old, struck):
        with pytest.raises(Refused, match="has closed"):
            board.start(amy, challenge)
    fresh = board.leave(zed)
    assert board.open_to(amy) == [fresh]
    assert board.read(challenges.open_to, amy, [replace(DUEL, rules_version=2)]) == []
    board.set("challenges", enabled=False)
    assert board.read(leaving.waiting_for, amy, [DUEL]) is None
    with pytest.raises(Refused, match="switched challenges off"):
        board.start(amy, fresh)


def test_the_score_outlasts_the_challenge(board, zed, amy):
    board.take(amy, board.leave(zed), 60)
    for days, kept in [(36, 1), (3, 0)]:
        board.pass_days(days)
        retention.enforce(board.store)
        assert len(board.rows(schema.challenges)) == len(board.rows(schema.takes)) == kept
    assert board.scores(amy) == {"Zed": (1, 0, 0)}


def test_a_muted_players_challenges_do_not_reach_one(board, zed, amy):
    board.write(voices.set_muted, amy, zed, True)
    board.leave(zed, amy, line="Psst")
    assert board.open_to(amy) == told(board, amy) == []


def test_a_house_rival_comes_once_a_day_to_one_whom_nobody_has_challenged(board, zed, amy):
    rivals = []
    for _ in range(3):
        offer = board.read(leaving.house_offer, amy, [DUEL])
        for _ in range(2):
            board.write(leaving.leave_for_house, amy, offer, run_of(5))
        [challenge] = board.open_to(amy)
        assert board.open_to(zed) == []
        board.take(amy, challenge, 6)
        assert board.read(leaving.waiting_for, amy, [DUEL]) == 0
        rivals.append(offer.rival.name)
        board.pass_days()
    assert rivals == ["Snail", "Snail", "Toad"]
    assert board.scores(amy) == {"Snail (computer)": (2, 0, 0), "Toad (computer)": (1, 0, 0)}
    board.leave(zed)
    assert board.read(leaving.house_offer, amy, [DUEL]) is None
    board.set("challenges", house_rivals=False)
    assert board.read(leaving.house_offer, zed, [DUEL]) is None


def test_the_house_leaves_one_a_day_whichever_games_page_asks(board, amy):
    other = replace(DUEL, name="skittles")
    assert board.read(leaving.house_offer, amy, [other])
    board.write(
        leaving.leave_for_house, amy, board.read(leaving.house_offer, amy, [DUEL]), run_of(5)
    )
    assert board.read(leaving.house_offer, amy, [other]) is None
    assert board.read(leaving.waiting_for, amy, [other]) == 0


def test_a_merge_adds_up_scores_and_gives_no_second_try(board, zed, amy, bob):
    for_all, only_bob = board.leave(zed), board.leave(zed)
    board.take(amy, for_all, 60)
    board.take(bob, for_all, 10)
    board.take(bob, only_bob, 70)
    board.take(amy, board.leave(bob), 1)
    board.leave(bob, amy)
    bobs, for_bob = board.leave(bob), board.leave(zed, bob)
    board.write(merging.merge, bob, amy)
    assert (board.scores(amy), board.scores(zed)) == ({"Zed": (2, 1, 0)}, {"Amy": (1, 2, 0)})
    assert board.open_to(amy) == [for_bob]
    assert board.read(challenges.get, bobs, zed).challenger.name == "Amy"


def test_a_merge_adds_up_many_rivals_in_several_writes(board, zed, amy):
    others = [board.player(f"Rival {number}") for number in range(60)]
    for other in others:
        for player in (zed, amy):
            board.write(rivalries.enter, player, board.read(rivalries.rival, other), 1)
    board.write(merging.merge, zed, amy)
    assert board.rows(schema.jobs)
    finish_jobs(board.store)
    scores = [(row.player_id, row.wins, row.losses) for row in board.rows(schema.rivalries)]
    assert sorted(scores) == [(amy, 2, 0)] * 60 + [(other, 0, 2) for other in others]


def test_a_rename_shows_everywhere_and_a_deletion_leaves_nothing(board, zed, amy, bob):
    challenge = board.leave(zed, line="Mine")
    board.take(amy, challenge, 60)
    under_way = board.start(bob, challenge)
    board.write(roster.rename, zed, "Zorro")
    assert [*board.scores(amy)] == ["Zorro"] and told(board, amy)[0].startswith("Zorro")
    board.write(roster.delete, zed)
    assert board.write(plays.record, under_way, kit.Result({"score": 99}))
    for table in (schema.challenges, schema.takes, schema.rivalries, schema.remarks):
        assert board.rows(table) == []
    assert told(board, amy) == []


@pytest.mark.parametrize("keeps_the_first", [True, False])
def test_two_takers_made_one_keep_the_first_try_and_both_stay_shut(
    board, zed, amy, bob, keeps_the_first
):
    challenge = board.leave(zed)
    tries = [board.take(amy, challenge, 1), board.take(bob, challenge, 99)]
    board.write(merging.merge, *((bob, amy) if keeps_the_first else (amy, bob)))
    assert [take.play_id for take in board.rows(schema.takes)] == tries[:1]
    assert not any(may_replay(board, play, None) for play in tries)
    board.pass_days(7)
    assert all(may_replay(board, play, None) for play in tries)


def test_a_hall_links_to_a_replay_only_while_it_would_open(board, zed):
    def is_linked():
        [entry] = board.read(halls.top, DUEL, BEST, halls.ALL_TIME)
        return entry.recorded

    board.write(replays.add_chunk, play := board.finished(zed), b"screens")
    assert is_linked()
    board.leave(zed, play=play)
    assert not is_linked()
    with pytest.raises(Refused, match="is a challenge"):
        board.read(replays.load, play, None)
    board.pass_days(7)
    assert is_linked()


def test_a_takers_solution_is_secret_only_if_others_can_take_it(board, zed, amy):
    def is_secret(challenge):
        return board.read(secrecy.takers, secrecy.ChallengeDeal(challenge)).besides(amy)

    assert (is_secret(board.leave(zed)), is_secret(board.leave(zed, amy))) == (True, False)
