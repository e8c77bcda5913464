import os
import shutil

import pytest

from door.base.clock import MINUTE
from door.store.db import schema
from tests.calls.callers import Caller
from tests.calls.conftest import SEED
from tests.calls.doors import FIXED_DOOR, GAME_PAGE, drop, flag_three_traps, players, scores
from tests.games.boobytrap.bot import tripping_keys

ACME = '{ tag = "Acme", secret = "anvil" }'
ATTIC = '{ tag = "ATTIC", secret = "moths", addresses = ["127.0.0.0/8"] }'
CELLAR = '{ tag = "CELLAR", addresses = ["127.0.0.1"] }'
SHED = '{ tag = "SHED", addresses = ["127.0.0.1"] }'
FAR = '{ tag = "FAR", secret = "away", addresses = ["203.0.113.7"] }'
WELCOME, STRANGER = r"Welcome(?: back)?, (.*)!", "not in this league"


async def league(rig, *boards, **sections):
    await rig.serve(rlogin=f"enabled = true\nport = 0\nboards = [{', '.join(boards)}]", **sections)


def call(rig, secret, user, terminal="ansi/38400"):
    caller = rig.dial("rlogin")
    caller.send(f"\0{secret}\0{user}\0{terminal}\0".encode("cp437"))
    return caller


def relay(rig, remote, *arguments, lines=None):
    """A member board's door, with settings of its own."""
    dropfile = drop(rig, changes=lines)
    config = dropfile.with_name("sysop.toml")
    config.write_text(f"[remote]\n{remote}")
    command = [*FIXED_DOOR, "run", dropfile, "--config", config, *arguments]
    command += ["--remote", f"127.0.0.1:{rig.server.port('rlogin')}"]
    rig.callers.append(Caller.launch([*map(str, command)]))
    return rig.callers[-1]


async def test_a_board_is_known_by_its_secret_its_address_or_both(rig):
    await league(rig, ACME, ATTIC, CELLAR)
    for secret, user in [("anvil", "[acme]Amy"), ("moths", "Bob"), ("Cy", "[CELLAR]Cy")]:
        await call(rig, secret, user).sees(WELCOME)
    assert players(rig) == [("Amy", "ACME"), ("Bob", "ATTIC"), ("Cy", "CELLAR")]


@pytest.mark.parametrize(
    ("boards", "secret", "user", "told"),
    [
        ([], "anvil", "[ACME]Zed", STRANGER),
        ([ACME], "", "[ACME]Zed", STRANGER),
        ([ACME], "Anvil", "[ACME]Zed", STRANGER),
        ([ATTIC], "", "[ATTIC]Zed", STRANGER),
        ([FAR], "away", "[FAR]Zed", STRANGER),
        ([ACME, CELLAR], "wrong", "[ACME]Zed", STRANGER),
        ([CELLAR, SHED], "", "[SHED]Zed", "each needs a secret"),
    ],
)
async def test_anyone_else_is_refused(rig, boards, secret, user, told):
    await league(rig, *boards)
    caller = call(rig, secret, user)
    await caller.is_cut_off()
    assert told in caller.text
    assert not players(rig)


async def test_a_board_speaks_only_for_its_own_callers_whatever_their_names(rig):
    await league(rig, ACME, ATTIC)
    await rig.dial().sign_up("Dan")
    await call(rig, "moths", "[ATTIC]Dan").sees(WELCOME)
    names = ["Dan", "Daⁿ", "[ACME]Dan", "[ATTIC]Dan", "[BBS]Dan", "[]Dan", "[ACME][ATTIC]Dan"]
    for name in names:
        await call(rig, "anvil", name).sees("Welcome, ")
    boards = [board for _, board in players(rig)]
    assert sorted(boards) == ["", *["ACME"] * len(names), "ATTIC"]
    await call(rig, "anvil", "[acme]DAN").sees("Welcome back, ")


async def test_wrong_secrets_count_against_the_address_for_a_while(rig):
    await league(rig, ACME, CELLAR, limits="wrong_passwords_per_address = 2")
    for _ in range(2):
        await call(rig, "anvil", "[ACME]Zed").sees(WELCOME)
        await call(rig, "guess", "[ACME]Zed").sees(STRANGER)
    await call(rig, "anvil", "[ACME]Zed").sees("Too many wrong secrets")
    await call(rig, "", "[CELLAR]Cy").sees(WELCOME)
    rig.clock.advance(15 * MINUTE)
    await call(rig, "anvil", "[ACME]Zed").sees(WELCOME)


async def test_xtrn_opens_a_game_and_the_halls_set_board_against_board(rig):
    await league(rig, ACME, ATTIC)
    for secret, user, flags in [("anvil", "[ACME]Zed", 1), ("moths", "[ATTIC]Zed", 2)]:
        caller = call(rig, secret, user, "xtrn=BOOBYTRAP")
        await caller.sees(GAME_PAGE)
        await caller.sees("Another game", after="p" + tripping_keys(SEED, flags=flags))
    await caller.sees(r"1  Zed \(ATTIC\) .* 200.*\n.*2  Zed \(ACME\) .* 100", after="qns")
    await caller.sees(r"1  ATTIC .*\n.*2  ACME ", after="b")
    caller.type("qqq")
    await caller.is_cut_off()


async def test_a_relay_carries_secret_number_and_time_left_and_opens_no_database(rig):
    await league(rig, ACME)
    door = relay(rig, 'tag = "acme"\nsecret = "anvil"', "--game", "boobytrap")
    await flag_three_traps(door)
    await door.sees(r"Night Owl ∙ Node 3 ∙ 31 min left")
    await rig.pass_time(31 * MINUTE)
    await door.sees("Your time is up")
    assert (await door.exit_status(), scores(rig)) == (0, [300])

    renamed = relay(rig, 'secret = "anvil"', "--game", "boobytrap", lines={36: "[BBS]Barn Owl"})
    await flag_three_traps(renamed)
    renamed.process.terminate()
    assert await renamed.exit_status() == 0
    await rig.until(lambda: scores(rig) == [300, 300])
    assert [(row.board, row.number) for row in rig.rows(schema.identities)] == [("ACME", "17")]
    assert not list(rig.folder.glob("node*/**/*.db"))


async def test_a_relay_with_anothers_tag_is_refused(rig):
    await league(rig, ACME, ATTIC)
    await relay(rig, 'tag = "ATTIC"\nsecret = "anvil"').sees(STRANGER)


@pytest.mark.skipif(not shutil.which("rlogin"), reason="the rlogin program is not installed")
@pytest.mark.skipif(os.geteuid() != 0, reason="rlogin needs a privileged port to call from")
async def test_the_rlogin_program(rig):
    await league(rig, CELLAR)
    command = ["rlogin", "-l", "[CELLAR]Zed", "-p", str(rig.server.port("rlogin")), "127.0.0.1"]
    rig.callers.append(zed := Caller.launch(command, env=os.environ | {"TERM": "xtrn=boobytrap"}))
    await flag_three_traps(zed)
    zed.finish()
    await rig.until(lambda: scores(rig) == [300])
    assert players(rig) == [("Zed", "CELLAR")]
