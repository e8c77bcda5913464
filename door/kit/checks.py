"""Holds what a game hands back to the kit's rules, and words each mistake for its author."""

from typing import Any, get_args

import msgspec

from door.kit import requests as asks
from door.kit.displays import Narration
from door.kit.halls import Result
from door.kit.screen import Page
from door.kit.tables import TableStatus

_REQUESTS = frozenset(get_args(asks.Request))
_LISTS = (list, tuple)
_LARGEST_FIGURE = 2**63 - 1


class GameMistake(Exception):
    """A game broke a rule of the kit."""


def check_requests(requests: Any) -> None:
    if not isinstance(requests, _LISTS):
        raise GameMistake(f"`handle` returned {_kind(requests)}; return a list of requests")
    for request in requests:
        match request:
            case asks.Wake(at):
                _check_type("`Wake`'s time", at, int)
            case asks.Report(text, subject):
                _check_type("`Report`'s text", text, str)
                _check_json("`Report`'s subject", {} if subject is None else subject)
            case asks.Sound(text) | asks.ShowHall(text):
                _check_type(f"`{type(request).__name__}`'s text", text, str)
            case asks.Save(progress):
                _check_json("`Save`'s progress", progress)
            case asks.Record(result, seat):
                check_result(result)
                _check_type("`Record`'s seat", seat, int | None)
            case asks.Move(state, status):
                _check_json("`Move`'s state", state)
                _check_fields("`Move`'s status", status, TableStatus)
            case Result():
                raise GameMistake("a bare `Result` is no request; ask for `Record(result)`")
            case _ if type(request) not in _REQUESTS:
                raise GameMistake(f"`handle` returned {_kind(request)} as a request")


def check_result(result: Any) -> None:
    _check_type("`Record`'s result", result, Result)
    _check_type("a result's figures", result.figures, dict)
    for name, figure in result.figures.items():
        if not isinstance(figure, int) or abs(figure) > _LARGEST_FIGURE:
            raise GameMistake(f"the figure {name!r} is {figure!r}; use a whole number of 63 bits")
    _check_fields("a result", msgspec.structs.replace(result, figures={}), Result)
    for name in result.figures:
        _check_type("a figure's name", name, str)


def check_page(page: Any) -> None:
    if not isinstance(page, Page):
        raise GameMistake(f"`draw` returned {_kind(page)}; return a `Page`")
    try:
        rows = page.rows[:]
    except (TypeError, KeyError):
        raise GameMistake(f"a page's rows is {_kind(page.rows)}, not a list") from None
    _check_rows(rows)
    for name, text in (("keys", page.keys), ("title", page.title), ("spoiler", page.spoiler)):
        if not isinstance(text, str):
            raise GameMistake(f"a page's {name} is {_kind(text)}, not str")
    if page.spoiler_areas != ():
        _check_areas(page.spoiler_areas)
    if page.cursor is not None and not _is_numbers(page.cursor, 2):
        raise GameMistake(f"a page's cursor is {page.cursor!r}; give a column and a row, or None")


def check_key_help(pairs: Any) -> None:
    try:
        msgspec.convert(pairs, list[tuple[str, str]])
    except msgspec.ValidationError:
        raise GameMistake("`key_help` is not pairs of text") from None


def check_narration(narration: Any) -> None:
    _check_fields("what `narrate` returned", narration, Narration)


def _check_rows(rows: Any) -> None:
    for number, row in enumerate(rows):
        if not isinstance(row, bytes):
            raise GameMistake(f"row {number} of the page is {_kind(row)}; make rows with `ink`")
        if len(row) % 2:
            raise GameMistake(f"row {number} of the page ends in half a cell; make rows with `ink`")


def _check_areas(areas: Any) -> None:
    _check_type("a page's spoiler_areas", areas, list | tuple)
    for area in areas:
        if not _is_numbers(area, 4):
            raise GameMistake(f"a spoiler area is {area!r}; give a column, row, width and height")


def _is_numbers(value: Any, count: int) -> bool:
    return isinstance(value, _LISTS) and [*map(type, value)] == [int] * count


def _check_type(what: str, value: Any, wanted: Any) -> None:
    if not isinstance(value, wanted):
        raise GameMistake(f"{what} is {_kind(value)}, not {getattr(wanted, '__name__', wanted)}")


def _check_json(what: str, document: Any) -> None:
    _check_type(what, document, dict)
    try:
        msgspec.json.encode(document)
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise GameMistake(f"{what} is not JSON: {error}") from None


def _check_fields(what: str, value: Any, shape: type) -> None:
    _check_type(what, value, shape)
    try:
        msgspec.convert(msgspec.to_builtins(value), shape)
    except (TypeError, msgspec.ValidationError) as error:
        raise GameMistake(f"{what} has a wrong field: {error}") from None


def _kind(value: Any) -> str:
    return "None" if value is None else f"a `{type(value).__name__}`"
