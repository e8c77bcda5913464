"""Takes off the HTML that comes with text copied from a web page."""

import html
import re
from collections.abc import Sequence

_STYLES = "a|abbr|b|big|cite|code|div|em|font|i|mark|p|small|span|strong|td|u"
_ATTRIBUTES = r"(\s+[\w-]+=[^<>]*)?"
_STYLE = re.compile(rf"</?({_STYLES}){_ATTRIBUTES}>", re.IGNORECASE)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&(#\d{1,7}|#x[\da-f]{1,6}|[a-z]\w{1,30});", re.IGNORECASE)
_ANY_TAG = re.compile(r"</[a-z]\w*>|<[a-z]\w*\s+[\w-]+=|<su[bp]>", re.IGNORECASE)
_ABOUT_MARKUP = re.compile(
    r"\b(x?html\d?|xml|markup|web ?pages?|(which|what|opening|closing) tags?(?! team))\b"
    r"(?![^<>]*>)",  # not in a link's address
    re.IGNORECASE,
)


def plain(text: str, answers: Sequence[str]) -> tuple[str, Sequence[str]]:
    """A question and its answers without markup, unless markup is what it asks about."""
    if _asks_about_markup(text):
        return text, answers
    return _plain(text), [_plain(answer) for answer in answers]


def remains(text: str, answers: Sequence[str]) -> bool:
    """Some tags carry meaning, as in 10<sup>2</sup>, and cannot simply be dropped."""
    return any(map(_ANY_TAG.search, (text, *answers))) and not _asks_about_markup(text)


def _asks_about_markup(text: str) -> bool:
    return bool(_ABOUT_MARKUP.search(text[:1000]))


def unescaped(text: str) -> str:
    """Only entities that end in a semicolon, so that `R&not` stays as it is."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _plain(text: str) -> str:
    return unescaped(_STYLE.sub("", _BREAK.sub(" ", text)))
