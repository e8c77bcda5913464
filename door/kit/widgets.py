"""Pieces that many screens share: marked text, boxes, help pages, numbers and a line of input."""

import re
import textwrap
from collections.abc import Sequence
from functools import lru_cache

from door.kit.screen import (
    BLUE,
    GREY,
    HEIGHT,
    WHITE,
    WIDTH,
    YELLOW,
    Palette,
    Row,
    centre,
    ink,
    on,
    pad,
    showable,
    width,
)

_MARK = re.compile(r"\[(.+?)\]")


@lru_cache(maxsize=1024)
def marked(text: str, colour: int = GREY, highlight: int = YELLOW) -> Row:
    """Text in which `[this]` is highlighted, brackets and all. Callers' text goes to `ink`."""
    parts = _MARK.split(text)
    return b"".join(
        ink(f"[{part}]", highlight) if index % 2 else ink(part, colour)
        for index, part in enumerate(parts)
    )


def box(rows: Sequence[Row], cells: int, colour: int = GREY, title: str = "") -> list[Row]:
    """The rows inside a border, `cells` wide in all, with a space each side."""
    label = ink(f" {title} ", WHITE)[: 2 * (cells - 4)] if title else b""
    return [
        ink("┌─", colour) + label + ink("─" * (cells - 3 - width(label)) + "┐", colour),
        *(ink("│ ", colour) + pad(row, cells - 4) + ink(" │", colour) for row in rows),
        ink("└" + "─" * (cells - 2) + "┘", colour),
    ]


def centred_lines(text: str, colour: int = GREY, cells: int = WIDTH, margin: int = 1) -> list[Row]:
    """The text wrapped to a width, with each line centred and `margin` cells free on each side."""
    lines = textwrap.wrap(showable(text), cells - 2 * margin)
    return [centre(ink(line, colour), cells) for line in lines]


def heading(text: str, palette: Palette, cells: int = WIDTH) -> Row:
    title = ink("── ", palette.accent) + ink(text + " ", WHITE)
    return pad(title + ink("─" * cells, palette.accent), cells)


def help_pages(text: str, palette: Palette, cells: int = WIDTH) -> list[list[Row]]:
    """Lay out instructions, keeping each section on one page where it fits.

    A line that starts with `# ` opens a section, an indented line stays as it is, and other lines
    are paragraphs to wrap. `[Keys]` are highlighted.
    """
    pages: list[list[Row]] = [[]]
    for section in re.split(r"^(?=# )", text.strip(), flags=re.MULTILINE):
        rows = _section(section.strip("\n"), palette, cells) if section else []
        if pages[-1] and len(pages[-1]) + len(rows) > HEIGHT:
            pages.append([])
        for row in rows:
            if len(pages[-1]) == HEIGHT:
                pages.append([])
            pages[-1].append(row)
    return pages


def _section(text: str, palette: Palette, cells: int) -> list[Row]:
    rows = [b""]
    joined = re.sub(r"^([^\s#].*(?:\n[^\s#].*)*)", _one_line, text, flags=re.MULTILINE)
    for line in joined.split("\n"):
        if line.startswith("# "):
            rows.append(ink(" ") + heading(line[2:], palette, cells - 2))
            continue
        rows += [
            marked(part, GREY, palette.highlight)[: 2 * cells] for part in _fitted(line, cells)
        ]
    return rows


def _fitted(line: str, cells: int) -> list[str]:
    margin = "   " if cells >= WIDTH else " "
    if line[:1].strip():
        return [margin + part for part in textwrap.wrap(line, cells - 2 * len(margin))]
    if cells >= WIDTH or len(margin + line) <= cells:
        return [margin + line]
    # A table's columns cannot stand side by side here, so each of its lines hangs instead.
    return textwrap.wrap(
        " ".join(line.split()), cells, initial_indent="  ", subsequent_indent="    "
    )


def _one_line(paragraph: re.Match[str]) -> str:
    return paragraph[0].replace("\n", " ")


def clock(milliseconds: int) -> str:
    """A time in whole seconds, as `1:07`."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes}:{seconds:02}"


def stopwatch(milliseconds: int) -> str:
    """A time to the millisecond, as `1:07.250`."""
    return f"{clock(milliseconds)}.{milliseconds % 1000:03}"


class TextField:
    """One line of input. Enter and Esc are left to its owner."""

    def __init__(self, limit: int, text: str = "", masked: bool = False) -> None:
        self.limit, self.masked = limit, masked
        self.text = text[:limit]
        self.caret = len(self.text)

    def press(self, key: str) -> bool:
        """Apply a key's name. False means that the field was too full to take it."""
        before, after = self.text[: self.caret], self.text[self.caret :]
        if len(key) == 1:
            if len(self.text) >= self.limit:
                return False
            before += key
        elif key == "backspace":
            before = before[:-1]
        elif key == "delete":
            after = after[1:]
        elif key == "ctrl-u":
            before = after = ""
        self.text = before + after
        moves = {"left": len(before) - 1, "right": len(before) + 1, "home": 0, "end": self.limit}
        self.caret = max(0, min(moves.get(key, len(before)), len(self.text)))
        return True

    def draw(self, cells: int, colour: int = WHITE | on(BLUE)) -> Row:
        """The field at this width, scrolled to keep the caret in sight."""
        hidden = width(self._inked(self.caret)) - self.column(cells)
        return pad(self._inked(self.limit, colour)[2 * hidden :], cells, colour)

    def column(self, cells: int) -> int:
        """Where the caret stands in a field of this width."""
        return min(width(self._inked(self.caret)), cells - 1)

    def _inked(self, upto: int, colour: int = GREY) -> Row:
        text = self.text[:upto]
        return ink("*" * len(text) if self.masked else text, colour)


def capitalised(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def counted(number: float, thing: str) -> str:
    """A number with its noun: "1 day", "2,000 days" or "1.5 lanterns"."""
    figure = f"{number:,}".removesuffix(".0")
    return f"{figure} {noun_for(number, thing)}"


def noun_for(number: float, thing: str) -> str:
    """The noun alone, as it goes with this number: "day" or "days"."""
    if number == 1:
        return thing
    return f"{thing}es" if thing.endswith("s") else f"{thing}s"
