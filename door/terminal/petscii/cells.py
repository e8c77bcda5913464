"""A Commodore's cell, and its nearest shape and colour for each of a PC's."""

from typing import NamedTuple

from door import kit
from door.terminal.petscii import codes


class Cell(NamedTuple):
    """One colour on black or, in reverse, black on one colour."""

    code: int
    colour: int  # as its control code
    reverse: bool = False


BLANK = Cell(0x20, codes.BLACK)
LEFT_HALF, LOWER_HALF, CHECKS = 0xA1, 0xA2, 0xA6

# From the darkest to the lightest, as a Commodore shows them.
COLOURS = {
    kit.BLACK: codes.BLACK, kit.BLUE: codes.BLUE, kit.DARK_GREY: codes.DARK_GREY,
    kit.RED: codes.RED, kit.MAGENTA: codes.PURPLE, kit.BROWN: codes.ORANGE,
    kit.LIGHT_BLUE: codes.LIGHT_BLUE, kit.LIGHT_RED: codes.LIGHT_RED, kit.PINK: codes.LIGHT_RED,
    kit.GREEN: codes.GREEN, kit.CYAN: codes.CYAN, kit.GREY: codes.LIGHT_GREY,
    kit.LIGHT_CYAN: codes.CYAN, kit.LIGHT_GREEN: codes.LIGHT_GREEN, kit.YELLOW: codes.YELLOW,
    kit.WHITE: codes.WHITE,
}  # fmt: skip
LIGHTNESS = {colour: place for place, colour in enumerate(COLOURS)}
# Letters cannot be read in the darkest colours, nor in black on them.
READABLE = COLOURS | {
    kit.BLUE: codes.LIGHT_BLUE, kit.DARK_GREY: codes.GREY, kit.RED: codes.LIGHT_RED,
}  # fmt: skip
BARS = READABLE | {kit.BROWN: codes.LIGHT_RED}
# A Commodore's only shade is half ink, so a fainter one takes a darker colour.
FAINT = COLOURS | {
    kit.BROWN: codes.BROWN, kit.GREY: codes.DARK_GREY, kit.CYAN: codes.BLUE, kit.WHITE: codes.GREY,
    kit.YELLOW: codes.ORANGE, kit.RED: codes.BROWN, kit.MAGENTA: codes.BLUE,
}  # fmt: skip

_SHAPES = {
    "─═": 0xC0, "│║": 0xDD, "┼╬╫╪": 0xDB, "┌╔╒╓": 0xB0, "┐╗╕╖": 0xAE, "└╚╘╙": 0xAD, "┘╝╛╜": 0xBD,
    "├╠╞╟": 0xAB, "┤╣╡╢": 0xB3, "┬╦╤╥": 0xB2, "┴╩╧╨": 0xB1,
    "▲↕": 0x5E, "↔": 0x5F, "√": 0xBA, "£": 0x5C, "■": 0xBE, "▬": 0xB9,
}  # fmt: skip
_LOOK_ALIKES = str.maketrans("☻♥♦♠►▼↓¶§∙·°«»≈≡≤≥±¥¢½¼¿¡⌐¬", "@*+&>vvP$..o<>~=<>+Yc//?!--")


def shape(glyph: str) -> int:
    """The code of the nearest character to any glyph but a block or a shade."""
    for glyphs, code in _SHAPES.items():
        if glyph in glyphs:
            return code
    return codes.encode(glyph.translate(_LOOK_ALIKES))[0]


def solid(colour: int) -> Cell:
    return BLANK if colour == kit.BLACK else Cell(0x20, COLOURS[colour], reverse=True)
