"""Each board's numbered log: how much of it a board holds, and what another lacks.

An entry names the one before it, and its own number is the time with a random tail. So a board that
is restored to an earlier state never gives out a number twice, even if it cannot tell that it was
restored. Its log branches, and both branches are passed on.
"""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

RANDOM_BITS = 28
HIGHEST = 2**62
MOST_SPANS = 64
_LAST_SECOND = 2**33  # in the year 2242, which leaves room for numbers above any clock's

Number = Annotated[int, Meta(ge=0, le=HIGHEST)]
Links = Mapping[int, int]  # each entry's number, and that of the one before it


class Span(Struct, frozen=True, array_like=True):
    """The entry `last` and all that lead up to it, back to `after`, which is not among them."""

    after: Number
    last: Number


class Holding(Struct, frozen=True, array_like=True):
    """What a board has of one log."""

    floor: Number = 0  # it wants nothing up to this number
    spans: Annotated[tuple[Span, ...], Meta(max_length=MOST_SPANS)] = ()

    @property
    def highest(self) -> int:
        return max([self.floor, *(span.last for span in self.spans)])


Summary = dict[bytes, Holding]  # by the public key of each log's board

UNWANTED = Holding(floor=HIGHEST)


def next_number(highest: int, seconds: int, chance: int) -> int:
    """Number a new entry above `highest`, even if the clock has gone back.

    `chance` is a random number of `RANDOM_BITS` bits.
    """
    return max(highest, min(seconds, _LAST_SECOND) << RANDOM_BITS) + 1 + chance


def spans_of(links: Links) -> tuple[Span, ...]:
    """Describe a log as spans, the newest first. A log with no gap and no branch is one span."""
    reaches_back_to: dict[int, int] = {}
    for number, previous in sorted(links.items()):
        reaches_back_to[number] = reaches_back_to.get(previous, previous)
    ends = sorted(links.keys() - links.values(), reverse=True)
    return tuple(Span(reaches_back_to[last], last) for last in ends)


def holding_of(links: Links, floor: int) -> Holding:
    return Holding(floor, spans_of(links)[:MOST_SPANS])


def lacking(links: Links, theirs: Holding) -> list[int]:
    """List the entries of ours that another board is certain to lack, the oldest first.

    Where a span of theirs runs through an entry that we lack, we cannot tell which branch it takes,
    and hold back all that it might cover. That never stalls: of the entries that only one of two
    boards has, the one with the highest number is always certain.
    """
    held: set[int] = set()
    uncertain: list[Span] = []
    for span in theirs.spans:
        number = span.last
        while number > span.after and number in links and number not in held:
            held.add(number)
            number = links[number]
        if number > span.after and number not in held:
            uncertain.append(Span(span.after, number))
    return sorted(
        number
        for number in links.keys() - held
        if number > theirs.floor and not any(each.after < number <= each.last for each in uncertain)
    )


def is_ahead(theirs: Summary, ours: Summary) -> bool:
    """Whether they hold a later entry of any log than we do."""
    return any(
        span.last > ours.get(board, Holding()).highest
        for board, holding in theirs.items()
        for span in holding.spans
    )
