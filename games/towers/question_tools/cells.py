"""Keeps a cell as text in a spreadsheet, with an apostrophe that an import takes off again."""

import re

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# A formula, or what would come back as another number or a date. Plain whole numbers are safe.
_NOT_TEXT = re.compile(
    rf"""[=+\-@＝＋－＠]
    | (?!(0|[1-9]\d{{0,10}})$) [$£(]? \.? \d [\d.,/:%e+\- ]* (\)|[ap]m)? $
    | (\d+[ -])? {_MONTH} [\d ,-]* \d $
    | \d+[ -] {_MONTH} $""",
    re.IGNORECASE | re.VERBOSE,
)


def guard(text: str) -> str:
    return "'" + text if _NOT_TEXT.match(text.lstrip("'")) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell.lstrip("'")) else cell
