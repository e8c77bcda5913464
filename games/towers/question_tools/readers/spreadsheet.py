"""Reads CSV and TSV as spreadsheets save them, finding the columns by their headings."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from games.towers.question_tools import markup
from games.towers.question_tools.checks import difficulty_named, tidy
from games.towers.question_tools.readers.choices import chosen, label_vote
from games.towers.question_tools.readers.found import Found, Unreadable
from games.towers.question_tools.readers.lines import Progress, lines_of, two_passes
from games.towers.question_tools.readers.rows import (
    Row,
    first_cells,
    is_spaced,
    may_be_one_number,
    may_be_split,
    rows,
)

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50
_OTHER = "(other|alt|alternative|alternate|accepted|acceptable|additional)"
# Headings are matched in lower case, without spaces or punctuation.
_HEADINGS = {
    "question": re.compile("q|(trivia)?questions?(text)?|clue|prompt"),
    "answer": re.compile("(correct|right)?answers?(text|1)?|correct|solution"),
    "category": re.compile("(category|categories)(name)?|topic|subject|deck"),
    "difficulty": re.compile("difficulty(level|rating)?|level"),
    "alternative": re.compile(rf"({_OTHER}+(answer)?|answer|alias|alsoaccept(ed)?)\d+"),
    "alternatives": re.compile(f"{_OTHER}+(s|answers?)?|alias(es)?|alsoaccept(ed)?"),
    "choice": re.compile(r"(option|choice)[a-f1-6]|(answer)?[a-f]"),
    "wrong": re.compile(r"((incorrect|wrong)(answer)?|distractor|option|choice)s?\d*"),
}
_TWO_READINGS = "can be read two ways (put quotation marks round a cell that holds a comma)"


class _Habits(Struct):
    """What the file's rows show as a whole, which decides how each one is read."""

    label_votes: int = 0  # that an answer names a choice
    space_votes: int = 0  # that a space follows each delimiter
    other_scale: bool = False

    def note(self, values: dict[str, list[str]], spaced: bool) -> None:
        (answer,) = values["answer"]
        self.label_votes += label_vote(answer, values["choice"])
        self.space_votes += 1 if spaced else -1
        for rating in values["difficulty"]:
            if answer and rating.isdecimal() and not difficulty_named(rating):
                self.other_scale = True


def read(text: str, progress: Progress) -> Iterator[Found]:
    opening = list(islice(_lines(text), _HEADER_WITHIN))
    for delimiter in _DELIMITERS:
        for number, line in enumerate(opening, 1):
            roles = _roles(first_cells(line, delimiter))
            if "question" in roles and "answer" in roles:
                return _under_header(roles, text, delimiter, number, progress)
    return _without_header(text, progress)


def _lines(text: str, progress: Progress | None = None) -> Iterator[str]:
    return (line.rstrip(" ") + "\n" for line in lines_of(text, progress))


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


def _under_header(
    roles: list[str], file_text: str, delimiter: str, header_line: int, progress: Progress
) -> Iterator[Found]:
    for role in ("question", "answer"):
        if roles.count(role) > 1:
            raise Unreadable(f"line {header_line}: two columns are headed as the {role}; keep one")
    surveying, reading = two_passes(progress)
    habits = _Habits()
    for row in rows(_lines(file_text, surveying), delimiter, header_line):
        habits.note(_by_role(roles, row), is_spaced(row.typed, delimiter))
    labels, spaced = habits.label_votes > 0, habits.space_votes > 0
    for row in rows(_lines(file_text, reading), delimiter, header_line):
        values = _by_role(roles, row)
        (text,), (answer,) = values["question"], values["answer"]
        extra = row.cells[len(roles) :]
        if row.fault:
            yield Found(row.line, row.cells[0], fault=row.fault)
        elif extra and not roles[-1].startswith("alternative"):
            yield Found(row.line, text, fault="more cells than headings (an unquoted comma?)")
        elif _HEADINGS["question"].fullmatch(text.lower()) and _roles(row.cells) == roles:
            continue  # the header again, where two files were joined
        elif not answer:
            yield Found(row.line, text)
        elif _reads_two_ways(roles, row.cells, row.typed, delimiter, spaced):
            yield Found(row.line, text, fault=_TWO_READINGS)
        elif (named := chosen(answer, values["choice"], labels)) is None:
            yield Found(row.line, text, fault="the answer names a choice that is not there")
        else:
            others = [
                part
                for cell in values["alternatives"]
                for part in re.split("[|;]", markup.unescaped(cell))
            ]
            difficulty = _first(values["difficulty"])
            yield Found(
                row.line,
                text,
                (*_answers([named, *values["alternative"]]), *others, *extra),
                _first(values["category"]),
                had_choices="choice" in roles or "wrong" in roles,
                difficulty=difficulty,
                other_scale=habits.other_scale and difficulty[:1].isdecimal(),
            )


def _first(cells: Sequence[str]) -> str:
    return cells[0] if cells else ""


def _reads_two_ways(
    roles: Sequence[str], cells: Sequence[str], line: str, delimiter: str, spaced: bool
) -> bool:
    """Whether the row would make sense too with two of its cells as one."""
    needed = (at for at, role in enumerate(roles) if role in ("question", "answer", "choice"))
    if len(cells) <= max(needed) + 1:
        return False
    after = roles.index("answer") + 1
    holds_words = after < len(roles) and roles[after].startswith(("alternative", "category"))
    if holds_words and may_be_one_number(line, cells[after - 1], cells[after]):
        return True
    return may_be_split(line, delimiter, spaced)


def _by_role(roles: Sequence[str], row: Row) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {role: [] for role in ("", *_HEADINGS)}
    for role, cell in zip(roles, row.cells + [""] * len(roles), strict=False):
        values[role].append(cell)
    return values


def _answers(cells: Sequence[str]) -> list[str]:
    """Bars part answers, as in the editor, unless they are the answer: `||` or `|x|`."""
    return [
        answer
        for cell in cells
        for answer in ([cell] if cell.startswith("|") or "||" in cell else cell.split("|"))
    ]


def _without_header(file_text: str, progress: Progress) -> Iterator[Found]:
    """Only two columns, a question and then its answer, are plain enough to need no headings."""
    sample = list(islice(filter(str.strip, _lines(file_text)), _HEADER_WITHIN))

    def pairs(delimiter: str) -> int:
        split = (first_cells(line, delimiter) for line in sample)
        return sum(len(cells) == 2 and _reads_as_question(*cells) for cells in split)

    delimiter = max(_DELIMITERS, key=pairs)
    if 2 * pairs(delimiter) <= len(sample):
        raise Unreadable(
            "it is in no known format; a CSV file needs a row that heads its columns"
            " Question and Answer"
        )
    for at, row in enumerate(rows(_lines(file_text, progress), delimiter)):
        text, *rest = row.cells
        fault = "more than two cells, and no headings to say what they are" if rest[1:] else ""
        if at == 0 and not _reads_as_question(text, ""):
            fault = "taken for a heading"
        yield Found(row.line, text, _answers(rest), fault=row.fault or fault)


def _reads_as_question(text: str, answer: str) -> bool:
    return "?" in text or (len(text.split()) > 2 and len(text) > 2 * len(answer))
