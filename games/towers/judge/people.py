"""The full name of whoever a quiz means by a surname, so that a typed forename can be checked."""

from functools import cache

from games.towers.judge.lexicon import own_list
from games.towers.judge.words import Words, spelled


def load() -> None:
    _by_surname()


def forenames_of(surname: str) -> Words:
    return _by_surname().get(surname, ())


@cache
def _by_surname() -> dict[str, Words]:
    names = (spelled(name) for line in own_list("people.txt") for name in line.split(", "))
    return {name[-1]: name[:-1] for name in names}
