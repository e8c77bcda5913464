"""The modes of a play, as `plays.mode` holds them. A game's own plays have the mode ""."""

from typing import Any

from door.store.plays.allotments import DAILY_NUMBER

ROOM = "room"  # a room of the Descent, taken on its day
MAKE_UP = "make-up"  # a room dealt afresh for a day that was missed
VARIANT = "variant"  # a room dealt for one player, as one of that game's own plays
CHALLENGE = "challenge"  # a taker's try at a deal that someone left
GUEST = "guest"  # a guest's classic game, which enters no hall
AFAR = "afar"  # a try at one of our challenges, on another board of an InterBBS league


def is_a_days_deal(play: Any) -> bool:
    """Whether it is a daily or a room. After a merge, a second try at one has a number below 0."""
    return bool(play.slot_number <= DAILY_NUMBER)


def is_one_try(play: Any) -> bool:
    return is_a_days_deal(play) or play.mode == CHALLENGE
