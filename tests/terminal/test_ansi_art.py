import pytest

from door import kit
from door.base.errors import Refused
from door.terminal.ansi_art import SIZE_LIMIT, read_art
from door.terminal.ice import without_ice
from door.terminal.painter import Painter
from door.terminal.row_changes import full_width
from games.hurkle import GAME
from tests.terminal.sauce import sauce


def art(text, tail=b""):
    return read_art(text.replace("^", "\x1b[").encode("cp437") + tail).rows


def lines(text, tail=b""):
    return [kit.plain(row).rstrip() for row in art(text, tail)]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r\r\n"])
@pytest.mark.parametrize(
    "tail",
    [b"", b"\x1a", b"\x1ajunk", sauce(), sauce(0), sauce() + b"\r\n", sauce(comments=[b"a"])[1:]],
    ids=["bare", "^Z", "junk", "SAUCE", "no width", "line end", "comments and no ^Z"],
)
def test_every_way_of_saving_gives_one_picture(end, tail):
    assert art(f"^0m^1;33;44m░▒▓^0m{end}é{end}{end}", tail) == [
        kit.ink("░▒▓", kit.YELLOW | kit.on(kit.BLUE)),
        kit.ink("é  "),
    ]


def test_a_full_row_wraps_at_once():
    assert lines("a" * 80 + "b" * 80 + "\r\nc") == ["a" * 79, "b" * 79, "", "c"]


def test_sauce_gives_the_width():
    assert lines("abcdefg", sauce(3)) == ["abc", "def", "g"]
    assert lines("a" * 160 + "b", sauce(160)) == ["a" * 79, "b"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a^3Cb^Cc^0Cd", ["a   b c d"]),
        ("^2;3Ha^Hb^;2fc^2Hd", ["bc", "d a"]),
        ("a^2Bb^Ac^255Dd^9Ae", ["ae", "d c", " b"]),
        ("ab^s\r\n^ucd", ["abcd"]),
        ("ab\r\n^A^2Ccd", ["abcd"]),
        ("^999Cab", ["", "b"]),
        ("a\tb^Ec^3Gd^Fe", ["e       b", "c d"]),
        ("^99Bgone^99Aa", ["    a"]),
        ("old\nold^2Jnew", ["new"]),
        ("abcd^2D^K", ["ab"]),
        ("abcd^3D^1K", ["  cd"]),
        ("ab\ncd^2K", ["ab"]),
        ("ab\ncd\nef^2;2H^J", ["ab", "c"]),
        ("ab\ncd\nef^2;1H^1J", ["", " d", "ef"]),
        ("^?7h^=7h^6n^0;40 Da\x1b7\x1b^1mb^", ["ab"]),
        ("\x03\x01\x11\0\x0c\x08\x0e\x7fa", ["♥☻<     a"]),
        ("", []),
    ],
)
def test_moves_erases_and_controls(text, shown):
    assert lines(text) == shown


@pytest.mark.parametrize(
    ("codes", "colour"),
    [
        ("^31;46m", kit.RED | kit.on(kit.CYAN)),
        ("^1m^34m", kit.LIGHT_BLUE),
        ("^1;5;33;41m^m", kit.GREY),
        ("^1;31;42m^22;39;49m", kit.GREY),
        ("^5;32m", kit.GREEN | kit.BLINK),
        ("^7;1;31m", kit.DARK_GREY | kit.on(kit.RED)),
        ("^8;44m", kit.BLUE | kit.on(kit.BLUE)),
        ("^93m", kit.YELLOW),
        ("^38;5;9;48;5;19m", kit.LIGHT_RED | kit.on(kit.BLUE)),
        ("^38;5;255m", kit.WHITE),
        ("^38;2;0;160;0m", kit.GREEN),
        ("^1;250;250;90t^0;160;0;0t", kit.YELLOW | kit.on(kit.RED)),
    ],
)
def test_colours(codes, colour):
    assert art(codes + "a") == [kit.ink("a", colour)]


@pytest.mark.parametrize(
    ("opening", "tail"), [("", sauce(ice=True)), ("^?33h", b"")], ids=["flag", "code"]
)
def test_ice_colours_never_blink_and_stay_bright_where_a_cell_allows(opening, tail):
    picture = read_art((opening + "^5;31;44m ▄░a").replace("^", "\x1b[").encode("cp437") + tail)
    assert picture.ice and picture.rows[0].endswith(kit.ink("a", kit.RED | kit.LIGHT_BLUE << 4))
    swapped = kit.LIGHT_BLUE | kit.on(kit.RED)
    assert [*map(without_ice, picture.rows)] == [
        kit.ink("█", kit.LIGHT_BLUE) + kit.ink("▀▓", swapped) + kit.ink("a", 0x14)
    ]


def test_a_painted_picture_reads_back():
    rows = [*map(full_width, GAME.art())]
    again = read_art(Painter(utf8=False).paint([*rows, *[b""] * 24][:24])).rows
    assert [kit.plain(full_width(row)) for row in again] == [*map(kit.plain, rows)]


@pytest.mark.parametrize("piece", [b"x", b"x\n", b"x\x1b[99999999999999999999B"])
def test_the_largest_file_is_cut_to_a_page(piece):
    rows = read_art(piece * (SIZE_LIMIT // len(piece))).rows
    assert 0 < len(rows) <= kit.HEIGHT and kit.width(rows[0]) <= kit.WIDTH


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"x" * (SIZE_LIMIT + 1), "larger than 256 KiB"),
        ("▄▀".encode(), "UTF-8"),
        (b"XBIN" + sauce(kind=(6, 0)), "another kind"),
    ],
    ids=["large", "UTF-8", "XBin"],
)
def test_refusals(data, reason):
    with pytest.raises(Refused, match=reason):
        read_art(data)
