import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from door import kit
from door.kit.screen import GLYPHS
from door.kit.testing import Rehearsal
from door.terminal.colours import Colouring
from door.terminal.displays import ROWS
from door.terminal.painter import Painter, music
from door.terminal.row_changes import full_width
from games.boobytrap import GAME
from tests.games.boobytrap.bot import winning_keys
from tests.terminal.emulators import BbsTerminal, Xterm, repeating

COLOURS = ["black", "blue", "green", "cyan", "red", "magenta", "brown", "white"]
SAFE_CODES = re.compile(
    rb"\x1b\[(0;37;40m\x1b\[2J\x1b\[H|(\d+;\d+)?H|\d*C|K|\?(25|1000|1006)[hl]|(([015]|[34][0-7]);?)+m)"
)
MODERN_CODES = re.compile(rb"\x1b\[((2?5|[349][0-7]);?)+m")
UNSAFE = set(b"\0\7\b\t\n\v\f\r\x0e\x0f\x11\x13\x18\x1a\x1b\x7f\xff")

both_kinds = pytest.mark.parametrize("kind", [Xterm, BbsTerminal])


def screen(*rows):
    return [*rows, *[b""] * (ROWS - len(rows))]


def look(glyph, colour):
    return (" ", colour & 0x70) if glyph == " " else (glyph, colour)


def seen(cell):
    """pyte's name for bright brown is "brightbrown"."""
    fore = COLOURS.index(cell.fg.replace("default", "white").removeprefix("bright"))
    back = COLOURS.index(cell.bg.replace("default", "black"))
    bright = cell.bold or cell.fg.startswith("bright")
    return look(cell.data, fore | 8 * bright | kit.on(back) | kit.BLINK * cell.blink)


def assert_shows(terminal, rows):
    for y, row in enumerate(rows):
        row = full_width(row) + kit.blank(1)
        wanted = list(map(look, kit.plain(row), row[1::2]))
        assert [seen(terminal.buffer[y][x]) for x in range(80)] == wanted


glyphs = st.sampled_from(b"  a\xdb") | st.integers(0, 255)
colours = st.sampled_from([kit.GREY, kit.WHITE, 0x17]) | st.integers(0, 255)
runs = st.tuples(glyphs, colours, st.sampled_from([1, 1, 2, 9, 79]))
pieces = st.lists(runs, max_size=4).map(lambda runs: b"".join(bytes(r[:2]) * r[2] for r in runs))
columns = st.sampled_from([0, 1, 2, 10, 77, 78])
edits = st.tuples(st.sampled_from([0, 1, 2, 22, 23]), columns, pieces, st.booleans())
cursors = st.none() | st.tuples(columns, st.integers(0, ROWS - 1))
steps = st.tuples(st.lists(edits, max_size=4), cursors, st.booleans(), st.integers(0, 9))


@both_kinds
@settings(max_examples=120, deadline=None, derandomize=True)
@given(st.lists(steps, min_size=1, max_size=6))
def test_any_screens_end_as_the_last_and_keep_to_the_safe_rules(kind, steps):
    terminal, painter, rows = kind(), Painter(kind.utf8), screen()
    terminal.receive(b"\x1b[1;44mleft by the board\r\n")
    for changes, cursor, mouse, luck in steps:
        for y, x, piece, cut in changes:
            rows = kit.overlay(rows, x, y, [piece])
            rows[y] = rows[y][: 2 * x + len(piece)] if cut else rows[y]
        if luck == 9:
            painter.reset(kind.utf8)
        sent = painter.paint(rows, cursor, mouse)
        rest = SAFE_CODES.sub(b"", sent)
        assert not UNSAFE & set(MODERN_CODES.sub(b"", rest) if kind.utf8 else rest)
        terminal.receive(sent)
        assert painter.paint(list(rows), cursor, mouse) == b""
    assert_shows(terminal, rows)
    assert (terminal.cursor.x, terminal.cursor.y) == (cursor or (0, 0))
    assert terminal.cursor.hidden == (cursor is None)


@both_kinds
@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(pieces, min_size=1, max_size=4))
def test_a_terminal_that_repeats_gets_the_same_screens_in_no_more_bytes(kind, rows):
    terminal, painter, plain = repeating(kind)(), Painter(kind.utf8), Painter(kind.utf8)
    painter.repeats = True
    for row in rows:
        terminal.receive(sent := painter.paint(screen(row)))
        assert len(sent) <= len(plain.paint(screen(row)))
        assert_shows(terminal, [row])


def test_a_run_is_sent_once_unless_it_is_of_control_codes():
    painter = Painter(utf8=False)
    painter.repeats = True
    assert b"\xb2\x1b[29b" + b"\3" * 30 in painter.paint(screen(kit.ink("▓" * 30 + "♥" * 30)))


@both_kinds
def test_a_full_screen_of_every_glyph_neither_wraps_nor_scrolls(kind):
    rows = [bytes(n % 256 for x in range(80) for n in (80 * y + x, y + x)) for y in range(ROWS)]
    terminal = kind()
    terminal.receive(Painter(kind.utf8).paint(rows))
    assert_shows(terminal, rows)
    assert set("".join(terminal.display)) == set(GLYPHS)


@pytest.mark.parametrize(("utf8", "heart"), [(False, b"\x03"), (True, "♥".encode())])
def test_only_the_change_is_sent(utf8, heart):
    painter = Painter(utf8)
    painter.paint(screen(b"", kit.ink("I ? you")))
    assert painter.paint(screen(b"", kit.ink("I ♥ you"))) == b"\x1b[2;3H" + heart + b"\x1b[H"


@both_kinds
def test_finishing_hands_the_terminal_back(kind):
    terminal, painter = kind(), Painter(kind.utf8)
    terminal.receive(painter.paint(screen(b"", kit.ink("bye", kit.YELLOW)), mouse=True))
    terminal.receive(last := painter.finish())
    assert b"\x1b[?1000l" in last and not terminal.cursor.hidden
    assert terminal.cursor.attrs == terminal.default_char
    assert (terminal.cursor.x, terminal.cursor.y) == (0, ROWS - 1)


DIM_AFTER_BRIGHT = kit.ink("a", kit.WHITE) + kit.ink("b") + kit.ink("c", kit.DARK_GREY)


@pytest.mark.parametrize("colouring", [Colouring.MODERN, Colouring.UNKNOWN])
def test_no_cell_is_left_to_a_terminals_own_colours(colouring):
    terminal, painter = Xterm(), Painter(utf8=True)
    painter.colour_for(colouring)
    terminal.receive(b"x" * 80 * 23)  # pyte colours only the cleared cells that had text
    terminal.receive(painter.paint(screen(b"", DIM_AFTER_BRIGHT * 9)))
    terminal.receive(painter.paint(screen(b"", DIM_AFTER_BRIGHT)))
    cells = [terminal.buffer[y][x] for y in range(3) for x in range(80)]
    assert {cell.bg for cell in cells} == {"black"} and "default" not in {c.fg for c in cells}


def test_a_modern_terminal_gets_real_bright_colours_and_no_bold():
    terminal = Xterm()
    terminal.receive(Painter(utf8=True).paint(screen(b"", DIM_AFTER_BRIGHT)))
    cells = [terminal.buffer[1][x] for x in range(3)]
    assert [(cell.fg, cell.bold) for cell in cells] == [
        ("brightwhite", False), ("white", False), ("brightblack", False),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("colouring", "letter"),
    [
        (Colouring.MODERN, b"\x1b[31;104ma"),
        (Colouring.BBS_ICE, b"\x1b[5;31;44ma"),
        (Colouring.BBS, b"\x1b[31;44ma"),
    ],
)
def test_a_letter_keeps_its_bright_background_where_it_can(colouring, letter):
    painter, rows = Painter(False), screen(b"", kit.ink("a", kit.RED | kit.LIGHT_BLUE << 4))
    painter.colour_for(colouring)
    sent, told = painter.paint(rows, ice=True), colouring is Colouring.BBS_ICE
    assert letter in sent and (b"\x1b[?33h\x1b[?35h" in sent) == told
    assert (b"\x1b[?33l\x1b[?35l" in painter.paint(screen())) == told


@pytest.mark.parametrize(
    ("name", "on_utf8", "on_cp437"),
    [
        ("Вера", "Вера|", "Vera|"),
        ("Жанна Ли", "Жанна  Ли|", "Zhanna Li|"),
        ("Łukasz", "Łukasz|", "Lukasz|"),
        ("Νίκος", "Νίκος|", "Nikos|"),
        ("Σοφία", "Σοφία|", "Sofia|"),
        ("小明", "小明    |", "XiaoMing|"),
    ],
)
def test_a_name_is_shown_as_typed_or_else_legibly(name, on_utf8, on_cp437):
    for terminal, shown in ((Xterm(), on_utf8), (BbsTerminal(), on_cp437)):
        painter = Painter(terminal.utf8)
        terminal.receive(painter.paint(screen(b"", kit.ink(name) + kit.ink("|"))))
        assert terminal.display[1].rstrip() == shown
        terminal.receive(painter.paint(screen(b"", kit.ink(on_cp437))))
        assert terminal.display[1].rstrip() == on_cp437


def test_two_names_that_are_spelt_alike_are_never_taken_for_each_other():
    terminal = Xterm()
    terminal.receive(Painter(utf8=True).paint(screen(kit.ink("Эмма Емма"))))
    assert terminal.display[0].rstrip() == "Emma Emma"


def test_a_tune_can_hold_no_other_code():
    assert music("t120 c#4\x1b\x0e\r") == b"\x1b[|MBT120 C#4\x0e"


@pytest.mark.parametrize("utf8", [False, True])
@pytest.mark.parametrize("frame_row", [0, ROWS - 1])
@pytest.mark.parametrize(
    "frame_colour", [kit.BLACK | kit.on(kit.CYAN), kit.YELLOW | kit.on(kit.RED)]
)
def test_a_booby_trap_move_is_within_40_bytes_after_the_frame_alone(utf8, frame_row, frame_colour):
    game, painter, moves = Rehearsal(GAME), Painter(utf8), []

    def painted(minutes):
        rows = screen(b"", *game.page.rows)
        rows[frame_row] = kit.pad(kit.ink(f"{minutes} left", frame_colour), colour=frame_colour)
        return len(painter.paint(rows, mouse=True))

    for turn, key in enumerate(winning_keys(1, thorough=True)[:-1]):
        game.wait(0 if turn % 7 else 1000)
        painted(turn - 1)
        assert painted(turn) > 0
        game.press(key)
        moves += [painted(turn)] * key.isdigit()
    assert len(moves) > 100 and 0 < min(moves) <= max(moves) <= 40
