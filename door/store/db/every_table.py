"""Gives `metadata` with every table in it, even the InterBBS ones that a door does not load."""

from door.store.db import interbbs_schema, schema
from door.store.db.columns import metadata

__all__ = ["interbbs_schema", "metadata", "schema"]
