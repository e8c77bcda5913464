"""What travels, and what the halls of all boards make of it."""

import re

import pytest

from door import kit
from door.base.clock import HOUR
from door.base.errors import Refused
from door.catalog import installed_games
from door.descent.game import DESCENT
from door.interbbs import joining
from door.interbbs.core import items
from door.interbbs.store import halls
from door.store import all_boards
from door.store.db import schema
from door.store.descent import rooms
from door.store.players import deleting, guests, merging, news, players, roster, stats
from door.store.plays import plays, secrecy
from door.store.rivals import challenges, rivalries
from door.store.talk import hearing, saying, voices
from door.upkeep.dealer import deal_rooms
from tests.interbbs.dice import BEST, BONES, DICE
from tests.interbbs.members import rolling


def deals(board):
    deal_rooms(board.store)
    return board.read(rooms.of_day, board.today)


def test_members_deal_the_same_rooms_and_others_do_not(league, acme, attic):
    assert deals(acme) == deals(attic) != deals(league.board("LONE"))


def test_rooms_that_are_in_use_stay_until_tomorrow(league, acme):
    late = league.board("LATE")
    late.take_room(late.player("Amy"), 2)
    before = deals(late)
    late.join(acme)
    assert deals(late) == before != deals(acme)
    for board in (late, acme):
        board.pass_days()
    assert deals(late) == deals(acme)


def test_results_pass_through_a_relay_to_one_podium_and_one_race(league, acme, attic, cellar, zed):
    bob = cellar.traveller("Bob")
    acme.take_room(zed, 3)
    acme.take_room(zed, 1, BONES)
    cellar.take_room(bob, 2)
    league.settle()
    for board in league.boards:
        assert [name for name, _ in board.wider(key="(room)")] == ["Zed (ACME)", "Bob (CELLAR)"]
        assert board.race() == [("Zed (ACME)", "40 ft"), ("Bob (CELLAR)", "20 ft")]
        assert board.wider(DESCENT, "lanterns") == [("Zed (ACME)", "4"), ("Bob (CELLAR)", "2")]
        assert board.new_faults() == []
    assert attic.status_of("ACME").taken == 2


def test_a_made_up_room_counts_for_half_in_the_race_alone(league, acme, attic, zed):
    deal_rooms(acme.store)
    league.pass_days()
    acme.take_room(zed, 3, day=acme.today - 1)
    league.settle()
    assert attic.race() == [("Zed (ACME)", "15 ft")]
    assert attic.wider(key="(room)", period=1) == attic.wider(DESCENT, "lanterns", 1) == []


def test_a_board_of_one_can_beat_a_crowd(league, acme, attic, amy):
    for name in ("Ann", "Bob", "Cat", "Dan"):
        acme.take_room(acme.traveller(name), 3)
    attic.take_room(amy, 3)
    league.settle()
    assert acme.every_hall()[1] == [("ATTIC", 3, 1), ("ACME", 3, 4)]


def test_a_part_of_the_boards_table_is_ranked_as_the_whole_is(league, acme, attic, cellar, amy):
    for name in ("Ann", "Bob"):
        acme.take_room(acme.traveller(name), 2)
    attic.take_room(amy, 2)
    cellar.take_room(cellar.traveller("Cat"), 3)
    league.settle()
    month = attic.read(halls.months)[0].key
    whole = attic.read(halls.board_table, month)
    assert [(each.rank, each.tag) for each in whole] == [(1, "CELLAR"), (2, "ATTIC"), (3, "ACME")]
    for skipped in range(4):
        part = attic.read(halls.board_table, month, most=1, skipped=skipped)
        assert part == whole[skipped : skipped + 1]


def test_a_player_who_only_made_up_a_room_is_counted_until_they_go(league, acme, attic, zed):
    bob = acme.traveller("Bob")
    deal_rooms(acme.store)
    league.pass_days()
    acme.take_room(zed, 2)
    league.settle()
    acme.take_room(bob, 3, day=acme.today - 1)
    league.settle()
    assert attic.every_hall()[1] == [("ACME", 2, 2)]
    acme.write(deleting.delete, bob)
    league.settle()
    assert attic.every_hall()[1] == [("ACME", 2, 1)]


def test_the_paper_ranks_the_boards_as_they_stood_yesterday(league, acme, attic, zed, amy):
    acme.take_room(zed, 2)
    attic.take_room(amy, 1)
    league.settle()
    league.pass_days()
    attic.take_room(amy, 3)
    league.settle()
    assert attic.every_hall()[1] == [("ATTIC", 4, 1), ("ACME", 2, 1)]
    standing = attic.read(halls.news_of, attic.today - 1)[-1]
    assert re.fullmatch(r"ACME heads .*, with 2; we are number 2, with 1\.", standing)


def test_only_bests_travel_and_the_boards_own_halls_do_not_change(league, acme, attic, zed, amy):
    attic.roll(amy, 7)
    before = attic.rows(schema.standings), attic.read(stats.by_day, 1)
    for score in (5, 9, 4):
        acme.roll(zed, score)
        league.settle()
    assert attic.wider() == attic.wider(period=1) == [("Zed (ACME)", "9"), ("Amy (ATTIC)", "7")]
    assert sum(isinstance(item, items.Best) for item in acme.said()) == 2
    assert [hall.key for hall in attic.read(halls.halls_of, DICE)] == ["(room)", "best"]
    assert (attic.rows(schema.standings), attic.read(stats.by_day, 1)) == before
    assert [player.name for player in attic.read(roster.everyone)] == ["Amy"]
    assert attic.hall(BEST, game=DICE) == [("Amy", 7)]


def test_house_rules_keep_a_best_at_home_but_give_way_in_a_room(league, acme, attic, zed):
    acme.set("games.dice", bonus=50)
    acme.roll(zed, 1)
    acme.take_room(zed, 1)
    league.settle()
    assert attic.wider() == []
    assert attic.race() == [("Zed (ACME)", "10 ft")]


def test_a_room_that_was_hung_up_on_travels_as_it_stood(league, acme, attic, zed):
    acme.take_room(zed, rolling(2, finished=False))
    league.settle()
    assert attic.race() == [("Zed (ACME)", "20 ft")]


def test_nothing_leaves_until_a_player_is_told_and_never_a_guests(league, acme, attic):
    zed = acme.player("Zed")
    guest = acme.write(guests.admit_direct).id
    acme.write(players.set_preferences, guest, travels=True)
    for player in (zed, guest):
        acme.roll(player, 5)
    acme.write(saying.on_the_wall, zed, "Hello")
    league.settle()
    assert {type(item) for item in acme.said()} == {items.Member}


def test_a_play_takes_no_address_level_or_progress_with_it(league, acme, attic, zed):
    acme.write(players.save_progress, zed, "dice", {"private": "diary"})
    acme.roll(zed, 5)
    league.settle()
    said = b"".join(map(items.encode, acme.said()))
    assert attic.wider() and b"diary" not in said and b"192.0.2.1" not in said


def test_staying_out_takes_a_player_from_every_board_until_they_return(league, acme, attic, zed):
    acme.take_room(zed, 3)
    league.settle()
    for travels, race in ((False, []), (True, [("Zed (ACME)", "30 ft")])):
        acme.write(players.set_preferences, zed, travels=travels)
        league.settle()
        assert acme.race() == attic.race() == race
        assert len(attic.read(roster.everyone, afar_too=True)) == len(race)


def test_strikes_renames_and_deletions_take_effect_everywhere(league, acme, attic, cellar, zed):
    acme.roll(zed, 5)
    league.settle()
    struck = [acme.roll(zed, 9), acme.take_room(zed, 3)]
    acme.take_room(zed, 1, BONES)
    league.settle()
    for play in struck:
        acme.write(plays.strike, play)
    acme.write(roster.rename, zed, "Zoe")
    league.settle()
    for board in league.boards:
        assert (board.wider(), board.race()) == ([("Zoe (ACME)", "5")], [("Zoe (ACME)", "10 ft")])
        assert board.every_hall()[1] == [("ACME", 1, 1)]
    acme.write(roster.delete, zed)
    league.settle()
    for board in league.boards:
        assert not any(board.every_hall()[0].values()) and board.every_hall()[1] == []
        assert board.rows(schema.players) == []


def test_two_players_who_become_one_are_one_everywhere(league, acme, attic, zed):
    other = acme.traveller("Zedd")
    acme.take_room(zed, 3)
    acme.take_room(other, 2, BONES)
    league.settle()
    acme.write(merging.merge, other, zed)
    league.settle()
    assert attic.race() == [("Zed (ACME)", "50 ft")]


def test_a_challenge_crosses_with_its_ghost_and_both_keep_the_score(league, acme, cellar, zed):
    bob = cellar.traveller("Bob")
    left = acme.leave_challenge(zed, acme.roll(zed, 5), line="Beat that")
    league.settle()
    (challenge,) = cellar.open_challenges(bob)
    assert (challenge.challenger.name, challenge.line) == ("Zed (ACME)", "Beat that")
    assert challenge.run == acme.read(challenges.get, left, zed).run
    cellar.take_challenge(bob, challenge, 6)
    league.settle()
    assert cellar.read(rivalries.of_player, bob, 9)[0][1] == rivalries.Score(wins=1)
    ((rival, score),) = acme.read(rivalries.of_player, zed, 9)
    assert (rival.name, score) == ("Bob (CELLAR)", rivalries.Score(losses=1))
    (notice,) = acme.read(news.notices_for, zed)
    assert notice.text.startswith("beat your Dice challenge: rolled 6.")
    assert acme.read(stats.by_day, 1)[0].plays == 1


def test_a_challenge_for_one_player_is_offered_to_them_alone(league, acme, attic, zed, amy):
    bob = attic.traveller("Bob")
    league.settle()
    play = acme.roll(zed, 5)
    acme.leave_challenge(zed, play, to=acme.afar("Amy (ATTIC)"))
    league.settle()
    assert len(attic.open_challenges(amy)) == 1 and attic.open_challenges(bob) == []
    assert attic.read(news.notices_for, amy)[0].name == "Zed (ACME)"
    acme.write(plays.strike, play)
    league.settle()
    assert attic.open_challenges(amy) == []


def test_a_challenge_under_house_rules_cannot_be_left_for_another_board(league, acme, zed, amy):
    league.settle()
    acme.set("games.dice", bonus=50)
    with pytest.raises(Refused, match="changed that game's rules"):
        acme.leave_challenge(zed, acme.roll(zed, 5), to=acme.afar("Amy (ATTIC)"))


def wall(board):
    return [(line.name, line.text) for line in board.read(hearing.wall, 0, 9)]


def test_each_sysop_rules_their_own_wall(league, acme, attic, cellar, zed):
    cellar.set("interbbs", wall=False)
    for text in ("One", "Two"):
        acme.write(saying.on_the_wall, zed, text)
    league.settle()
    assert wall(attic) == [("Zed (ACME)", "Two"), ("Zed (ACME)", "One")] and wall(cellar) == []
    attic.write(saying.remove, attic.read(hearing.wall, 0, 1)[0].id)
    league.settle()
    assert wall(attic) == [("Zed (ACME)", "One")] and len(wall(acme)) == 2
    writer = attic.read(roster.find, "Zed (ACME)", afar_too=True).id
    attic.write(voices.set_silenced, writer, True)
    assert wall(attic) == []
    attic.write(voices.set_silenced, writer, False)
    acme.write(saying.remove, acme.read(hearing.wall, 0, 2)[1].id)
    league.settle()
    assert wall(attic) == []


def test_a_deal_stays_hidden_until_its_day_has_ended_on_every_member(league, acme, attic, amy):
    acme.set("board", timezone="America/Los_Angeles")
    attic.set("challenges", days_open=1)
    room = attic.take_room(amy, 3)
    play = attic.roll(amy, 5)
    attic.leave_challenge(amy, play)
    league.settle()
    for hours, is_hidden in ((13, True), (7, True), (1, False)):  # from noon in London
        league.advance(hours * HOUR)
        for each in (room, play):
            assert bool(attic.read(secrecy.hidden_deal, each, None)) == is_hidden


def test_a_board_that_has_heard_nobody_yet_assumes_the_furthest_west(attic):
    attic.sync()
    attic.clock.advance(24 * HOUR)
    assert attic.read(all_boards.earliest_day) == attic.today - 1


def test_leaving_clears_both_sides_and_deals_the_boards_own_rooms(league, acme, attic, zed, amy):
    acme.take_room(zed, 3)
    attic.take_room(amy, 2)
    league.settle()
    assert joining.leave(attic.store) == []
    acme.sync()
    assert acme.race() == [("Zed (ACME)", "30 ft")] and acme.status_of("ATTIC").state == "left"
    assert [player.name for player in attic.read(roster.everyone, afar_too=True)] == ["Amy"]
    assert deals(attic) == deals(acme)
    league.pass_days()
    assert deals(attic) != deals(acme)


def test_leaving_says_how_far_it_has_come(league, acme, attic, zed, amy):
    acme.take_room(zed, 3)
    attic.take_room(amy, 2)
    league.settle()
    shares = []
    joining.leave(attic.store, shares.append)
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0.5, 1)


def test_blocking_is_local_and_can_be_undone(league, acme, attic, cellar, zed):
    acme.take_room(zed, 3)
    league.settle()
    joining.block(cellar.store, "acme")
    acme.take_room(zed, 3, BONES)
    league.settle()
    assert cellar.race() == [] and attic.race() == [("Zed (ACME)", "60 ft")]
    joining.unblock(cellar.store, "ACME")
    league.settle()
    assert cellar.every_hall() == attic.every_hall()


def test_only_the_founder_puts_a_board_out(league, acme, attic, cellar):
    cellar.take_room(cellar.traveller("Bob"), 3)
    league.settle()
    with pytest.raises(Refused, match="only the founder"):
        attic.write(joining.put_out, "CELLAR")
    attic.say(items.PutOut(cellar.key))
    league.settle()
    assert acme.race()
    acme.write(joining.put_out, "CELLAR")
    league.settle()
    assert acme.race() == attic.race() == []
    assert any("put this board out" in fault for fault in cellar.new_faults())


def test_every_shipped_room_and_best_is_taken_as_it_was_scored(league, hands):
    league.games = games = installed_games()
    acme, attic = league.add("ACME"), league.add("ATTIC")
    zed = acme.traveller("Zed")
    for game in games.values():
        acme.take_room(zed, lambda play, bot=game.room.bot: bot(play, kit.Random(1), 3), game)
    trap = games["boobytrap"]
    acme.run(zed, trap, lambda play: trap.challenge.bot(play, kit.Random(1), 3))
    league.settle()
    status = attic.status_of("ACME")
    assert not (status.refused or status.waiting) and status.taken >= len(games)
    depth = acme.hall(DESCENT.halls[0], game=DESCENT)[0][1]
    assert attic.race() == [("Zed (ACME)", f"{depth} ft")]
    assert attic.every_hall() == acme.every_hall()
