"""A name that was given up is gone from every screen, page, cast and bulletin."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from door import kit
from door.base.former_names import FormerNames
from door.replays.spectating import renamed
from door.terminal.painter import full_width
from tests.calls.scenes import written
from tests.lobby.test_tables import passes
from tests.releases.conftest import open_board
from tests.terminal.emulators import Xterm
from tests.web.visitor import WEB, fetch

__all__ = ["open_board"]

RUDE = "Grubby Nastiness Jr"
CHANGES = {
    "rename": (["rename", "{}", "Polite"], "Polite"),
    "merge": (["merge", "{}", "Wren", "--yes"], "Wren"),
    "delete": (["delete", "{}", "--yes"], "A former player"),
}


def screens_of(cast):
    """Only changes are sent, so a name may be on the screen and not in the bytes."""
    screen, seen = Xterm(), set()
    for _, _, text in map(json.loads, cast.splitlines()[1:]):
        screen.receive(text.encode())
        seen.update(screen.display)
    return "\n".join(seen)


@pytest.mark.parametrize("change", CHANGES)
async def test_an_opponents_replay_shows_the_name_of_today(rig, sysop, change):
    await rig.serve(web=WEB)
    rude = await rig.dial().sign_up(RUDE)
    await rude.sees(r"empty seat", after="5p32")
    amy = await rig.dial().sign_up("Amy")
    await amy.sees(r"Jr to roll", after="t<enter><enter>")
    await passes(rude)
    await passes(amy)
    await amy.sees(r"Jr wins!", after="a!")
    await amy.sees(r"Games left", after="qqq5")
    await rig.dial().sign_up("Wren")
    await written(rig)
    port, (words, now) = rig.server.port("web"), CHANGES[change]
    assert f"{RUDE} wins!" in screens_of((await fetch(port, "/replays/2.cast")).text)
    sysop.does("players", *(word.format(RUDE) for word in words))
    before = len(amy.received)
    await amy.sees(rf"Replay: [\s\S]*{now} wins!", after="r<enter><end><left>")
    await amy.sees(rf"{now} wins!", after="qqt")
    assert not amy.was_shown("Grubby", since=before)
    assert "Grubby" not in screens_of((await fetch(port, "/replays/2.cast")).text)
    for play in (1, 2):
        for ending in ("", ".cast", "/narrow", "/plain"):
            text = (await fetch(port, f"/replays/{play}{ending}")).text
            assert "Grubby" not in text and "Nastiness" not in text


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("open_board", ["in place"], indirect=True)
async def test_what_the_first_release_stored_loses_the_name_too(open_board, change, tmp_path):
    board = open_board(Path(__file__).parents[1] / "releases" / "0.1.0")
    board.read("players")
    board.end_its_table()
    before = board.everything_shown()
    assert "Zed" in before["replay 10"] and "Romeo" in before["scores"]
    board.run("players", *(word.format("Zed") for word in CHANGES[change][0]))
    assert [place for place, text in board.everything_shown().items() if "Zed" in text] == []


@pytest.mark.parametrize(
    ("now", "before", "after"),
    [
        ({"Zed": "Al"}, " Zed wins!   x", " Al wins!    x"),
        ({"Zed": "Alberta"}, " Zed: no      x", " Alberta: no  x"),
        ({"Zed": "Alberta"}, "│Zed 3  │", "│Albe 3 │"),
        ({"Zed": "Al", "Zed Two": "Zed Two"}, "Zed Two, Zed, Zedd", "Zed Two, Al, Zedd"),
        ({"Zed": "Amy", "Amy": "Zed"}, "Zed 1, Amy 0", "Amy 1, Zed 0"),
        ({RUDE: "Al"}, "►☻ Grubby Na 3", "►☻ Al 3"),
        ({"Montague, Romeo": "Al"}, "ROMEO is wed", "Al is wed"),
    ],
)
def test_a_name_is_replaced_where_it_stood(now, before, after):
    row = renamed(full_width(kit.ink(before)), FormerNames(now))
    assert kit.plain(row).rstrip() == after


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(["Zed", " ", "  ", "│", ": ", "é"])), st.text("ab (", min_size=1))
def test_a_row_keeps_its_width_and_its_rules_whatever_the_new_name(parts, name):
    row = full_width(kit.ink("".join(parts)))
    after = renamed(row, FormerNames({"Zed": name}))
    rules = [[x for x, c in enumerate(kit.plain(each)) if c == "│"] for each in (row, after)]
    assert len(after) == len(row) and rules[0] == rules[1]
