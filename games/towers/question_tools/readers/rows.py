"""Splits CSV and TSV into rows, so that a stray quotation mark or comma spoils only its own."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from msgspec import Struct

from games.towers.question_tools.cells import unguard

OPEN_QUOTE = "a quotation mark is not closed, or a cell is far too long"
_MOST_LINES = 50  # in one row
_QUOTED = re.compile('"[^"]*"')


class Row(Struct, frozen=True):
    line: int
    typed: str  # its first line, as it stands in the file
    cells: list[str]
    fault: str = ""


def rows(lines: Iterable[str], delimiter: str, start: int = 0) -> Iterator[Row]:
    """The rows that are not empty, after the first `start` lines."""
    unread = islice(lines, start, None)
    ahead, number = deque(islice(unread, _MOST_LINES)), start + 1
    while ahead:
        cells, taken = _row(ahead, delimiter)
        if cells is None:
            yield Row(number, ahead[0], [ahead[0]], OPEN_QUOTE)
        elif trimmed(cells):
            yield Row(number, ahead[0], [unguard(cell.strip()) for cell in cells])
        for _ in range(taken):
            ahead.popleft()
        ahead.extend(islice(unread, taken))
        number += taken


def first_cells(line: str, delimiter: str) -> list[str]:
    """The start of one line, to look at."""
    return trimmed(next(csv.reader([line[:2000]], delimiter=delimiter, skipinitialspace=True)))


def trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def _row(lines: Sequence[str], delimiter: str) -> tuple[list[str] | None, int]:
    """The cells of the first row, if they can be told, and how many lines it takes."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return _badly_quoted(lines[0], delimiter), 1
    if any("\n" in cell and _has_swallowed_cells(cell, delimiter) for cell in cells):
        return None, 1
    return cells, reader.line_num


def _has_swallowed_cells(cell: str, delimiter: str) -> bool:
    """In a cell's own prose, a comma has a space after it or stands inside a number."""
    mark = re.escape(delimiter)
    return bool(re.search(rf"\t|\?{mark}|{mark}(?!\s|\d{{3}}\b)", cell))


def _badly_quoted(line: str, delimiter: str) -> list[str] | None:
    """Typed by hand: `"Hello" is by whom?` keeps its marks, and `"Who?" ,Me` does not."""
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return None
    if cells[-1].endswith("\n"):
        return None
    typed = [piece.strip() for piece in line.split(delimiter)]
    if len(typed) != len(cells):
        return cells
    return [
        cell if piece.endswith('"') and cell.strip() == piece[1:-1].replace('""', '"') else piece
        for cell, piece in zip(cells, typed, strict=True)
    ]


def is_spaced(line: str, delimiter: str) -> bool:
    """Whether a space follows every delimiter, as some people type them."""
    return {piece[:1] for piece in _pieces(line, delimiter)[1:]} - {"", '"', "\n"} == {" "}


def may_be_split(line: str, delimiter: str, spaced: bool) -> bool:
    """Whether a delimiter might be part of a cell's text, as in `Austen, Jane`.

    `spaced` says that most of the file's rows have spaces after their delimiters.
    """
    if delimiter not in ",;" or (spaced and is_spaced(line, delimiter)):
        return False
    return any(
        re.match(r' +[^\s"]', after) and re.match(r'[^\s"?]', before[-1:])
        for before, after in pairwise(_pieces(line, delimiter))
    )


def may_be_one_number(line: str, first: str, second: str) -> bool:
    """Whether two cells might be `8,848 m`."""
    head, tail = re.search(r"(?<![\d.])\d{1,3}$", first), re.match(r"\d{3}\b", second)
    return bool(head and tail and head[0] != tail[0]) and f"{first},{second}" in line


def _pieces(line: str, delimiter: str) -> list[str]:
    return _QUOTED.sub('""', line).split(delimiter)
