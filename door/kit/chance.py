"""Random numbers that are the same for a seed on every Python, so a stored play never changes."""

from collections.abc import MutableSequence, Sequence
from hashlib import blake2b
from typing import TypeVar

Item = TypeVar("Item")

_BLOCK_BITS = 512


class Random:
    """Has the methods of `random.Random`, whose own sequences may differ between Pythons.

    The bits are BLAKE2b of the seed and a counter, so knowing part of a deal never foretells the
    rest.
    """

    __slots__ = ("_bits", "_blocks", "_count", "_seed")

    def __init__(self, seed: int | str) -> None:
        self._seed = str(seed).encode()
        self._blocks = self._bits = self._count = 0

    def getrandbits(self, count: int) -> int:
        while self._count < count:
            block = blake2b(b"%d %s" % (self._blocks, self._seed)).digest()
            self._bits |= int.from_bytes(block, "little") << self._count
            self._blocks += 1
            self._count += _BLOCK_BITS
        taken = self._bits & ((1 << count) - 1)
        self._bits >>= count
        self._count -= count
        return taken

    def random(self) -> float:
        return self.getrandbits(53) / (1 << 53)

    def randrange(self, start: int, stop: int | None = None) -> int:
        if stop is None:
            start, stop = 0, start
        if stop <= start:
            raise ValueError(f"there is no number from {start} up to {stop}")
        size = (stop - start - 1).bit_length()
        while (drawn := start + self.getrandbits(size)) >= stop:
            pass
        return drawn

    def randint(self, lowest: int, highest: int) -> int:
        return self.randrange(lowest, highest + 1)

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.randrange(len(items))]

    def shuffle(self, items: MutableSequence[Item]) -> None:
        self._shuffle_first(items, len(items))

    def sample(self, items: Sequence[Item], count: int) -> list[Item]:
        if not 0 <= count <= len(items):
            raise ValueError(f"{count} cannot be taken from {len(items)}")
        drawn = list(items)
        self._shuffle_first(drawn, count)
        return drawn[:count]

    def _shuffle_first(self, items: MutableSequence[Item], count: int) -> None:
        for place in range(count):
            other = self.randrange(place, len(items))
            items[place], items[other] = items[other], items[place]
