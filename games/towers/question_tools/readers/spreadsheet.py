"""Reads CSV and TSV as spreadsheets save them, finding the columns by their headings."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from games.towers.question_tools.cells import unguard
from games.towers.question_tools.checks import tidy
from games.towers.question_tools.readers.found import Found, Unreadable

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50
_OTHER = "(other|alt|alternative|alternate|accepted|acceptable|additional)"
# Headings are matched in lower case, without spaces or punctuation.
_HEADINGS = {
    "question": re.compile("q|(trivia)?questions?(text)?|clue|prompt"),
    "answer": re.compile("(correct|right)?answers?(text|1)?|correct|solution"),
    "category": re.compile("(category|categories)(name)?|topic|subject|deck"),
    "alternative": re.compile(rf"({_OTHER}+(answer)?|answer|alias|alsoaccept(ed)?)\d+"),
    "alternatives": re.compile(f"{_OTHER}+(s|answers?)?|alias(es)?|alsoaccept(ed)?"),
    "choice": re.compile(r"(option|choice)[a-f1-6]|(answer)?[a-f]"),
    "wrong": re.compile(r"((incorrect|wrong)(answer)?|distractor|option|choice)s?\d*"),
}

Row = tuple[int, list[str]]


def read(text: str) -> list[Found]:
    lines = [line.rstrip(" ") + "\n" for line in text.split("\n")]
    for delimiter in _DELIMITERS:
        for at, line in enumerate(lines[:_HEADER_WITHIN]):
            roles = _roles(_cells(line, delimiter))
            if "question" in roles and "answer" in roles:
                return list(_under_header(roles, _rows(lines, delimiter, at + 1), at + 1))
    return _without_header(lines)


def _cells(line: str, delimiter: str) -> list[str]:
    """The start of one line, to look at."""
    return _trimmed(next(csv.reader([line[:2000]], delimiter=delimiter, skipinitialspace=True)))


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def _rows(lines: Sequence[str], delimiter: str, start: int = 0) -> Iterator[Row]:
    reader = csv.reader(islice(lines, start, None), delimiter=delimiter, skipinitialspace=True)
    at = start
    try:
        for cells in reader:
            end = start + reader.line_num
            if end > at + 1:  # a cell of several lines, or a stray quote that swallowed them
                list(csv.reader(lines[at:end], reader.dialect, strict=True))
            if _trimmed(cells):
                yield at + 1, [unguard(cell.strip()) for cell in cells]
            at = end
    except csv.Error:
        raise Unreadable(
            f"line {at + 1}: a quotation mark is not closed, or a cell is far too long"
        ) from None


def _roles(headings: Sequence[str]) -> list[str]:
    names = [re.sub(r"[\W_]", "", tidy(heading).lower()) for heading in headings]
    roles = [
        next((role for role, pattern in _HEADINGS.items() if pattern.fullmatch(name)), "")
        for name in names
    ]
    if "answer" not in roles and "a" in names and "b" not in names:
        roles[names.index("a")] = "answer"
    if "answer1" in names and roles.count("answer") > 1:  # numbered choices, and the right one
        for at, name in enumerate(names):
            roles[at] = "choice" if re.fullmatch(r"answer\d", name) else roles[at]
    return roles


def _under_header(roles: list[str], rows: Iterator[Row], header_line: int) -> Iterator[Found]:
    for role in ("question", "answer"):
        if roles.count(role) > 1:
            raise Unreadable(f"line {header_line}: two columns are headed as the {role}; keep one")
    had_choices = "choice" in roles or "wrong" in roles
    for line, cells in rows:
        values: dict[str, list[str]] = {role: [] for role in ("", *_HEADINGS)}
        for role, cell in zip(roles, cells + [""] * len(roles), strict=False):
            values[role].append(cell)
        (text,), (answer,) = values["question"], values["answer"]
        extra = cells[len(roles) :]
        if extra and not roles[-1].startswith("alternative"):
            yield Found(line, text, fault="more cells than headings (an unquoted comma?)")
        elif _HEADINGS["question"].fullmatch(text.lower()) and _roles(cells) == roles:
            continue  # the header again, where two files were joined
        elif not answer:
            yield Found(line, text)
        else:
            others = [part for cell in values["alternatives"] for part in re.split("[|;]", cell)]
            answers = [_chosen(answer, values["choice"]), *values["alternative"], *others, *extra]
            yield Found(line, text, answers, next(iter(values["category"]), ""), had_choices)


def _chosen(answer: str, choices: Sequence[str]) -> str:
    """Beside columns of choices, the answer may be only the letter or number of one."""
    if answer not in choices:
        for letter, number, choice in zip("abcdef", "123456", choices, strict=False):
            if answer.lower() in (letter, number):
                return choice
    return answer


def _without_header(lines: Sequence[str]) -> list[Found]:
    """Only two columns, a question and then its answer, are plain enough to need no headings."""
    sample = list(islice(filter(str.strip, lines), _HEADER_WITHIN))

    def pairs(delimiter: str) -> int:
        rows = (_cells(line, delimiter) for line in sample)
        return sum(len(cells) == 2 and _reads_as_question(*cells) for cells in rows)

    delimiter = max(_DELIMITERS, key=pairs)
    if 2 * pairs(delimiter) <= len(sample):
        raise Unreadable(
            "it is in no known format; a CSV file needs a row that heads its columns"
            " Question and Answer"
        )
    entries: list[Found] = []
    for line, (text, *rest) in _rows(lines, delimiter):
        fault = "more than two cells, and no headings to say what they are" if rest[1:] else ""
        if not entries and not _reads_as_question(text, ""):
            fault = "taken for a heading"
        entries.append(Found(line, text, rest, fault=fault))
    return entries


def _reads_as_question(text: str, answer: str) -> bool:
    return "?" in text or (len(text.split()) > 2 and len(text) > 2 * len(answer))
