import asyncio

import pytest

from door.base.rates import FAST, SLOW_RATES, rate_in
from door.calls.console import Console
from door.dropfiles import parse_dropfile
from door.lines.greeting import parse_greeting
from door.terminal.probe import QUESTIONS
from door.terminal.timing import Timing
from tests.calls.callers import PATIENCE
from tests.calls.slow_lines import test_pacing
from tests.calls.slow_lines.modems import Modem, timed
from tests.calls.test_console import show
from tests.clocks import FakeClock
from tests.dropfiles.writers import WRITERS
from tests.wires import CP437_REPLIES, Wire


@pytest.mark.parametrize("round_trip", [0, 400])
@pytest.mark.parametrize("rate", SLOW_RATES)
async def test_a_slow_line_is_timed_however_far_away_it_is(rate, round_trip):
    console = await timed(Modem(FakeClock(), rate, round_trip=round_trip))
    assert (console.traits.rate, console.traits.size) == (rate, (80, 24))
    assert not console.events


async def test_a_fast_line_is_asked_nothing_more_whatever_it_claims():
    modem = Modem(FakeClock(), 10_000_000, round_trip=100)
    modem.claimed_rate = 9600  # as a Mac's terminal does
    assert (await timed(modem)).traits.rate == FAST
    assert modem.sent == QUESTIONS


async def test_a_distant_line_is_not_a_slow_one():
    assert (await timed(Modem(FakeClock(), 10_000_000, round_trip=700))).traits.rate == FAST


async def bunched(rate):
    """A call whose replies piled up on the way, and which has been sent a picture."""
    modem = Modem(FakeClock(), rate, round_trip=20, silent=True)
    console = Console(modem, modem.clock)
    console.choose.ask_terminal()
    await modem.carry(220)
    console.received(CP437_REPLIES)
    assert console.traits.rate == FAST
    modem.silent = False
    test_pacing.show(console, cursor=(3, 4))
    assert test_pacing.WORDS.encode() in modem.sent
    await modem.finishes()
    return console, modem


@pytest.mark.parametrize("rate", [2400, 9600, 19200])
async def test_a_slow_line_that_seemed_fast_is_found_out_by_its_first_picture(rate):
    console, modem = await bunched(rate)
    assert console.traits.rate == rate
    assert (modem.screen.cursor.x, modem.screen.cursor.y) == (3, 5)
    assert not console.events


async def test_a_fast_line_that_might_have_been_slow_is_asked_only_once_more():
    console, modem = await bunched(10_000_000)
    test_pacing.show(console, is_open=False)
    assert console.traits.rate == FAST
    assert modem.sent.removeprefix(QUESTIONS).count(b"\x1b[6n") == 1


async def test_the_cursor_goes_back_to_its_field_after_a_fast_line_has_been_timed():
    modem = Modem(FakeClock(), 10_000_000, round_trip=700)
    console = Console(modem, modem.clock)
    console.choose.ask_terminal()
    test_pacing.show(console, cursor=(3, 4))
    await modem.finishes()
    assert (modem.screen.cursor.x, modem.screen.cursor.y) == (3, 5)


def test_a_hiccup_is_not_believed():
    timing = Timing(2400, is_idle=True)
    for wait in (50, 350, 51):
        assert not timing.is_over
        timing.answered(wait)
    assert (timing.is_over, timing.rate) == (True, FAST)


async def test_a_screen_that_went_out_before_the_replies_does_not_spoil_the_timing():
    modem = Modem(FakeClock(), 2400)
    console = Console(modem, modem.clock)
    console.choose.ask_terminal()
    show(console, "x" * 79)
    await modem.finishes()
    assert console.traits.rate == 2400
    assert "x" * 79 in modem.text


async def test_screens_go_on_if_a_terminal_stops_answering(monkeypatch):
    monkeypatch.setattr("door.calls.console.probing._TIMED_REPLY_TIME", 0)
    console = Console(Wire(), FakeClock())
    console.choose.ask_terminal()
    console.clock.advance(500)
    console.received(CP437_REPLIES)
    show(console, "Hello")
    assert b"Hello" not in console.line.sent
    async with asyncio.timeout(PATIENCE):
        await console.wait()
    assert b"Hello" in console.line.sent


@pytest.mark.parametrize(
    ("name", "claim", "rate"),
    [
        ("ansi", 2400, 2400),
        ("ansi", 38400, FAST),
        ("ansi", 0, FAST),
        ("cbm-ascii", 38400, 2400),
        ("cbm-ascii", 9600, 9600),
        ("petscii", None, FAST),
    ],
)
async def test_a_terminal_that_cannot_be_timed(name, claim, rate):
    wire = Wire()
    wire.terminal_name, wire.claimed_rate = name, claim
    assert Console(wire, FakeClock()).traits.rate == rate


@pytest.mark.parametrize("field", ["", "KB", "0 BAUD,N,8,1", "19200", "67600", "-1", "9" * 5000])
def test_what_boards_write_for_every_caller_claims_nothing(field):
    assert rate_in(field) is None


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("DOOR.SYS", {2: 2400, 5: 38400}),
        ("DOOR32.SYS", {3: 2400}),
        ("DORINFO1.DEF", {5: "2400 BAUD,N,8,1"}),
        ("CHAIN.TXT", {20: 2400}),
    ],
)
def test_each_dropfile_gives_its_rate(name, changes):
    assert parse_dropfile(name, WRITERS[name](changes), 0, "auto").rate == 2400


def test_rlogin_gives_its_rate():
    assert parse_greeting(b"\0pw\0owl\0PETSCII/1200\0")[0].rate == 1200
