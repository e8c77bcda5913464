"""Writes a commented sysop.toml from the keys' own defaults and descriptions."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args

import msgspec

from door.kit import Game, Options
from door.settings.sections import Sections

_OPENING = """\
# Trapdoor's settings. Each key is shown with its default, and any may be left out.
# An edit applies from the next game on, and `trapdoor check` finds mistakes.
# Paths are relative to this file."""


def template(games: Mapping[str, Game]) -> str:
    lines = [_OPENING]
    for name, section in msgspec.structs.asdict(Sections()).items():
        if isinstance(section, msgspec.Struct):
            lines += ["", "", f"[{name}]  # {section.__doc__}", *_keys(section)]
    for position, game in enumerate(games.values()):
        # The keys that every game has are explained only under the first.
        explained = [key.name for key in msgspec.structs.fields(Options)] if position else []
        lines += ["", "", f"[games.{game.name}]  # {game.title}", *_keys(game.options(), explained)]
    return "\n".join(lines) + "\n"


def _keys(section: msgspec.Struct, explained: Sequence[str] = ()) -> Iterator[str]:
    for field in msgspec.structs.fields(section):
        notes = [getattr(meta, "description", None) for meta in get_args(field.type)]
        if field.name not in explained:
            for line in "\n".join(filter(None, notes)).splitlines():
                yield from textwrap.wrap(line, 98, initial_indent="# ", subsequent_indent="# ")
        yield f"{field.name} = {_toml(getattr(section, field.name))}"


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {_toml(each)}' for key, each in value.items()) + "}"
    return msgspec.json.encode(value).decode()
