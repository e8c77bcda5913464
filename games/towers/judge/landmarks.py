"""Where the best-known buildings, sites and natural features are."""

from collections import defaultdict
from functools import cache

from games.towers.judge import places
from games.towers.judge.lexicon import own_list
from games.towers.judge.vocabulary import FEATURES, sorts
from games.towers.judge.words import Words, words


def load() -> None:
    _sites()


def lies_in(name: Words, where: Words) -> bool:
    """`where` is its town, or regions round it, or the one and then the other."""
    for town, region in _sites().get(_key(name), ()):
        rest = where[len(town) :] if where[: len(town)] == town else where
        around = places.regions(rest) if rest else []
        if around is not None and all(places.takes_in(each, region) for each in around):
            return True
    return False


def _key(name: Words) -> str:
    """Everest is Mount Everest, and Blarney its castle."""
    telling = [word for word in name if not sorts(word) & (FEATURES | {"building"})]
    return "".join(telling or name)


@cache
def _sites() -> dict[str, list[tuple[Words, Words]]]:
    sites = defaultdict(list)
    for line in own_list("landmarks.txt"):
        where, names = line.split(": ")
        town, _, region = where.rpartition(", ")
        site = words(town), words(region)
        for name in names.split(", "):
            sites[_key(words(name))].append(site)
    return dict(sites)
