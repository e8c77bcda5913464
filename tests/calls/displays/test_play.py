"""Each game to its end in each of its displays, and what the door adds during play."""

import pytest

from door import kit
from door.base.clock import SECOND
from door.replays.recording import unpack
from door.store.db import schema
from door.store.plays import replays
from games.boobytrap.plain import name as square_name
from games.heartbreaker.run import COUNTDOWN, LINGER
from games.hurkle.rules import hide
from games.trapped.wording import directions
from tests.calls.conftest import SEED
from tests.calls.displays.windows import Window, at_the_page_of, dial
from tests.calls.scenes import FIRST_LEVEL, call_of, outcomes, stored_match, trapped_keys, written
from tests.games.boobytrap import bot as boobytrap
from tests.games.hurkle import bot as hurkle
from tests.games.towers.test_displays import wanted_key

SCREENS = ["wide", "narrow"]
WINS = {
    "boobytrap": (
        "won",
        boobytrap.winning_keys(SEED),
        [f"flag {square_name(square)}" for square in boobytrap.traps_for(SEED)],
    ),
    "hurkle": ("found the beast", hurkle.winning_keys(SEED), ["{} {}".format(*hide(SEED))]),
    "trapped": (
        "solved level 1",
        "<enter>" + trapped_keys(FIRST_LEVEL.solution),
        ["1", *directions(FIRST_LEVEL.start, FIRST_LEVEL.solution).split(", ")],
    ),
}


def as_lines(*lines):
    return "".join(f"{line}<enter>" for line in lines)


@pytest.mark.parametrize("display", [*SCREENS, "plain"])
@pytest.mark.parametrize("game", WINS)
async def test_a_game_is_won_and_its_replay_is_wide(rig, game, display):
    outcome, keys, lines = WINS[game]
    await rig.serve()
    zed = await at_the_page_of(rig, display, game)
    zed.type(as_lines("p", *lines) if display == "plain" else "p" + keys)
    await rig.until(lambda: outcomes(rig) == [outcome])
    assert zed.receiver.display == display
    player = call_of(rig, "Zed").player.id
    zed.receiver.hung_up()
    await rig.until(lambda: call_of(rig, "Zed") is None)
    await written(rig)
    replay = rig.read(replays.load, rig.rows(schema.plays)[0].id, player)
    assert max(len(kit.plain(row).rstrip()) for row in [*unpack(replay.chunks)][-1].rows) > 50


@pytest.mark.parametrize("display", SCREENS)
async def test_heartbreaker_is_played_to_an_ending(rig, display):
    await rig.serve()
    zed = await at_the_page_of(rig, display, "heartbreaker")
    await zed.sees("LEVEL 1 STARTS", after="p<enter> n1n<enter>")
    await rig.pass_time(COUNTDOWN)
    await zed.sees("Time 99", after="kj")
    await rig.pass_time(99 * SECOND + LINGER)
    await zed.sees("Old Maids|Wedding", after="x")
    assert len(outcomes(rig)) == 1 and zed.receiver.display == display


@pytest.mark.parametrize("display", [*SCREENS, "plain"])
async def test_towers_is_won_against_the_computer(rig, display):
    await rig.serve()
    zed = await at_the_page_of(rig, display, "towers")
    call, by_ear = call_of(rig, "Zed"), display == "plain"
    zed.type(as_lines("p", "2", "1") if by_ear else "p21")
    await rig.until(lambda: call.table)
    while not call.table.status.over:
        version, match = call.table.version, stored_match(rig)
        key = match.card.answers[0] if match.timed else wanted_key(match).replace("enter", "")
        zed.type(as_lines(key) if by_ear or match.timed or not key else key)
        await rig.until(lambda seen=version: call.table.version > seen)
    await (zed.hears if by_ear else zed.sees)("Zed wins!")
    assert outcomes(rig)[-1] == "won"


async def test_each_command_typed_ahead_gets_its_own_reply(rig):
    await rig.serve()
    zed = await at_the_page_of(rig, "plain", "boobytrap")
    await zed.hears("Flagged A1. 24 flags left.* Flagged B1.* Row 1", "p", "f a1", "f b1", "row 1")
    assert zed.heard.count("25 traps lie") == 1


async def test_turning_the_phone_changes_over_in_mid_game_and_clicks_follow(rig):
    await rig.serve()
    zed = await at_the_page_of(rig, "narrow", "boobytrap")
    await zed.sees("Flags left 24", after="pm")
    zed.resize((80, 24))
    await zed.sees("Best time.*\n.* 24 ")
    zed.resize((40, 24))
    await zed.sees("Flags left 24")
    zed.receiver.received(b"\x1b[<2;2;3M")  # the right button, on the first square
    await zed.sees("Flags left 23")
    zed.click("[Q]")
    await zed.sees(r"Quit\?")


async def test_a_question_mark_shows_the_keys_and_the_next_key_only_closes_them(rig):
    await rig.serve()
    zed = await at_the_page_of(rig, "narrow", "boobytrap")
    await zed.sees("Set or lift a flag", after="p?")
    assert "Set or lift" not in "".join(map(kit.plain, zed.receiver.output.shown.rows))
    await zed.sees("Flags left 24", after="mm")


class Runner:
    def __init__(self):
        self.events, self.cursor = [], None

    def handle(self, event):
        self.events.append(event)
        return [kit.Wake(event.at + 10)] if getattr(event, "name", "") == "g" else []

    def draw(self):
        return kit.Page([kit.ink(f"{len(self.events)} events")], "[Q] Quit", cursor=self.cursor)


async def in_a_game_that_pauses(rig, play):
    keys = [("G", "Go")]
    game = kit.Game(name="run", title="Run", start=lambda _: play, pauses=True, key_help=keys)
    rig.games = {"run": game}
    await rig.serve()
    zed = await at_the_page_of(rig, "wide", "run")
    await zed.sees(r"\[\?\] Keys", after="p")
    return zed


async def test_the_keys_pause_a_game_that_can_pause_and_are_not_shown_while_typing(rig):
    play = Runner()
    zed = await in_a_game_that_pauses(rig, play)
    await zed.sees("The game is paused", after="g?")
    await rig.pass_time(5 * SECOND)
    await zed.sees("3 events", after="x")
    assert play.events[-1] == kit.Resumed(play.events[1].at + 5 * SECOND, play.events[1].at)
    play.cursor = (0, 0)
    await zed.sees("4 events", after="?")


async def test_the_keys_promise_no_pause_to_a_player_who_has_none_left(rig):
    play = Runner()
    play.draw = lambda: kit.Page([kit.ink(f"{len(play.events)} events")], plays_on=True)
    zed = await in_a_game_that_pauses(rig, play)
    await zed.sees("The game goes on meanwhile", after="g?")
    await rig.pass_time(5 * SECOND)
    await zed.sees("3 events")
    await zed.sees("4 events", after="xy")
    assert [*map(type, play.events)] == [kit.Opened, kit.Key, kit.Tick, kit.Key]


async def test_a_browser_is_told_the_buttons_and_when_text_is_typed(rig):
    await rig.serve()
    page, offers = Window((40, 24)), []
    page.takes_controls, page.offer = True, offers.append
    await dial(rig, page).sees("Handle")
    assert (offers[-1].display, offers[-1].typing, offers[-1].masked) == ("narrow", True, False)
    await page.sees("Password", after="Zed<enter>y")
    assert offers[-1].masked
    await page.sees("Lobby", after=as_lines("swordfish", "swordfish"))
    assert not offers[-1].typing
    assert {"Booby Trap", "Scores", "Quit"} <= {button.label for button in offers[-1].buttons}
