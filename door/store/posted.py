"""Which messages have been posted to each message area, so that none is posted twice."""

from door.store.db.transaction import Transaction

_REMEMBERED = 100  # messages; far more than are made while any one of them is due


def keys(tx: Transaction, area: str) -> list[str]:
    return tx.json_fact(_fact(area), list[str]) or []


def claim(tx: Transaction, area: str, key: str) -> bool:
    """Mark a message as posted, before it is. Gives False if it was marked already."""
    before = keys(tx, area)
    if key not in before:
        tx.set_json_fact(_fact(area), [*before, key][-_REMEMBERED:])
    return key not in before


def give_back(tx: Transaction, area: str, key: str) -> None:
    """Make a message due again, after the board has refused it."""
    tx.set_json_fact(_fact(area), [each for each in keys(tx, area) if each != key])


def _fact(area: str) -> str:
    return f"posted to {area.lower()}"
