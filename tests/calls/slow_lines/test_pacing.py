import asyncio
from random import Random

import pytest

from door import art, kit
from door.base.rates import FAST
from door.calls.console import Console
from door.terminal.frame import PALETTE
from tests.calls.callers import PATIENCE
from tests.calls.slow_lines.modems import Modem, timed
from tests.clocks import FakeClock
from tests.terminal.commodore import Commodore
from tests.terminal.emulators import BbsTerminal, Xterm

WORDS = "These words stand under the picture."


def show(console, words=WORDS, is_open=True, cursor=None):
    rows = [*art.cellar(is_open, console.cells), b"", kit.ink(words, kit.YELLOW)]
    console.output.show(kit.Page(rows, "[Q] Back", cursor=cursor), PALETTE, ("Board",))


async def on_a_line(rate, terminal=BbsTerminal):
    if terminal is Commodore:
        modem = Modem(FakeClock(), rate, terminal, "cbm-ascii")
        console = Console(modem, modem.clock)
        console.choose.rate(min(rate, 38400))
        return console, modem
    modem = Modem(FakeClock(), rate, terminal)
    return await timed(modem), modem


def spelt_out(cell):
    ink, paper = cell.fg.replace("default", "white"), cell.bg.replace("default", "black")
    return cell._replace(fg=ink, bg=paper)


def appearance(screen):
    if isinstance(screen, Commodore):
        return screen.cells, screen.x, screen.y
    cells = [spelt_out(screen.buffer[y][x]) for y in range(24) for x in range(80)]
    seen = [cell.bg if cell.data == " " else cell for cell in cells]
    return seen, screen.cursor.x, screen.cursor.y, screen.cursor.hidden


@pytest.mark.parametrize("terminal", [BbsTerminal, Xterm, Commodore])
async def test_words_and_keys_come_first_and_little_is_ever_in_flight(terminal):
    console, modem = await on_a_line(2400, terminal)
    show(console)
    await modem.carry(700)
    assert WORDS in modem.text and "[Q] Back" in modem.text
    assert await modem.finishes() > 2000
    assert modem.longest_queue < 300


@pytest.mark.parametrize("glyph", "►▒x")
@pytest.mark.parametrize("terminal", [BbsTerminal, Xterm])
async def test_no_kind_of_glyph_fills_the_line_ahead_of_a_move(terminal, glyph):
    console, modem = await on_a_line(2400, terminal)
    show(console)
    await modem.finishes()
    modem.longest_queue = 0
    show(console, glyph * 70)
    await modem.finishes()
    assert glyph * 70 in modem.text
    assert modem.longest_queue < 130


async def test_a_redraw_waits_for_the_questions_that_are_sent_before_it():
    console, modem = await on_a_line(2400)
    show(console)
    await modem.finishes()
    modem.type("<ctrl-l>")
    await modem.carry(1000)
    modem.longest_queue = 0
    await modem.finishes()
    assert 0 < modem.longest_queue < 130


async def test_a_new_screen_drops_what_is_left_of_the_last():
    console, modem = await on_a_line(2400)
    show(console)
    await modem.carry(2000)
    console.output.show(kit.Page([kit.ink("Elsewhere")]), PALETTE, ("Board",))
    assert await modem.finishes() < 1500
    assert modem.text.split() == ["Board", "Elsewhere"]


async def test_a_small_change_overtakes_the_picture():
    console, modem = await on_a_line(2400)
    show(console, "█")
    await modem.carry(2000)
    show(console, " ▄")
    await modem.carry(250)
    assert modem.screen.display[16].rstrip() == " ▄"
    assert not modem.screen.display[14].strip()


async def test_the_last_screen_of_a_call_has_its_words_and_no_picture():
    console, modem = await on_a_line(2400)
    show(console, "First")
    show(console, "Goodbye")
    await console.close()
    await modem.finishes()
    assert "Goodbye" in modem.text and "▀" not in modem.text


def show_to_a_clock(console):
    """Gives the milliseconds that a game is told to wait for the words, and for the picture."""
    delays = []
    console.output.on_delay = lambda *delay: delays.append(delay)
    show(console)
    (delay,) = delays
    return delay


@pytest.mark.parametrize("terminal", [BbsTerminal, Xterm, Commodore])
async def test_a_clock_waits_as_long_as_the_words_take(terminal):
    console, modem = await on_a_line(2400, terminal)
    await modem.finishes()
    words, _ = show_to_a_clock(console)
    await modem.carry(words - 100)
    assert WORDS not in modem.text
    await modem.carry(150)
    assert WORDS in modem.text


@pytest.mark.parametrize("chosen", [300, 1200, 2400])
async def test_choosing_a_low_rate_on_a_fast_line_buys_no_time_to_read(chosen):
    console, modem = await on_a_line(10**7)
    console.choose.rate(chosen)
    words, whole = show_to_a_clock(console)
    await modem.carry(10)
    assert WORDS in modem.text
    assert words == 0
    assert whole > 2000 and "▀" not in modem.text  # the picture really is held back


async def test_words_that_a_clock_waits_for_cannot_be_fetched_by_claiming_another_rate():
    modem = Modem(FakeClock(), 10**7, silent=True)
    modem.claimed_rate = 300
    console = Console(modem, modem.clock)
    words, _ = show_to_a_clock(console)
    modem.claimed_rate = None
    console.named()
    await modem.carry(words - 300)
    assert WORDS not in modem.text


async def door_opening(modem):
    modem.way = "door"
    console = Console(modem, modem.clock)
    console.choose.ask_terminal()
    await console.probing.before_first_screen()
    show(console)
    return console


@pytest.mark.parametrize("silent", [False, True])
async def test_a_door_sends_its_first_words_without_waiting_for_the_terminal(silent, monkeypatch):
    if silent:
        monkeypatch.setattr("door.calls.console.probing._FIRST_REPLY_SECONDS", 0)
    modem = Modem(FakeClock(), 10**7, silent=silent)
    console = await door_opening(modem)
    assert WORDS.encode() in modem.sent
    await modem.carry(10)
    async with asyncio.timeout(PATIENCE):
        while console.traits.awaits_timing:
            await console.wait()
    await modem.carry(10)
    fast, cable = await on_a_line(10**7)
    show(fast)
    await cable.finishes()
    assert console.traits.rate == FAST
    assert appearance(modem.screen) == appearance(cable.screen)


@pytest.mark.parametrize("rate", [1200, 2400, 9600])
async def test_a_doors_first_picture_does_not_flood_a_slow_line(rate):
    modem = Modem(FakeClock(), rate)
    console = await door_opening(modem)
    await modem.finishes()
    assert console.traits.rate == rate
    assert modem.longest_queue < 3000
    assert modem.sent.count(b"These") == 1 and WORDS in modem.text


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("terminal", [BbsTerminal, Xterm, Commodore])
async def test_however_it_is_interrupted_the_screen_ends_as_on_a_fast_line(terminal, seed):
    random = Random(seed)
    (slow, modem), (fast, cable) = [await on_a_line(rate, terminal) for rate in (9600, 10**7)]
    for _ in range(8):
        pieces = [
            kit.ink(random.choice(["Two words", " ", "▀▀", "░", "   "]), random.randrange(128))
            for _ in range(12)
        ]
        rows = [
            b"".join(random.sample(pieces, random.randrange(9)))[: 2 * slow.cells]
            for _ in range(random.choice([1, 22]))
        ]
        page = kit.Page(rows, "[Q] Back", cursor=random.choice([None, (3, 4), (5, 6)]))
        for console in (slow, fast):
            console.output.show(page, PALETTE, ("Board",))
        await modem.carry(random.randrange(600))
        if random.random() < 0.2:
            modem.type("<ctrl-l>")
    await modem.finishes()
    await cable.finishes()
    assert appearance(modem.screen) == appearance(cable.screen)
