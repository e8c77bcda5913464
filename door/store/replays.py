"""The recordings of plays."""

from door.store.schema import plays, recordings
from door.store.transaction import Transaction


def add_chunk(tx: Transaction, play: int, chunk: bytes) -> None:
    if tx.get(plays, id=play):  # it may have been given back
        tx.insert(recordings, play_id=play, chunk=chunk)
