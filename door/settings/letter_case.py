"""Spells a sysop's choices as the settings do, whatever letter case they were typed in."""

from collections.abc import Iterable
from typing import Any

from msgspec import inspect


def as_listed(typed: Any, choices: Iterable[Any]) -> Any:
    """The one choice that differs only in letter case. With none or several, what was typed."""
    if not isinstance(typed, str):
        return typed
    alike = {each for each in choices if str(each).casefold() == typed.casefold()}
    return alike.pop() if len(alike) == 1 else typed


def with_choices_as_listed(value: Any, kind: inspect.Type) -> Any:
    """It goes to any depth, so that it also serves the options of other people's games."""
    match kind, value:
        case inspect.Metadata(type=inner), _:
            return with_choices_as_listed(value, inner)
        case inspect.LiteralType(values=choices), str():
            return as_listed(value, (each for each in choices if isinstance(each, str)))
        case inspect.EnumType(cls=choices), str():
            return as_listed(value, (each.value for each in choices if isinstance(each.value, str)))
        case inspect.UnionType(types=members), _:
            for member in members:
                value = with_choices_as_listed(value, member)
        case inspect.CollectionType(item_type=item), list():
            return [with_choices_as_listed(each, item) for each in value]
        case inspect.DictType(key_type=key_kind, value_type=item), dict():
            table = {
                with_choices_as_listed(key, key_kind): with_choices_as_listed(each, item)
                for key, each in value.items()
            }
            return table if len(table) == len(value) else value  # two spellings of one key
        case inspect.StructType(fields=fields), dict():
            kinds = {field.encode_name: field.type for field in fields}
            return {
                key: with_choices_as_listed(each, kinds.get(key, inspect.AnyType()))
                for key, each in value.items()
            }
    return value
