"""A dropfile as numbered lines, and the errors that point at one of them."""

import codecs
import re
from pathlib import Path

from door.base.errors import TrapdoorError
from door.base.names import claimed_name

MAX_BYTES = 16 * 1024
MAX_NAME = 64
ENCODINGS = ("auto", "cp437", "utf-8")  # "auto" is the one that the format specifies

_LINE_END = re.compile(rb"\r*\n|\r")
_NUMBER = re.compile(r"([-+]?[0-9]{1,18})(?:\.[0-9]*)?")
_WRONG_TYPE = "check the dropfile type in the board's set-up for this door"


class DropfileError(TrapdoorError):
    """One line for the sysop. It never quotes the file, which may hold a password."""


class Dropfile:
    """Lines are counted from 1, as in the formats' specifications, and decoded only on demand."""

    def __init__(self, path: Path, content: bytes, encoding: str = "auto") -> None:
        self.path = path
        if len(content) > MAX_BYTES:
            raise self.error(f"is over {MAX_BYTES // 1024} KiB, too large for a dropfile")
        self.encoding = "cp437" if encoding == "auto" else encoding
        content = content.removeprefix(codecs.BOM_UTF8).rstrip(b"\x1a\0")
        if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise self.error("is UTF-16", "save it as plain text")
        self.bare_returns = b"\n" not in content  # its lines end in CR alone
        self.lines = _LINE_END.split(content)
        if not self.lines[-1]:
            self.lines.pop()

    def error(self, fault: str, cure: str = _WRONG_TYPE) -> DropfileError:
        return DropfileError(f"{self.path}: {fault}; {cure}")

    def expected(self, line: int, what: str) -> DropfileError:
        return self.error(f"line {line} should be {what}")

    def require(self, count: int, format_name: str) -> None:
        if len(self.lines) < count:
            fault = f"is cut off after line {len(self.lines)}" if self.lines else "is empty"
            raise self.error(f"{fault}, and a {format_name} has at least {count} lines")

    def text(self, line: int) -> str:
        if line > len(self.lines):
            return ""
        return self.lines[line - 1].decode(self.encoding, "replace").strip()

    def name(self, line: int) -> str:
        return claimed_name(self.text(line), MAX_NAME)

    def number(self, line: int, what: str) -> int:
        match = _NUMBER.fullmatch(self.text(line))
        if not match:
            raise self.expected(line, f"{what}, as a number")
        return int(match[1])

    def optional_number(self, line: int, what: str) -> int | None:
        return self.number(line, what) if self.text(line) else None

    def user_number(self, line: int) -> str | None:
        number = self.optional_number(line, "the user number")
        return None if number is None or number < 0 else str(number)

    def name_and_alias(self, name_line: int, alias_line: int | None) -> tuple[str, str]:
        name = self.name(name_line)
        alias = self.name(alias_line) if alias_line else ""
        # Talisman writes UNKNOWN for a missing real name, and x/84 the alias twice.
        if alias and name in ("", "UNKNOWN", f"{alias} {alias}"):
            name = alias
        if not name:
            raise self.expected(name_line, "the caller's name")
        return name, alias
