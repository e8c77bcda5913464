"""Each game's shelf of documents. A large one is stored in pieces, a write for each."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import msgspec
from msgspec import Struct
from sqlalchemy import bindparam, select

from door.base.errors import Refused, Unavailable
from door.store.db import batches
from door.store.db.schema import facts, shelf_pieces, shelves
from door.store.db.sessions import Store
from door.store.db.transaction import Transaction
from door.store.nodes import liveness

PIECE_BYTES = 256 * 1024
_GLANCE_SECONDS = 0.1
_VERSION = select(shelves.c.version).where(shelves.c.game == bindparam("game"))


class _Editor(Struct, frozen=True):
    """The process that is editing a shelf. Other editors wait for it, and nobody else does."""

    machine: str
    pid: int
    since: int
    token: str


def version(tx: Transaction, game: str) -> int:
    return tx.value(_VERSION, game=game) or 0


def documents(tx: Transaction, game: str) -> dict[str, str]:
    if (row := tx.get(shelves, game=game)) is None:
        return {}
    pieces = select(shelf_pieces.c.piece).filter_by(game=game, version=row.version)
    whole = b"".join(tx.values(pieces.order_by(shelf_pieces.c.number)))
    return msgspec.json.decode(whole, type=dict[str, str]) if whole else row.documents


class StoredShelf:
    """The kit's `Shelf`. It opens the store only if a command uses it."""

    def __init__(self, open_store: Callable[[], Store], game: str) -> None:
        self._open_store, self._game = open_store, game
        self._turn = f"editing {game}"  # the fact that names the editor

    def read(self) -> dict[str, str]:
        return self._open_store().read(documents, self._game)

    @contextmanager
    def edit(self) -> Iterator[dict[str, str]]:
        store = self._open_store()
        while (editor := store.write(self._take_turn)) is None:
            time.sleep(_GLANCE_SECONDS)
        try:
            before = self.read()
            after = dict(before)
            yield after
            if after != before:
                self._save(store, editor, after)
        finally:
            with suppress(Unavailable):  # the turn ends with the process anyway
                store.write(Transaction.delete, facts, name=self._turn, value=editor)

    def _take_turn(self, tx: Transaction) -> str | None:
        if held := tx.fact(self._turn):
            other = msgspec.json.decode(held, type=_Editor)
            if liveness.is_alive(other.machine, other.pid, other.since, tx.now):
                return None
        editor = _Editor(liveness.this_process(), os.getpid(), tx.now, os.urandom(8).hex())
        tx.set_fact(self._turn, held := msgspec.json.encode(editor).decode())
        return held

    def _save(self, store: Store, editor: str, after: dict[str, str]) -> None:
        """Readers see the old version until the last piece is in."""
        game, whole = self._game, msgspec.json.encode(after)
        size = len(whole) if len(whole) > PIECE_BYTES else 0
        starts, key = list(range(0, size, PIECE_BYTES)), {"game": game}

        def clear_unused(tx: Transaction) -> bool:
            unused = (shelf_pieces.c.game == game, shelf_pieces.c.version != version(tx, game))
            is_ours = tx.fact(self._turn) == editor
            return is_ours and batches.delete_some(tx, shelf_pieces, *unused, most=2) > 0

        def write_piece(tx: Transaction) -> bool:
            if tx.fact(self._turn) != editor:
                raise Refused("another command has edited it meanwhile; run this one again")
            new = version(tx, game) + 1
            if not starts:
                tx.put(shelves, key, version=new, documents={} if size else after)
                return False
            start = starts.pop()
            piece = whole[start : start + PIECE_BYTES]
            tx.insert(shelf_pieces, **key, version=new, number=start // PIECE_BYTES, piece=piece)
            return True

        for work in (clear_unused, write_piece, clear_unused):
            store.write_in_batches(work)
