"""The room in the Descent, and the badges."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from door import kit
from games.towers import cards
from games.towers.cards import Card
from games.towers.content import EASY, HARD, MEDIUM, Library

DIFFICULTIES = (EASY,) * 3 + (MEDIUM,) * 4 + (HARD,) * 3
NEEDED = (4, 7, 9)  # right answers, for each lantern


def lanterns_for(right: int) -> int:
    return sum(right >= needed for needed in NEEDED)


def _deal(seed: int, library: Library) -> kit.Deal:
    """The categories take turns. A question comes twice only if there are not ten in all."""
    chance = kit.Random(seed)
    decks = cards.shuffled(library, chance)
    if not decks:
        raise ValueError("every question has been blanked, so there are none to ask")
    decks = [deck for deck in decks if cards.holds(deck, cards.FULL_DECK)] or decks
    asked = dict.fromkeys((deck.name for deck in decks), 0)
    dealt = []
    for turn, difficulty in enumerate(DIFFICULTIES):
        in_turn = [decks[(turn + step) % len(decks)] for step in range(len(decks))]
        unspent = (each for each in in_turn if cards.holds(each, asked[each.name].bit_count() + 1))
        deck = next(unspent, in_turn[0])
        index = cards.draw(deck, asked[deck.name], 0, chance, difficulty)
        asked[deck.name] |= 1 << index
        dealt.append(Card.of(deck, index))
    one, two, three = (f"Get {needed} of the {len(dealt)} right" for needed in NEEDED)
    return kit.Deal({"cards": to_builtins(dealt)}, (one, two, three))


def _missed(setup: kit.Setup, result: kit.Result) -> str:
    right = result.figures.get("right", 0)
    if not (short := next((needed - right for needed in NEEDED if needed > right), 0)):
        return ""
    answers = "One more right answer" if short == 1 else f"{short} more right answers"
    return f"{answers} would have earned {'another' if lanterns_for(right) else 'a'} lantern."


def _bot(play: Any, chance: kit.Random, skill: int) -> Iterator[tuple[int, str]]:
    from games.towers import bot

    return bot.keys(play, chance, skill)


ROOM = kit.Room(
    title="Ten questions",
    blurb="Type ten answers. The later ones are harder.",
    rules="Type each answer before its clock runs out. Spelling need not be perfect, and a surname"
    " will do. If you are close, you are asked once for more. A wrong answer costs nothing, so"
    " guess. The clock rests between questions.",
    deal=_deal,
    lanterns=lambda setup, result: lanterns_for(result.figures.get("right", 0)),
    missed=_missed,
    bot=_bot,
)
BADGES = (
    kit.Badge(
        key="topped_out",
        title="Topped Out",
        feat="Win a ranked game of Trivial Towers.",
        earned=lambda result: result.won and "floors" in result.figures,
    ),
    kit.Badge(
        key="master_builder",
        title="Master Builder",
        feat="Beat the Architect at Trivial Towers.",
        earned=lambda result: "computer" in result.tags,
    ),
    kit.Badge(
        key="magpie",
        title="Magpie",
        feat="Steal five floors in one game of Towers.",
        earned=lambda result: result.figures.get("stolen", 0) >= 5,
    ),
    kit.Badge(
        key="know_all",
        title="Know-All",
        feat="Get all ten right in the Towers room.",
        earned=lambda result: result.figures.get("right", 0) == len(DIFFICULTIES),
    ),
)
