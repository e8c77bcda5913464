"""The Descent as a caller meets it."""

from itertools import chain, pairwise

import pytest

from door.base.clock import DAY
from door.store.db import schema
from door.store.descent import rooms
from door.store.descent.rooms import RoomKey
from games.hurkle.rules import MIDDLE, walk
from tests.calls.displays.windows import dial, in_the_lobby, window_for
from tests.lobby.descent.conftest import CORRIDOR
from tests.serve.test_league import ACME, ATTIC, call, league

PAGE = "Your best four count"
AT_PAR = "<right><right><right>"


async def finds(rig, caller, beasts):
    stops = [MIDDLE, *map(tuple, beasts)]
    legs = ([*walk(here, there), "enter"] for here, there in pairwise(stops))
    for key in chain(*legs):
        caller.type(f"<{key}>")
        await rig.pass_time(200)


async def at_the_page(rig, display="wide", name="Zed"):
    caller = dial(rig, window_for(display), name, game="descent")
    await (caller.hears("The Descent: $") if display == "plain" else caller.sees(PAGE))
    return caller


async def gets_out(caller, room="4"):
    await caller.sees("Go in", after=room)
    await caller.sees("Moves 0", after="<enter>")
    await caller.sees("right on par", after=AT_PAR)


async def test_it_stands_first_in_the_lobby_and_the_games_keep_their_numbers(rig, deal, sysop):
    await rig.serve()
    deal()
    zed = await in_the_lobby(rig, "wide")
    await zed.sees(r"► \[0\] The Descent .*5 rooms open.*\n +\[1\] Booby Trap")
    await zed.sees(PAGE, after="<enter>")
    await gets_out(zed)
    await zed.sees("3 of 3 lanterns", after="<enter>")
    await zed.sees(r"4 rooms open[\s\S]*Trapped! .*No limit", after="<enter>q")
    assert "30 ft" in sysop.does("scores", "descent")


async def test_switched_off_it_is_neither_in_the_lobby_nor_a_door(rig):
    await rig.serve(descent="enabled = false")
    zed = await in_the_lobby(rig, "wide")
    assert "Descent" not in zed.text and "► [1] Booby Trap" in zed.text
    await dial(rig, window_for("wide"), "Amy", game="descent").sees("switched the Descent off")


@pytest.mark.parametrize("display", ["wide", "narrow"])
async def test_rooms_earn_depth_a_title_and_a_look_that_others_see(rig, deal, display):
    await rig.serve()
    beasts = deal()["beasts"]
    zed = await at_the_page(rig, display)
    await zed.sees("Find all three in", after="2")
    await zed.sees("Instructions 1/", after="i")
    await zed.sees("Found", after="q<enter>")
    await finds(rig, zed, beasts)
    await zed.sees("ALL THREE")
    await zed.sees(r"3 of 3 lanterns[\s\S]*30 ft #1[\s\S]*New badges: Round-up", after="q")
    await zed.sees(PAGE, after="<enter>")
    await gets_out(zed)
    await zed.sees(r"60 ft #1[\s\S]*New title: Snail Racer", after="<enter>")
    await zed.sees("You pass the Snail", after="<enter>")
    await zed.sees("♦ Snail Racer", after="<enter>")
    await zed.sees("3 of 3 lanterns", after="4")  # a taken room only tells how it went
    await zed.sees(r"Hurkle +\*\*\*[\s\S]*6 of 12 lanterns, 60 ft down", after="<enter>r")
    await zed.sees(r"☻ Zed[\s\S]*Best day +6 lanterns", after="<enter>ck")

    amy = await at_the_page(rig, "wide", "Amy")
    await amy.sees(r"Snail \(computer\)[\s\S]*╟☻╢ #1 Zed.* \(Snail Racer\) 60 ft", after="s")


async def test_a_missed_day_is_made_up_at_half_value_and_practice_counts_for_nothing(rig, deal):
    await rig.serve()
    deal()
    zed = await at_the_page(rig)
    await rig.pass_time(DAY)
    assert deal(days_ago=1) != deal(days_ago=1, make_up=True)
    zed = await at_the_page(rig)
    await zed.sees(r"Fri 15 Jan +Trapped!", after="m")
    await gets_out(zed, "<down><down><down><enter>")
    await zed.sees(r"15 ft deeper[\s\S]*Fri 15 Jan +1.5 of 12", after="<enter>")

    await zed.sees("with their solutions", after="<enter>qp")
    await gets_out(zed, "<down><down><down><enter>")
    await zed.sees(r"Depth +15 ft", after="<enter>q")
    assert [play.lanterns for play in rig.rows(schema.plays) if play.lanterns] == [3]


async def test_by_ear_the_day_ends_without_the_room_that_needs_a_screen(rig, deal):
    off = "enabled = false"
    await rig.serve(games_boobytrap=off, games_hurkle=off, games_towers=off)
    deal("trapped")
    zed = await at_the_page(rig, "plain")
    assert "1. Heartbreaker, Waves: needs a screen." in zed.heard
    await zed.hears("3 lanterns: C", "2")
    await zed.hears("Par 3|par 3|par is 3", "")
    await zed.hears("right on par", "right 3")
    await zed.hears("3 of 3 lanterns", "")
    await zed.hears("You pass the Snail", "")
    await zed.hears(r"Trapped! +\*\*\* +3 of 6 lanterns", "")
    await zed.hears("The Descent: $", "")
    for key, words in (("s", r"Wyrm \(computer\)"), ("c", "Zed, Snail Racer")):
        await zed.hears(words, key)
        await zed.hears("The Descent: $", "q")


async def test_a_league_shares_its_rooms_and_its_shaft(rig, deal):
    await league(rig, ACME, ATTIC)
    deal()
    for secret, user in [("anvil", "[ACME]Zed"), ("moths", "[ATTIC]Zed")]:
        caller = call(rig, secret, user, "xtrn=DESCENT")
        await caller.sees(PAGE)
        await gets_out(caller)
        await caller.sees("3 of 3 lanterns", after="<enter>")
    await caller.sees(r"#2 Zed \(ATTIC\) \(you\) 30 ft.*\n.*#1 Zed \(ACME\) 30 ft", "<enter>s")


async def test_a_door_with_no_server_has_its_rooms_dealt_and_keeps_a_bulletin(rig, real_time):
    rig.configure(board='bulletins = "out"')
    rig.write(lambda tx: rooms.keep(tx, RoomKey(tx.today, False, "trapped"), CORRIDOR))
    zed = rig.door("--game", "descent")
    await zed.sees(r"Ten questions +open")
    await gets_out(zed)
    await zed.sees("3 of 3 lanterns", after="<enter>")
    bulletin = rig.folder / "out" / "descent.asc"
    await rig.until(lambda: bulletin.exists() and b"30 ft" in bulletin.read_bytes())
