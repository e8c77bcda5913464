"""Lets a game's bot play it, on a clock of its own and with nothing drawn."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct

from door import kit
from door.base.clock import MINUTE
from door.catalog.guard import SLIPS
from door.catalog.guarded_play import GuardedPlay
from door.kit.checks import GameMistake

# The house rivals' usual skills, on the kit's scale. A beginner can beat the first.
RIVAL_SKILLS = (0.7, 1.35, 1.9, 2.4, 2.9)

_LONGEST_GAME = 20 * MINUTE
_MOST_STEPS = 100_000
_FORM = 0.5  # how far the best and worst days are from the usual, in the kit's skills

Step = tuple[int, Sequence[kit.Request]]  # an event's time, and what the game asked for


class BotTry(Struct, frozen=True):
    lanterns: int
    milliseconds: int
    result: kit.Result


def steps_by_bot(guarded: GuardedPlay, bot: kit.Bot, seed: int, skill: int) -> Iterator[Step]:
    """Play until there is a result. The clock moves by the bot's waits, so its pace is human."""
    wake_at: int | None = None
    is_over = False

    def send(event: kit.Event) -> Step:
        nonlocal wake_at, is_over
        requests = guarded.handle(event)
        for request in requests:
            if isinstance(request, kit.Wake):
                wake_at = request.at
            elif isinstance(request, kit.Record) and request.final:
                is_over = True
        return event.at, requests

    yield send(kit.Opened(now := 0))
    for wait, key in _presses(bot, guarded, seed, skill):
        before, now = now, now + wait
        while wake_at is not None and wake_at <= now and not is_over:
            before, wake_at = max(before + 1, wake_at), None
            yield send(kit.Tick(before))
            now = max(now, before)
        if key and not is_over:
            yield send(kit.Key(now, key))
        if is_over:
            return
        if now > _LONGEST_GAME:
            break
    raise GameMistake("its `bot` stopped before the game had a result")


def _presses(
    bot: kit.Bot, guarded: GuardedPlay, seed: int, skill: int
) -> Iterator[tuple[int, str]]:
    try:
        for wait, key in islice(bot(guarded.play, kit.Random(seed), skill), _MOST_STEPS):
            yield min(max(0, int(wait)), _LONGEST_GAME), str(key)
    except SLIPS as slip:
        raise GameMistake(f"its `bot` raised {type(slip).__name__}: {slip}") from slip


def try_room(
    game: kit.Game, setup: kit.Setup, seed: int, content: Any, skill: int, luck: int
) -> BotTry:
    """One try by the room's bot, at one of the kit's three skills. `luck` seeds the bot."""
    assert game.room and game.room.bot
    start = kit.Start(
        seed=seed, options=game.options(), name="Bot", content=content, mode="room", setup=setup
    )
    guarded = GuardedPlay(game, start)
    *_, (at, requests) = steps_by_bot(guarded, game.room.bot, luck, skill)
    result = [each.result for each in requests if isinstance(each, kit.Record)][-1]
    return BotTry(game.room.lanterns(setup, result), guarded.play_time(at), result)


def rivals_tries(
    game: kit.Game, setup: kit.Setup, seed: int, content: Any, form_seed: int
) -> tuple[BotTry, ...]:
    """A try for each of `RIVAL_SKILLS`. `form_seed` is the same in all of a day's rooms.

    A rival who is between two of the kit's skills plays as either.
    """
    forms, chance = kit.Random(form_seed), kit.Random(f"rivals {seed}")
    tries = []
    for usual in RIVAL_SKILLS:
        level = usual + _FORM * (2 * forms.random() - 1)
        skill = min(max(int(level + chance.random()), min(kit.SKILLS)), max(kit.SKILLS))
        tries.append(try_room(game, setup, seed, content, skill, chance.getrandbits(64)))
    return tuple(tries)
