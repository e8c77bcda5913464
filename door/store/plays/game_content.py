"""Each game's shelf of documents. A large one is stored in pieces, a write for each."""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress

import msgspec
from msgspec import Raw
from sqlalchemy import bindparam, func, select

from door.base.errors import Refused, Unavailable
from door.base.progress import unwatched
from door.kit import progress_bar
from door.store.db import batches, sessions
from door.store.db.schema import facts, shelf_pieces, shelves
from door.store.db.sessions import Store
from door.store.db.transaction import Transaction
from door.store.nodes import liveness

PIECE_BYTES = 256 * 1024
_MOST_PIECES_UNWATCHED = 16  # a save of more takes long enough to need a progress bar
_GLANCE_SECONDS = 0.1
_VERSION = select(shelves.c.version).where(shelves.c.game == bindparam("game"))


class _Editor(liveness.Holder, frozen=True):
    """The process that is editing a shelf. Other editors wait for it, and nobody else does."""

    token: str  # tells two edits in one process apart


def version(tx: Transaction, game: str) -> int:
    return tx.value(_VERSION, game=game) or 0


def documents(tx: Transaction, game: str) -> dict[str, str]:
    if (row := tx.get(shelves, game=game)) is None:
        return {}
    # msgspec would unquote a document by way of one more copy of it, and it may be 100 MB.
    quoted = _quoted_documents(tx, game, row.version)
    return {name: json.loads(text) for name, text in quoted.items()} or row.documents


def _quoted_documents(tx: Transaction, game: str, number: int) -> dict[str, str]:
    """Each document as a JSON string, or none if this version of the shelf is not in pieces."""
    key = {"game": game, "version": number}
    query = select(shelf_pieces.c.number, func.length(shelf_pieces.c.piece)).filter_by(**key)
    sizes = sorted(tx.all(query))
    # Made at its full size and filled a piece at a time, so that it is in memory only once.
    whole, start = bytearray(sum(size for _, size in sizes)), 0
    for place, size in sizes:
        whole[start : start + size] = tx.get(shelf_pieces, **key, number=place).piece
        start += size
    found = msgspec.json.decode(whole, type=dict[str, Raw]) if whole else {}
    return {name: str(memoryview(text), "utf-8") for name, text in found.items()}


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
        """Become the editor, and give the fact that says so. Gives None if another is editing."""
        if (other := tx.json_fact(self._turn, _Editor)) and other.is_alive(tx.now):
            return None
        editor = _Editor(liveness.this_process(), os.getpid(), tx.now, os.urandom(8).hex())
        tx.set_json_fact(self._turn, editor)
        return tx.fact(self._turn)

    def _save(self, store: Store, editor: str, after: dict[str, str]) -> None:
        """Readers see the old version until the last piece is in."""
        game, whole = self._game, msgspec.json.encode(after)
        starts = range(0, len(whole), PIECE_BYTES) if len(whole) > PIECE_BYTES else ()

        def next_version(tx: Transaction) -> int:
            if tx.fact(self._turn) != editor:
                raise Refused("another command has edited it meanwhile; run this one again")
            return version(tx, game) + 1

        def write_piece(tx: Transaction, number: int, piece: bytes) -> None:
            tx.insert(shelf_pieces, game=game, version=next_version(tx), number=number, piece=piece)

        def put_in_use(tx: Transaction) -> None:
            inline = {} if starts else after
            tx.put(shelves, {"game": game}, version=next_version(tx), documents=inline)

        def clear_unused(tx: Transaction) -> bool:
            unused = (shelf_pieces.c.game == game, shelf_pieces.c.version != version(tx, game))
            is_ours = tx.fact(self._turn) == editor
            return is_ours and batches.delete_some(tx, shelf_pieces, *unused, most=2) > 0

        is_long = len(starts) > _MOST_PIECES_UNWATCHED
        with progress_bar("Saving") if is_long else nullcontext(unwatched) as progress:
            store.write_in_batches(clear_unused)
            for number, start in enumerate(starts):
                store.write(write_piece, number, whole[start : start + PIECE_BYTES])
                progress(number / len(starts))
                time.sleep(sessions.REST_SECONDS)
            store.write(put_in_use)
            store.write_in_batches(clear_unused)
