"""Callers' names and words, made safe to show on a screen, in a bulletin or in a log."""

import re
import unicodedata

NAME_LIMIT = 30
HANDLE_LIMIT = 20
HANDLE_RULE = f"A handle is 2 to {HANDLE_LIMIT} letters, digits, spaces or - _ . ' marks."
TAG_PATTERN = "^[A-Za-z0-9_-]{1,8}$"
HOME_BOARD = "BBS"  # the tag of a board that launches the door without --board

# Boards expand | and @ codes in display files, and these pictures are control codes in CP437.
_CODE_MARKS = dict.fromkeys(map(ord, "|@☺☻♥♦♣♠►◄↕¶§▬↑↓→←↔▲▼"), "_")
# Phones curl these marks as they are typed.
_SMART_MARKS = str.maketrans(
    {
        "\N{LEFT SINGLE QUOTATION MARK}": "'",
        "\N{RIGHT SINGLE QUOTATION MARK}": "'",
        "\N{LEFT DOUBLE QUOTATION MARK}": '"',
        "\N{RIGHT DOUBLE QUOTATION MARK}": '"',
        "\N{EN DASH}": "-",
        "\N{EM DASH}": "--",
        "\N{HORIZONTAL ELLIPSIS}": "...",
    }
)


def clean_text(text: str) -> str:
    """One line, with no control or invisible characters."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else " " for c in text)
    return " ".join(text.split())


def claimed_name(text: str, limit: int) -> str:
    """A name as a board gave it, with nothing left in it that a terminal would obey."""
    spaced = " ".join(text.split())
    return "".join(filter(str.isprintable, spaced))[:limit].strip()


def clean_name(name: str) -> str:
    return clean_text(name).translate(_CODE_MARKS)[:NAME_LIMIT].strip()


def name_key(name: str) -> str:
    """The name in the form used to compare it: without letter case or extra spaces."""
    return unicodedata.normalize("NFKC", clean_text(name)).casefold()


def as_keyed(text: str) -> str:
    """The text with a phone's curled marks made plain, so that every keyboard types it alike."""
    return unicodedata.normalize("NFC", text).translate(_SMART_MARKS)


def clean_handle(typed: str) -> str:
    return clean_text(as_keyed(typed))


def handle_key(typed: str) -> str:
    return name_key(as_keyed(typed))


def is_handle(name: str) -> bool:
    return bool(re.fullmatch(rf"[^\W_][\w .'-]{{1,{HANDLE_LIMIT - 1}}}", name))


def is_tag(tag: str) -> bool:
    return bool(re.fullmatch(TAG_PATTERN, tag))


def with_board(name: str, board: str) -> str:
    """A name as lists give it, so that a board's Zed is not taken for the handle Zed."""
    return f"{name} ({board})" if board else name
