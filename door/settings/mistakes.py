"""Finds what is wrong in a table of settings, and says it in a sysop's words."""

import difflib
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import inspect

_MAY_HOLD_SECRETS = ("secret", "database", "boards")  # so no message repeats their values


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    choices = list(known)
    close = difflib.get_close_matches(name.lower(), choices, n=1)
    cure = f"did you mean `{close[0]}`?" if close else f"use one of {', '.join(choices)}"
    return f"unknown {kind} `{name}`: {cure}"


def find_mistake(table: Any, shape: type[msgspec.Struct], place: str) -> str | None:
    """The first mistake in a table. `place` is its name, or "" for the whole file."""
    where = f"[{place}] " if place else ""
    if not isinstance(table, dict):
        return f"`{place}` must be a section, headed [{place}]"
    fields = {field.name: field for field in msgspec.structs.fields(shape)}
    for key, value in table.items():
        if key not in fields:
            return where + _misplaced(key, value, fields, place)
        if mistake := _wrong_value(key, value, fields[key].type, place):
            return mistake
    missing = [name for name, field in fields.items() if field.required and name not in table]
    return f"{where}needs a `{missing[0]}`" if missing else None


def _misplaced(key: str, value: Any, known: Iterable[str], place: str) -> str:
    if not place and not isinstance(value, dict):
        return f"`{key}` is outside any section: move it under its heading, such as [board]"
    return unknown("key" if place else "section", key, known)


def _wrong_value(key: str, value: Any, annotation: Any, place: str) -> str | None:
    try:
        msgspec.convert(value, annotation, str_keys=True)
    except msgspec.ValidationError:
        kind, inner = _bare(inspect.type_info(annotation)), f"{place}.{key}".lstrip(".")
        if isinstance(kind, inspect.StructType):
            return find_mistake(value, kind.cls, inner)
        item = _bare(kind.item_type) if isinstance(kind, inspect.CollectionType) else None
        if isinstance(item, inspect.StructType) and isinstance(value, list):
            return next(filter(None, (find_mistake(each, item.cls, inner) for each in value)))
        given = "" if key in _MAY_HOLD_SECRETS else f", not {_as_typed(value)}"
        return f"[{place}] `{key}` must be {_wanted(kind)}{given}".removeprefix("[] ")
    return None


def _as_typed(value: Any) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    if isinstance(value, int) and value.bit_length() > 128:
        return "so large a number"
    return msgspec.json.encode(value).decode()[:40]


def _bare(kind: inspect.Type) -> inspect.Type:
    return kind.type if isinstance(kind, inspect.Metadata) else kind


def _wanted(kind: inspect.Type) -> str:
    match _bare(kind):
        case inspect.BoolType():
            return "true or false, without quotes"
        case inspect.IntType() | inspect.FloatType() as number:
            noun = "a whole number" if isinstance(number, inspect.IntType) else "a number"
            if number.ge is None:
                return noun
            return f"{noun} from {number.ge} " + ("up" if number.le is None else f"to {number.le}")
        case inspect.LiteralType(values=values):
            return "one of " + ", ".join(map(_as_typed, values))
        case inspect.StrType(pattern=str(pattern)):
            return f"text in quotes that fits {pattern.strip('^$')}"
        case inspect.StrType(max_length=int(most), min_length=least):
            return f"text in quotes, {least or 0} to {most} characters long"
        case inspect.StrType(min_length=least):
            return "text in quotes" + (", not empty" if least else "")
        case inspect.CollectionType(item_type=item, min_length=least):
            return (
                f"a list in [brackets]{', not empty' if least else ''}, each item {_wanted(item)}"
            )
        case inspect.DictType(key_type=key, value_type=item):
            return f"a table in {{braces}}, each key {_wanted(key)} and each value {_wanted(item)}"
    return "a table"
