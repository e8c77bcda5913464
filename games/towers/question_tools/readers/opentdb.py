"""Reads a saved reply from the Open Trivia Database, in any of its encodings."""

import html
import re
from base64 import b64decode
from collections.abc import Callable, Iterator
from urllib.parse import unquote_plus

import msgspec

from games.towers.question_tools.readers.found import Found, Unreadable
from games.towers.question_tools.readers.lines import Progress

_CODES = {
    1: "too few questions matched",
    2: "an invalid parameter",
    3: "an unknown session token",
    4: "the session token has no questions left",
    5: "too many requests",
}
_PERCENT_ENCODED = re.compile("%[0-9A-Fa-f]{2}|[a-z][+]")
_TYPES_IN_BASE64 = ("bXVsdGlwbGU=", "Ym9vbGVhbg==")


class _Result(msgspec.Struct):
    question: str | None = None
    correct_answer: str | int | None = None
    category: str | None = None
    difficulty: str | int | None = None
    type: str = ""


class _Reply(msgspec.Struct):
    response_code: int = 0
    results: list[_Result] | None = None


def recognises(text: str) -> bool:
    return bool(re.match(r'\s*({\s*["}]|\[\s*[\[{\]])', text))


def read(utf8: bytes, progress: Progress) -> Iterator[Found]:
    try:
        reply = msgspec.json.decode(utf8, type=_Reply, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(f"it is not Open Trivia DB's JSON: {error}") from None
    if code := reply.response_code:
        cause = _CODES.get(code, "an error")
        raise Unreadable(f"Open Trivia DB answered with code {code} ({cause}); download it again")
    if reply.results is None:
        raise Unreadable("it is not Open Trivia DB's JSON: it has no `results`")
    decode = _decoder(reply.results)
    for number, result in enumerate(reply.results, 1):
        progress(number / len(reply.results))
        fields = (result.question, result.correct_answer, result.category, result.difficulty)
        try:
            text, answer, category, difficulty = (
                "" if each is None else decode(str(each)) for each in fields
            )
            found = Found(number, text, [answer], category, had_choices=True, difficulty=difficulty)
        except ValueError:
            found = Found(number, result.question or "", fault="badly encoded")
        yield found


def _decoder(results: list[_Result]) -> Callable[[str], str]:
    if any(result.type in _TYPES_IN_BASE64 for result in results):
        return lambda text: b64decode(text, validate=True).decode()
    questions = [result.question for result in results if result.question]
    if not any(" " in each for each in questions) and any(map(_PERCENT_ENCODED.search, questions)):
        return lambda text: unquote_plus(text, errors="strict")
    return html.unescape
