import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Index, MetaData

from door.base.errors import Refused
from door.store.db import every_table, schema, upgrade
from door.store.db.sessions import Store
from door.store.nodes import nodes
from tests.store.db.indexes import INDEXES, NAMING

# On SQLite this rebuilds the table, which must not take the plays with it.
NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{previous}"

def upgrade():
    with op.batch_alter_table("players") as batch:
        batch.alter_column("first_day", type_=sa.BigInteger())
    {ending}
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(ending=""):
        folder = shutil.copytree(upgrade.MIGRATIONS, tmp_path / "migrations")
        source = NEXT_MIGRATION.format(previous=schema.REVISION, ending=ending)
        (folder / "versions" / "9000_next.py").write_text(source)
        monkeypatch.setattr(upgrade, "MIGRATIONS", folder)
        monkeypatch.setattr(upgrade, "REVISION", "9000")

    return install


def reopen(board):
    Store(board.settings, board.games, board.clock).close()


def revision(board):
    return board.read(lambda tx: upgrade.revision_of(tx.db))


def differences(tx):
    whole = MetaData(naming_convention=NAMING)
    for table in every_table.metadata.tables.values():
        copy = table.to_metadata(whole)
        for columns in INDEXES.get(table, ()):
            Index(None, *(copy.c[name] for name in columns.split()))
    return compare_metadata(MigrationContext.configure(tx.db), whole)


def test_the_migrations_make_exactly_the_schema(board):
    assert ScriptDirectory(str(upgrade.MIGRATIONS)).get_current_head() == schema.REVISION
    assert board.read(differences) == []


def test_a_newer_database_is_refused_untouched(board, zed):
    board.write(lambda tx: tx.db.exec_driver_sql("UPDATE alembic_version SET version_num = '9000'"))
    before = [board.rows(table) for table in every_table.metadata.tables.values()]
    with pytest.raises(Refused, match="newer release"):
        reopen(board)
    assert revision(board) == "9000"
    assert [board.rows(table) for table in every_table.metadata.tables.values()] == before


def test_an_upgrade_waits_for_older_processes_and_keeps_a_copy(board, zed, next_release):
    board.play(zed, score=5)
    next_release()
    with pytest.raises(Refused, match="an older Trapdoor is using it"):
        reopen(board)
    assert revision(board) == schema.REVISION

    board.write(nodes.retire, board.process)
    reopen(board)
    assert revision(board) == "9000"
    assert board.hall() == [("Zed", 5)]
    if board.store.path:
        [copy] = (board.store.path.parent / "backups").iterdir()
        with closing(sqlite3.connect(copy)) as db:
            kept = db.execute("SELECT version_num, name FROM alembic_version, players").fetchall()
        assert kept == [(schema.REVISION, "Zed")]


def test_a_migration_that_fails_changes_nothing(board, next_release):
    board.write(nodes.retire, board.process)
    next_release(ending="raise RuntimeError('power cut')")
    with pytest.raises(RuntimeError, match="power cut"):
        reopen(board)
    assert revision(board) == schema.REVISION
    assert board.read(differences) == []
