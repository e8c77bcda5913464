"""What has gone wrong lately, by topic. A fault that persists is logged and reported once."""

from msgspec import Struct
from sqlalchemy import select

from door.base.names import clean_text
from door.store.db.interbbs_schema import faults
from door.store.db.transaction import Transaction

KEPT = 100
_LONGEST = 400
_LATEST = select(faults).order_by(faults.c.at.desc(), faults.c.topic)


class Fault(Struct, frozen=True):
    at: int
    text: str


def note(tx: Transaction, topic: str, text: str) -> None:
    topic, text = topic[:_LONGEST], clean_text(text)[:_LONGEST]
    old = tx.get(faults, topic=topic)
    if old is None or old.text != text:
        tx.put(faults, {"topic": topic}, text=text, at=tx.now, reported=False)
        tx.log_lines.append(f"InterBBS: {text}")
        for surplus in tx.all(_LATEST.offset(KEPT)):
            tx.delete(faults, topic=surplus.topic)


def clear(tx: Transaction, topic: str) -> None:
    tx.delete(faults, topic=topic[:_LONGEST])


def latest(tx: Transaction) -> list[Fault]:
    return [Fault(row.at, row.text) for row in tx.all(_LATEST)]


def report(tx: Transaction) -> list[str]:
    """Give the faults that the sysop has not been given before, the oldest first."""
    new = [row.text for row in reversed(tx.all(_LATEST)) if not row.reported]
    tx.update(faults, {"reported": False}, reported=True)
    return new
