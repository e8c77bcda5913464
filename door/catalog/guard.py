"""Wraps each hook of a game, so that what it raises or returns harms nobody else's play.

A play's own `start`, `handle` and `draw` are the runner's to guard.
"""

import logging
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from door import kit
from door.base.names import clean_text
from door.kit.checks import GameMistake, check_page, check_result

log = logging.getLogger(__name__)

SLIPS = (Exception, SystemExit)  # all that a game's code may raise by mistake
_LARGEST = 2**63 - 1  # the most that a database's column holds

# The latest failure in this process of each hook, by its game and its name.
faults: dict[tuple[str, str], str] = {}


class HookFailed(Exception):
    """A hook has failed, and no harmless answer could stand in. It has been logged already."""


def described(slip: BaseException) -> str:
    """The error in one line, for the log or the sysop."""
    return clean_text(str(slip) if isinstance(slip, GameMistake) else repr(slip))[:300]


def guarded(game: kit.Game) -> kit.Game:
    hook = _Hooks(game.name).wrap

    def hall(each: kit.Hall) -> kit.Hall:
        name = f"hall {each.key}"
        return replace(
            each,
            tally=hook(name, each.tally, _document),
            standing=hook(name, each.standing, _standing),
            show=hook(name, each.show, _line, lambda standing: f"{standing.value:,}"),
        )

    room = game.room and replace(
        game.room,
        deal=hook("room's deal", game.room.deal, _deal),
        deal_day=hook("room's deal", game.room.deal_day, _deal),
        lanterns=hook("room's lanterns", game.room.lanterns, _up_to(3), lambda *_: 0),
        missed=hook("room's missed", game.room.missed, _line, lambda *_: ""),
        halls=[*map(hall, game.room.halls)],
    )
    offer = game.challenge
    challenge = offer and replace(
        offer,
        progress=hook("challenge's progress", offer.progress, _up_to(100), lambda _: 0),
        merit=hook("challenge's merit", offer.merit, _merit, lambda _: ()),
        summary=hook("challenge's summary", offer.summary, _line, lambda result: result.outcome),
        setup=hook("challenge's setup", offer.setup, _document),
    )
    return replace(
        game,
        halls=[*map(hall, game.halls)],
        daily=game.daily and hall(game.daily),
        art=hook("art", game.art, _picture, list),
        narrow_art=hook("narrow_art", game.narrow_art, _picture, list),
        content=hook("content", game.content, lambda loaded: loaded),
        describe=hook("describe", game.describe, _line, lambda _: ""),
        may_see=hook("may_see", game.may_see, bool, lambda *_: False),
        merge_progress=hook("merge_progress", game.merge_progress, _document, lambda ours, _: ours),
        settle=hook("settle", game.settle, _ruling),
        warm_up=hook("warm_up", game.warm_up, lambda _: None, lambda: None),
        room=room,
        challenge=challenge,
        badges=[
            replace(each, earned=hook(f"badge {each.key}", each.earned, bool, lambda _: False))
            for each in game.badges
        ],
    )


class _Hooks:
    def __init__(self, game: str) -> None:
        self._game = game

    def wrap(
        self,
        name: str,
        hook: Callable[..., Any] | None,
        checked: Callable[[Any], Any],
        stand_in: Callable[..., Any] | None = None,
    ) -> Any:
        """`stand_in` answers for a hook that fails. With none, `HookFailed` is raised."""
        if hook is None:
            return None

        def call(*arguments: Any) -> Any:
            try:
                return checked(hook(*arguments))
            except SLIPS as slip:
                line = self._report(name, slip)
            if stand_in is None:
                raise HookFailed(line)
            return stand_in(*arguments)

        return call

    def _report(self, name: str, slip: BaseException) -> str:
        line = f"the game {self._game}: its {name} failed: {described(slip)}"
        if faults.get((self._game, name)) != line:  # a hall is asked for every row of every screen
            log.error("%s", line, exc_info=slip)
        faults[self._game, name] = line
        return line


def _expect(value: Any, holds: object, wanted: str) -> Any:
    if not holds:
        raise GameMistake(f"it gave {value!r:.40}, not {wanted}")
    return value


def _document(value: Any) -> Any:
    return _expect(value, isinstance(value, dict) and msgspec.json.encode(value), "a JSON object")


def _standing(value: Any) -> Any:
    sound = value is None or (
        isinstance(value, kit.Standing) and max(abs(value.value), abs(value.tie)) <= _LARGEST
    )
    return _expect(value, sound, "a `Standing` or None")


def _line(value: Any) -> str:
    return "".join(filter(str.isprintable, _expect(value, isinstance(value, str), "text")))


def _picture(rows: Any) -> Any:
    check_page(kit.Page(rows := list(rows)))
    return rows


def _up_to(most: int) -> Callable[[Any], Any]:
    return lambda value: _expect(value, type(value) is int and 0 <= value <= most, f"0 to {most}")


def _merit(value: Any) -> tuple[int, ...]:
    return tuple(msgspec.convert(value, list[int]))


def _ruling(value: Any) -> Any:
    _expect(value, isinstance(value, kit.Ruling) and isinstance(value.text, str), "a `Ruling`")
    if value.correction is not None:
        check_result(value.correction)
    return value


def _deal(value: Any) -> kit.Deal:
    _expect(value, isinstance(value, kit.Deal), "a `Deal`")
    return msgspec.json.decode(msgspec.json.encode(value), type=kit.Deal)
