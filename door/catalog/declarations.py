"""Checks what a game declares as it loads, since the menu and the halls use it for every caller."""

from collections.abc import Mapping, Sequence
from typing import Any

from door import kit
from door.descent.game import DESCENT
from door.kit.checks import GameMistake, check_key_help

_FIELDS: dict[type, dict[str, Any]] = {
    kit.Game: {
        "title": str, "blurb": str, "help": str, "order": int | float, "palette": kit.Palette,
        "halls": Sequence, "daily": kit.Hall | None, "commands": Mapping, "rules_version": int,
        "displays": list | tuple, "key_help": Sequence, "room": kit.Room | None,
        "challenge": kit.Challenge | None, "badges": Sequence,
    },
    kit.Palette: {"bar": int, "accent": int, "highlight": int},
    kit.Hall: {"key": str, "title": str, "size": int},
    kit.Room: {"title": str, "blurb": str, "rules": str, "halls": Sequence, "twists": Sequence},
    kit.Twist: {"key": str, "title": str, "rules": str, "weekdays": Sequence},
    kit.Badge: {"key": str, "title": str, "feat": str},
}  # fmt: skip


def check_declaration(game: Any, name: str) -> kit.Game:
    if not isinstance(game, kit.Game) or game.name != name:
        raise GameMistake(f"its entry point is not a `Game` named {name!r}")
    if name == DESCENT.name:
        raise GameMistake(f"the name {name!r} is the door's own")
    _check_fields(game, kit.Game)
    _check_fields(game.palette, kit.Palette)
    kit.blank(1, game.palette.accent | game.palette.highlight)  # raises if either is no colour
    if game.room:
        _check_room(game.room)
        if game.room.daily != bool(game.daily):
            raise GameMistake("`Room.daily` must say whether the game has a `daily`")
    for badge in game.badges:
        _check_fields(badge, kit.Badge)
    halls = game.every_hall()
    for hall in halls:
        _check_fields(hall, kit.Hall)
        if hall.size < 1:
            raise GameMistake(f"the hall {hall.key!r} has no places")
    check_key_help(game.key_help)
    if not isinstance(game.options(), kit.Options):
        raise GameMistake("`options` is not a subclass of `kit.Options`")
    return game


def _check_room(room: kit.Room) -> None:
    _check_fields(room, kit.Room)
    _check_fields(room.as_variant(), kit.Room)
    if not (room.deal or room.deal_day):
        raise GameMistake("a `Room` needs `deal` or `deal_day`")
    if room.twists and not room.deal_day:
        raise GameMistake("`Room.twists` needs `deal_day`, which is told the day's twist")
    for twist in room.twists:
        _check_fields(twist, kit.Twist)
    keys = [twist.key for twist in room.twists]
    if "" in keys or len(set(keys)) < len(keys):
        raise GameMistake("each of `Room.twists` needs a key of its own")


def _check_fields(declared: Any, shape: type) -> None:
    if not isinstance(declared, shape):
        raise GameMistake(f"{declared!r:.40} is not a `{shape.__name__}`")
    for name, kind in _FIELDS[shape].items():
        if not isinstance(value := getattr(declared, name), kind):
            raise GameMistake(f"`{shape.__name__}.{name}` cannot be {value!r:.40}")
