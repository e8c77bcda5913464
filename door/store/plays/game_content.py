"""Each game's shelf of documents."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import bindparam, select

from door.store.db.schema import shelves
from door.store.db.sessions import Store
from door.store.db.transaction import Transaction

_VERSION = select(shelves.c.version).where(shelves.c.game == bindparam("game"))


def version(tx: Transaction, game: str) -> int:
    return tx.value(_VERSION, game=game) or 0


def documents(tx: Transaction, game: str) -> dict[str, str]:
    row = tx.get(shelves, game=game)
    return row.documents if row else {}


class StoredShelf:
    """The kit's `Shelf`. It opens the store only if a command uses it."""

    def __init__(self, open_store: Callable[[], Store], game: str) -> None:
        self._open_store, self._game = open_store, game

    def read(self) -> dict[str, str]:
        return self._open_store().read(documents, self._game)

    @contextmanager
    def edit(self) -> Iterator[dict[str, str]]:
        with self._open_store().transaction(writing=True) as tx:
            before = documents(tx, self._game)
            after = dict(before)
            yield after
            if after != before:
                key = {"game": self._game}
                tx.put(shelves, key, version=version(tx, self._game) + 1, documents=after)
