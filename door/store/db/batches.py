"""Changes to many rows, a batch at a time, so that no write holds the lock for long."""

from typing import Any

from sqlalchemy import Table, select, tuple_

from door.store.db.transaction import Transaction

ROWS = 200


def delete_some(tx: Transaction, table: Table, *conditions: Any, most: int = ROWS) -> int:
    """Delete one batch of the rows that match. Gives how many went."""
    return tx.db.execute(table.delete().where(_some(table, conditions, most))).rowcount


def update_some(tx: Transaction, table: Table, *conditions: Any, **values: Any) -> int:
    """Change one batch of the rows that match, so that they no longer do. Gives how many."""
    statement = table.update().where(_some(table, conditions, ROWS)).values(**values)
    return tx.db.execute(statement).rowcount


def _some(table: Table, conditions: tuple[Any, ...], most: int) -> Any:
    key = list(table.primary_key)
    return tuple_(*key).in_(select(*key).where(*conditions).limit(most).correlate(None))
