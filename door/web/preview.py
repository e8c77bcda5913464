"""The picture that a chat program shows with a link to a result card."""

import struct
import zlib
from collections.abc import Sequence

from door import kit
from door.descent import art
from door.descent.game import DESCENT
from door.descent.rules import FEET_PER_LANTERN, MOST_LANTERNS
from door.store.descent.result_cards import ResultCard
from door.terminal.colours import VGA

_SCALE = 15  # pixels across a cell, and down half of one
_ROWS = 21
WIDTH, HEIGHT = kit.WIDTH * _SCALE, 2 * _ROWS * _SCALE  # chat programs ask for 1200 by 630
_GLOW = (kit.WHITE, *[kit.YELLOW] * 4, kit.BROWN, kit.BROWN)
_INKED_ABOVE, _INKED_BELOW = "█▀▓▒", "█▄▓▒"
_BAR_WIDTH = 9


def png_of(card: ResultCard) -> bytes:
    """Draw the Descent's name, the day's lanterns, and a bar for each room in its game's colour."""
    day = card.day
    name = kit.Sketch(kit.WIDTH, 14)
    name.letters(None, 4, DESCENT.title, _GLOW)
    lit, most = day.feet // FEET_PER_LANTERN, day.most_feet // FEET_PER_LANTERN
    return _png([*name.rows(), *art.lantern_string(lit, most, kit.WIDTH), *_bars(day.doorways)])


def _bars(doorways: Sequence[art.Doorway]) -> list[kit.Row]:
    sketch, step = kit.Sketch(kit.WIDTH, 18), _BAR_WIDTH + 3
    left = (kit.WIDTH - step * len(doorways) + 3) // 2
    for place, (colour, lanterns) in enumerate(doorways):
        sketch.fill(left + step * place - 1, 14, _BAR_WIDTH + 2, 2, colour & 7)
        for level in range(MOST_LANTERNS):
            shade = colour if level < (lanterns or 0) else kit.DARK_GREY
            sketch.fill(left + step * place, 10 - 4 * level, _BAR_WIDTH, 3, shade)
    return sketch.rows()


def _png(rows: Sequence[kit.Row]) -> bytes:
    """Encode rows of half blocks as a PNG. Any other character shows as its background."""
    lines = []
    for row in map(kit.pad, [*rows, *[b""] * _ROWS][:_ROWS]):
        cells = list(zip(kit.plain(row), row[1::2], strict=True))
        for inked in (_INKED_ABOVE, _INKED_BELOW):
            colours = (
                colour & 15 if glyph in inked else colour >> 4 & 7 for glyph, colour in cells
            )
            pixels = b"".join(bytes([colour]) * _SCALE for colour in colours)
            lines += [b"\0" + pixels] * _SCALE
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", WIDTH, HEIGHT, 8, 3, 0, 0, 0),  # a byte a pixel, indexed
        b"PLTE": bytes.fromhex("".join(VGA).replace("#", "")),
        b"IDAT": zlib.compress(b"".join(lines)),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
        for kind, data in chunks.items()
    )
