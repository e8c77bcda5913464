"""The database schema, as Alembic revisions. Never edit one that has been released."""
