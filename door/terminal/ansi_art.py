"""A sysop's .ans file, drawn as an art editor would show it, and cut to fit a page."""

import re
from collections.abc import Iterator

from door.base.errors import Refused
from door.kit import BLACK, BLINK, GREY, HEIGHT, WIDTH, Row, blank, pad
from door.kit.screen import SAFE_CODES
from door.kit.spelling import MARKED_VOWELS
from door.terminal.colours import ANSI_ORDER, BRIGHT, VGA
from door.terminal.ice import Art
from door.terminal.row_changes import inked_width

SIZE_LIMIT = 256 * 1024

_SAUCE_BYTES, _COMMENT_BYTES = 128, 64
_TEXT_KINDS = (b"\0\0", b"\1\0", b"\1\1", b"\1\2")  # SAUCE's none, ASCII, ANSI and ANSImation
_UTF8_ART = re.compile(rb"\A\xef\xbb\xbf|\xe2[\x94-\x96][\x80-\xbf]")
_PIECE = re.compile(rb"\x1b\[([0-?]*)[ -/]*([@-~]?)|\x1b[ -~]?|([\r\n]+)|(\t)|([^\x1b\r\n\t]+)")

# A picture that some terminals would obey as a control gives way to a look-alike, or to a space.
_LOOK_ALIKES = dict(zip(b"\x01\x05\x07\x0f\x11\x13\x18", b"\x02\x06\xf9*<!^", strict=True))
_SAFE = bytes(
    _LOOK_ALIKES.get(code, 0x20 if code in MARKED_VOWELS else safe)
    for code, safe in enumerate(SAFE_CODES)
)
_RGB = [tuple(bytes.fromhex(colour[1:])) for colour in VGA]


def read_art(data: bytes) -> Art:
    """The top left of the picture, in rows of one width, less any blank right side and foot."""
    if len(data) > SIZE_LIMIT:
        raise Refused(f"it is larger than {SIZE_LIMIT // 1024} KiB; save one screen of art")
    drawing, columns, ice = _without_sauce(data)
    if _UTF8_ART.search(drawing):
        raise Refused("it is in UTF-8; save it as ANSI art, in CP437")
    canvas = _Canvas(columns, ice)
    for parameters, command, line_end, tab, text in _PIECE.findall(drawing):
        if text:
            canvas.write(text.translate(_SAFE))
        elif line_end:
            canvas.end_line(line_end.count(b"\n"))
        elif tab or command:
            canvas.obey(tab or command, parameters)
    return canvas.art()


def _without_sauce(data: bytes) -> tuple[bytes, int, bool]:
    """The drawing, its width, and whether blink means a bright background (iCE colours)."""
    columns, ice = 80, False
    start = data.rfind(b"SAUCE00", -_SAUCE_BYTES - 2)  # a text editor may have added a line end
    if start >= 0 and len(record := data[start:]) >= _SAUCE_BYTES:
        if record[94:96] not in _TEXT_KINDS:
            raise Refused("it is another kind of picture; save it as ANSI art (.ans)")
        columns, ice = int.from_bytes(record[96:98], "little") or columns, bool(record[105] & 1)
        comments = start - _COMMENT_BYTES * record[104] - len(b"COMNT")
        data = data[: comments if comments >= 0 and data.startswith(b"COMNT", comments) else start]
    return data.partition(b"\x1a")[0], columns, ice


class _Pen:
    def __init__(self, ice: bool) -> None:
        self.ice = ice
        self.made_bright_background = False
        self._reset()

    def _reset(self) -> None:
        self.fore, self.back = GREY, BLACK
        self.bold = self.blink = self.reverse = self.hidden = False

    def select(self, codes: Iterator[int]) -> None:
        """Obey the numbers of an `ESC[...m`. Most styles have one that begins and one that ends."""
        for code in codes:
            if code == 0:
                self._reset()
            elif code in (1, 2, 22):
                self.bold = code == 1
            elif code in (5, 6, 25):
                self.blink = code != 25
            elif code in (7, 27):
                self.reverse = code == 7
            elif code in (8, 28):
                self.hidden = code == 8
            elif code in (38, 48):
                self.choose(code == 38, _extended(codes))
            elif code in (39, 49):
                self.choose(code == 39, GREY if code == 39 else BLACK)
            elif code // 10 in (3, 4, 9, 10) and code % 10 < 8:
                colour = ANSI_ORDER[code % 10]
                self.choose(code // 10 in (3, 9), colour | BRIGHT if code >= 90 else colour)

    def choose(self, fore: bool, colour: int) -> None:
        if fore:
            self.fore = colour
        else:
            self.back = colour

    def cells(self, glyphs: bytes) -> Row:
        """One bit means either blinking or a bright background, so a picture cannot have both."""
        fore, back = (self.back, self.fore) if self.reverse else (self.fore, self.back)
        if self.blink and self.ice:
            back |= BRIGHT
        if self.hidden:
            fore = back
        elif self.bold:
            fore |= BRIGHT
        self.made_bright_background |= back > GREY
        if self.blink and not self.made_bright_background:
            fore |= BLINK
        return b"".join(bytes((g, (GREY if g == 0x20 else fore) | back << 4)) for g in glyphs)


def _extended(codes: Iterator[int]) -> int:
    """The PC colour nearest to xterm's `2;red;green;blue` or `5;number`."""
    if next(codes, 0) == 2:
        return _nearest(next(codes, 0), next(codes, 0), next(codes, 0))
    number = next(codes, 0)
    if number < 16:
        return ANSI_ORDER[number & 7] | number & 8
    if number >= 232:
        return _nearest(*[8 + 10 * (number - 232)] * 3)
    steps = ((number - 16) // size % 6 for size in (36, 6, 1))
    return _nearest(*(step and 55 + 40 * step for step in steps))


def _nearest(red: int, green: int, blue: int) -> int:
    distances = [(red - r) ** 2 + (green - g) ** 2 + (blue - b) ** 2 for r, g, b in _RGB]
    return distances.index(min(distances))


class _Canvas:
    """The screen that a picture is drawn on. It keeps only the cells that a page can show."""

    def __init__(self, columns: int, ice: bool) -> None:
        self._columns, self._pen = columns, _Pen(ice)
        self._rows = [blank(WIDTH)] * HEIGHT
        self._x = self._y = 0
        self._saved = (0, 0)

    def art(self) -> Art:
        widths = [inked_width(row) for row in self._rows]
        while widths and not widths[-1]:
            widths.pop()
        rows = [pad(row, max(widths)) for row in self._rows[: len(widths)]]
        return Art(rows, self._pen.made_bright_background)

    def write(self, glyphs: bytes) -> None:
        """The last column wraps at once: editors save a full row with no line end."""
        at = 0
        while at < len(glyphs):
            count = min(len(glyphs) - at, self._columns - self._x)
            if self._y < HEIGHT:
                self._put(self._x, self._pen.cells(glyphs[at : at + min(count, WIDTH)]))
            down, self._x = divmod(self._x + count, self._columns)
            self._y += down
            at += count

    def end_line(self, down: int) -> None:
        self._x, self._y = 0, self._y + down

    def obey(self, command: bytes, parameters: bytes) -> None:
        if parameters == b"?33" and command in b"hl":
            self._pen.ice = command == b"h"
        if parameters.strip(b"0123456789;"):
            return
        numbers = [int(part[:5] or 0) for part in parameters.split(b";")]
        if command == b"m":
            self._pen.select(iter(numbers))
        elif command == b"t" and len(numbers) == 4:  # PabloDraw's 24-bit colours
            self._pen.choose(numbers[0] == 1, _nearest(*numbers[1:]))
        elif command in b"JK":
            self._erase(numbers[0], whole_rows=command == b"J")
        elif command == b"s":
            self._saved = (self._x, self._y)
        else:
            x, y = self._moved(command, numbers[0] or 1, [*numbers, 1][1])
            self._x, self._y = max(0, min(x, self._columns - 1)), max(0, y)

    def _moved(self, command: bytes, first: int, second: int) -> tuple[int, int]:
        x, y = self._x, self._y
        return {
            b"A": (x, y - first), b"B": (x, y + first), b"C": (x + first, y), b"D": (x - first, y),
            b"E": (0, y + first), b"F": (0, y - first), b"G": (first - 1, y),
            b"\t": ((x | 7) + 1, y),
            b"H": (second - 1, first - 1), b"f": (second - 1, first - 1), b"u": self._saved,
        }.get(command, (x, y))  # fmt: skip

    def _erase(self, part: int, whole_rows: bool) -> None:
        """`part` is 0 from the cursor on, 1 up to the cursor, and 2 for all."""
        cell = self._pen.cells(b" ")
        start, stop = {0: (self._x, WIDTH), 1: (0, self._x + 1)}.get(part, (0, WIDTH))
        if self._y < HEIGHT:
            self._put(start, cell * (min(stop, WIDTH) - start))
        if whole_rows:
            rows = {0: slice(self._y + 1, None), 1: slice(self._y)}.get(part, slice(None))
            self._rows[rows] = [cell * WIDTH] * len(self._rows[rows])
            if part == 2:
                self._x = self._y = 0

    def _put(self, x: int, cells: Row) -> None:
        row = self._rows[self._y]
        self._rows[self._y] = (row[: 2 * x] + cells + row[2 * x + len(cells) :])[: 2 * WIDTH]
