"""The two kinds of terminal that callers have."""

import codecs
import re

import pyte

from door.kit.screen import GLYPHS


class Xterm(pyte.Screen):
    """UTF-8, and the last column wraps only when more text comes."""

    utf8 = True

    def __init__(self):
        super().__init__(80, 24)
        self.replies = b""
        self._stream = pyte.Stream(self)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def receive(self, data):
        self._stream.feed(self.text_of(data))

    def text_of(self, data):
        return self._decoder.decode(data)

    def write_process_input(self, data):
        self.replies += data.encode()


class BbsTerminal(Xterm):
    """CP437 with its pictures. The last column wraps at once, and a clear homes the cursor."""

    utf8 = False

    def text_of(self, data):
        return "".join(chr(code) if code in b"\a\r\n\x1b" else GLYPHS[code] for code in data)

    def draw(self, data):
        for character in data:
            super().draw(character)
            if self.cursor.x == self.columns:
                self.carriage_return()
                self.linefeed()

    def erase_in_display(self, how=0, *args, **kwargs):
        super().erase_in_display(2)
        self.cursor_position()


def repeating(kind):
    """That kind, with the code that repeats the character before it."""

    class Repeating(kind):
        def text_of(self, data):
            text = super().text_of(data)
            return re.sub(r"(.)\x1b\[(\d+)b", lambda run: run[1] * (1 + int(run[2])), text)

    return Repeating
