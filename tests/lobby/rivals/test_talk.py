import pytest

from door import kit
from door.store.db import schema
from door.store.players import roster
from door.store.talk import saying, voices
from tests.calls.conftest import SEED
from tests.calls.displays.windows import at_the_page_of, dial, in_the_lobby, window_for
from tests.calls.scenes import call_of, stored_match
from tests.games.boobytrap.bot import tripping_keys
from tests.lobby.rivals.test_challenges import FIRST_GUESS, SCREENS

CODES = "|04 @CLS@ [Q] <b> {0} %s"


@SCREENS
async def test_a_line_on_the_wall_shows_in_the_lobby_until_its_writer_is_muted(rig, display):
    await rig.serve()
    zed = await in_the_lobby(rig, display)
    await zed.sees("The wall is bare", after="l")
    await zed.sees("every caller will", after="w")
    zed.send(f"{CODES}\r".encode())
    await zed.sees(r"Zed: \|04 @CLS@ \[Q\] <b>[\s\S]*Last callers")
    amy = await in_the_lobby(rig, display, "Amy")
    await amy.sees(r"Zed: \|04 @CLS@")
    await amy.sees(r"Amy now +Zed now", after="l")
    await amy.sees(r"now Zed: \|04", after="a")
    await amy.sees(r"now +Amy[\s\S]*now +Zed", after="qc")
    await amy.sees(r"Zed +Muted", after="qm<enter>")
    await amy.sees("The wall is bare", after="q")


async def test_all_the_lines_are_read_a_screenful_at_a_time(rig):
    await rig.serve(talk="lines_per_minute = 60\nwall_lines_per_day = 60")
    zed = await in_the_lobby(rig, "wide")
    for number in range(1, 35):
        rig.write(saying.on_the_wall, 1, f"Line {number}.")
    await zed.sees(r"Line 34\.[\s\S]*Line 19\.[\s\S]*\[E\] Earlier", after="la")
    await zed.sees(r"Line 18\.[\s\S]*Line 3\.[\s\S]*\[L\] Later", after="<enter>")
    await zed.sees(r"Line 2\.[\s\S]*Line 1\.", after="e")
    assert "Earlier" not in zed.text
    await zed.sees(r"Line 18\.", after="l")
    await zed.sees("Last callers", after="e<enter>")


async def test_in_plain_text(rig):
    await rig.serve()
    zed = await in_the_lobby(rig, "plain")
    await zed.hears("Zed wrote: Ca va.* Wall: $", "wall", "write", "Ça va")
    amy = await in_the_lobby(rig, "plain", "Amy")
    assert "On the wall, Zed wrote: Ca va" in amy.heard
    amy.type("boo")
    await zed.hears("has gone to Amy", "pages", "page", "Hello")
    await amy.hears("Page from Zed: Hello Lobby: boo$")


@SCREENS
async def test_a_page_neither_covers_a_game_nor_takes_its_keys(rig, display):
    await rig.serve()
    amy = await at_the_page_of(rig, display, "hurkle", "Amy")
    await amy.sees("You have 4", after="p")
    before = amy.text.splitlines()[1:]
    zed = await in_the_lobby(rig, display)
    await zed.sees("Playing Hurkle", after="w")
    await zed.sees("top of Amy's", after="p")
    await zed.sees("has gone to Amy", after="Tea is ready<enter>")
    await amy.sees("Page from Zed: Tea is ready")
    assert amy.text.splitlines()[1:] == before
    await amy.sees("3 guesses", after=FIRST_GUESS)
    await amy.sees("Games left", after="qy")
    await amy.sees("Zed: Tea is ready[\\s\\S]*\\[O\\]", after="lp")
    await amy.sees("not taking pages", after="o")
    await zed.sees("not taking pages", after="p")


async def test_doors_with_no_server_page_each_other_and_share_the_wall(rig, real_time):
    owl, cat = (rig.door("--game", "hurkle", lines={36: n, 26: len(n)}) for n in ("Owl", "Kitty"))
    for caller in (owl, cat):
        await caller.sees("Games left")
    await owl.sees("Owl: Hoot", after="lwHoot<enter>")
    await cat.sees("Owl: Hoot", after="l")
    await cat.sees("has gone to Owl", after="ppMiaow<enter>")
    await owl.sees("Page from Kitty: Miaow")
    await owl.sees("Leave a challenge", after="qc")


@SCREENS
async def test_talk_at_a_table_reaches_the_others_and_never_the_game(rig, display):
    await rig.serve()
    zed = await at_the_page_of(rig, display, "towers")
    await zed.sees("empty seat|Waiting", after="p32")
    amy = await at_the_page_of(rig, "plain", "towers", "Amy")
    await amy.hears("type /say", "tables", "1", "")
    await zed.sees("Your roll")
    assert kit.Button("Talk", "tab") in zed.receiver.output.picture.page.buttons
    before = stored_match(rig)
    await zed.sees("Table talk[\\s\\S]*Say: a quick one", after="<tab>a quick one")
    assert not any(
        "quick" in kit.plain(row) for row in call_of(rig, "Zed").console.output.shown.rows
    )
    zed.type("<enter>")
    await amy.hears("Zed: a quick one")
    await amy.hears("Amy: good luck", "/say good luck")
    await zed.sees("Zed: a quick one[\\s\\S]*Amy: good luck", after="<tab>")
    await zed.sees("Your roll", after="<esc>")
    assert stored_match(rig) == before
    assert b"quick" not in b"".join(row.lines for row in rig.rows(schema.journal_batches))


async def test_a_line_goes_with_a_taken_record(rig):
    await rig.serve()
    amy = await at_the_page_of(rig, "wide", "boobytrap", "Amy")
    await amy.sees("Score 300", after="p" + tripping_keys(SEED, flags=3))
    await amy.sees("Games left", after="q")
    amy.type("q")
    zed = await at_the_page_of(rig, "wide", "boobytrap")
    await zed.sees("taken a record from Amy", after="p" + tripping_keys(SEED, flags=4) + "q")
    await zed.sees("Challenge someone", after="yMine now<enter>")
    amy = await at_the_page_of(rig, "wide", "boobytrap", "Amy")
    await amy.sees(r'Zed took your #1 place[\s\S]*"Mine\s+now"', after="n")


@SCREENS
async def test_the_sysop_removes_a_line_and_silences_from_the_menu(rig, display):
    await rig.serve(sysop="level = 90")
    zed = await in_the_lobby(rig, display)
    await zed.sees("Zed: Rude", after="lwFine<enter>wRude<enter>")
    amy = dial(rig, window_for(display), "Amy", level=90)
    await amy.sees("Welcome")
    await amy.sees(r"\[!\] Sysop", after="<enter>")
    await amy.sees("Rude[\\s\\S]*Fine", after="!t")
    await amy.sees("Remove it", after="<enter>")
    await amy.sees(r"Zed \(BBS\) \(silenced\)\s+Fine", after="r<enter>s")
    assert "Rude" not in amy.text
    await zed.sees("The sysop has silenced you", after="w")


async def test_the_sysops_commands(rig, sysop):
    await rig.serve()
    zed = await in_the_lobby(rig, "wide")
    await zed.sees("Zed: Two", after="lwOne<enter>wTwo<enter>")
    assert "Line 1 is removed" in sysop.does("talk", "remove", "1")
    assert "Zed (BBS) is silenced" in sysop.does("talk", "silence", "Zed")
    listing = sysop.does("talk")
    assert "Two" in listing and "One" not in listing and "Silenced: Zed (BBS)" in listing
    assert [line["text"] for line in sysop.reads("talk", "--player", "Zed")] == ["Two"]
    assert "there is no line 1" in sysop.is_refused("talk", "remove", "1")
    assert "may speak again" in sysop.does("talk", "unsilence", "Zed")


@SCREENS
async def test_with_both_switched_off_the_last_callers_remain(rig, display):
    await rig.serve(talk="enabled = false", challenges="enabled = false")
    zed = await in_the_lobby(rig, display)
    assert "[L] Last callers" in zed.text and "Challenges" not in zed.text
    await zed.sees(r"taken the wall down[\s\S]*Zed now", after="l")
    assert "Write" not in zed.text and "Pages" not in zed.text


@pytest.mark.parametrize("how", ["removed", "silenced", "banned"])
async def test_a_line_that_the_sysop_takes_away_leaves_the_tables_box(rig, how):
    await rig.serve()
    zed = await at_the_page_of(rig, "wide", "towers")
    await zed.sees("empty seat|Waiting", after="p32")
    amy = await at_the_page_of(rig, "plain", "towers", "Amy")
    await amy.hears("type /say", "tables", "1", "")
    await zed.sees("Your roll")
    await zed.sees("Zed: be nice", after="<tab>be nice<enter>")
    await amy.hears("Amy: rude", "/say rude")
    await zed.sees("Table talk[\\s\\S]*Amy: rude", after="<tab>")
    rude = rig.rows(schema.remarks)[-1]
    if how == "removed":
        rig.write(saying.remove, rude.id)
    else:
        change = voices.set_silenced if how == "silenced" else roster.set_banned
        rig.write(change, rude.player_id, True)
    await zed.sees("Table talk.*\\n.*Zed: be nice.*\\n.*Say:")
