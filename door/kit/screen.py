"""Colours, rows and pages: what a screen is made of.

A row is bytes, two for each cell: a CP437 glyph and a PC colour. So rows join with `+`, compare
and cache cheaply, and can hold no escape code, whatever text went into them.
"""

import codecs
import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

from door.kit import spelling

WIDTH = 79
NARROW = 39  # the width of the narrow display's pages
HEIGHT = 22

Row = bytes

BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, GREY = range(8)
DARK_GREY, LIGHT_BLUE, LIGHT_GREEN, LIGHT_CYAN, LIGHT_RED, PINK, YELLOW, WHITE = range(8, 16)
BLINK = 0x80

# The pictures below 0x20 that no terminal or board takes for a control.
_PICTURES = {
    0x02: "☻", 0x03: "♥", 0x04: "♦", 0x06: "♠", 0x10: "►", 0x12: "↕", 0x14: "¶", 0x15: "§",
    0x16: "▬", 0x19: "↓", 0x1D: "↔", 0x1E: "▲", 0x1F: "▼",
}  # fmt: skip
_PLAIN_GLYPHS = "".join(
    _PICTURES.get(code, " " if code < 0x20 or code in (0x7F, 0xFF) else character)
    for code, character in enumerate(bytes(range(256)).decode("cp437"))
)
GLYPHS = "".join(spelling.MARKED_VOWELS.get(*each) for each in enumerate(_PLAIN_GLYPHS))
_CODES = {ord(character): code for code, character in enumerate(_PLAIN_GLYPHS)} | {0x20: 0x20}
# For each code, the one that a CP437 terminal draws as its glyph.
SAFE_CODES = bytes(_CODES[ord(character)] for character in GLYPHS)
_GREEK = re.compile("[Α-ω]")
_PIECE = re.compile(r"([^\W\d_]+)( *)|(?s:.)")
_STAND_INS = {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-", "ø": "o", "Ø": "O",
              "ł": "l", "Ł": "L", "œ": "oe", "Œ": "OE", "ı": "i", "×": "x", "•": "∙"}  # fmt: skip


class Palette(Struct, frozen=True):
    """The colours of a game's frame and pages."""

    bar: int  # the frame's background, BLACK to GREY
    accent: int  # headings and rules
    highlight: int  # keys, and whatever should be seen first


class Button(Struct, frozen=True):
    """A large button on a touch screen, which presses a key."""

    label: str
    key: str  # as `Key` names it
    repeats: bool = False  # for as long as it is held


class Page(Struct):
    """One screen, without the frame that the door puts around it."""

    rows: Sequence[Row]  # up to HEIGHT rows of up to WIDTH cells
    keys: str = ""  # the keys that work now, as in "[P] Play  [Q] Back"
    title: str = ""  # where the caller is, shown after the game's name
    cursor: tuple[int, int] | None = None  # column and row, while the caller types
    private: bool = False  # never recorded or watched
    spoiler: str = ""  # shown to others only if the game's `may_see` allows this tag
    mouse: bool = False  # the game wants clicks
    buttons: Sequence[Button] = ()  # with none, a touch screen gets one for each of `keys`
    # With any, `spoiler` covers only these parts of the page, each a column, row, width, height.
    spoiler_areas: Sequence[tuple[int, int, int, int]] = ()
    key_help: Sequence[tuple[str, str]] = ()  # for `?` on this page, in place of the game's
    plays_on: bool = False  # the game `pauses`, but would not now, so `?` leaves it running


def on(background: int) -> int:
    """A background, to combine with a foreground: `WHITE | on(BLUE)`."""
    return (background & 7) << 4


def showable(text: str) -> str:
    """The nearest text that every terminal can draw, with `?` for what has no stand-in.

    Letters of other scripts are spelt in Latin ones, so the text may grow.
    """
    return _glyphs(text).decode("latin-1").translate(GLYPHS)


def _glyphs(text: str) -> bytes:
    try:
        return codecs.charmap_encode(text, "strict", _CODES)[0]
    except UnicodeEncodeError:
        return b"".join(map(_piece, _PIECE.finditer(unicodedata.normalize("NFC", text))))


def _piece(found: re.Match[str]) -> bytes:
    """The glyphs for one word and the spaces after it, or for one character outside a word."""
    word, spaces = found[1] or found[0], len(found[2] or "")
    nearest = "".join(map(_nearest, word))
    if found[1] and nearest != word and _GREEK.search(nearest):
        nearest = "".join(map(spelling.in_latin, word))  # CP437 has only some of that alphabet
    marked = spelling.marked(nearest, word) if found[1] and nearest != word else None
    # A name that grows or shrinks in a column leaves the next column where it was.
    if spaces > 1:
        spaces = max(1, spaces + len(word) - len(nearest))
    return (marked or _glyphs(nearest)) + b" " * spaces


def _nearest(character: str) -> str:
    """What stands in for a character: itself, its letter with no accent, or a Latin spelling."""
    if ord(character) in _CODES:
        return character
    parts = unicodedata.normalize("NFKD", _STAND_INS.get(character, character))
    if near := "".join(part for part in parts if ord(part) in _CODES):
        return near
    return spelling.in_latin(character) if unicodedata.category(character)[0] in "LM" else "?"


@lru_cache(maxsize=8192)
def ink(text: str, colour: int = GREY) -> Row:
    """Make a row from text, in one colour."""
    glyphs = _glyphs(text)
    cells = bytearray((colour,)) * (2 * len(glyphs))
    cells[::2] = glyphs
    return bytes(cells)


def plain(row: Row) -> str:
    """A row's text without its colours."""
    return row[::2].decode("latin-1").translate(GLYPHS)


def width(row: Row) -> int:
    return len(row) // 2


def blank(cells: int, colour: int = GREY) -> Row:
    return bytes((0x20, colour)) * cells


def pad(row: Row, cells: int = WIDTH, colour: int = GREY) -> Row:
    """The row, cut or filled to exactly this width."""
    return row[: 2 * cells] + blank(cells - width(row), colour)


def centre(row: Row, cells: int = WIDTH, colour: int = GREY) -> Row:
    return pad(blank((cells - width(row)) // 2, colour) + row, cells, colour)


def spread(left: Row, right: Row, cells: int = WIDTH, colour: int = GREY) -> Row:
    """One piece at each end of a row. The left one is cut if they do not fit."""
    return (pad(left, max(0, cells - width(right)), colour) + right)[: 2 * cells]


def recolour(row: Row, colours: Mapping[int, int] | int) -> Row:
    """The row with each colour in `colours` replaced, in glyphs and backgrounds alike.

    One colour alone gives every cell that colour. For a picture, recolour each of its rows.
    """
    cells = bytearray(row)
    if isinstance(colours, int):
        cells[1::2] = bytes((colours,)) * width(row)
    else:
        cells[1::2] = (_replaced(colour, colours) for colour in row[1::2])
    return bytes(cells)


def _replaced(colour: int, colours: Mapping[int, int]) -> int:
    glyph, background = colour & 15, colour >> 4 & 7
    return colour & BLINK | colours.get(glyph, glyph) | on(colours.get(background, background))


def overlay(rows: Sequence[Row], x: int, y: int, piece: Sequence[Row]) -> list[Row]:
    """The rows with `piece` laid over them, its top left at column x of row y."""
    if x < 0 or y < 0:
        piece = [part[2 * max(0, -x) :] for part in piece[max(0, -y) :]]
        x, y = max(0, x), max(0, y)
    result = [*rows, *[b""] * (y + len(piece) - len(rows))]
    for at, part in enumerate(piece, y):
        result[at] = pad(result[at], x) + part + result[at][2 * x + len(part) :]
    return result
