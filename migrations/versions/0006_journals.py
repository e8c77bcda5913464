"""Journals of games, from which a dropped one is resumed."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _owner(table: str, column: str, owner: str) -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_{column}")
    return sa.ForeignKeyConstraint([column], [f"{owner}.id"], name=name, ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "journals",
        sa.Column("id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("heading", sa.LargeBinary(), nullable=False),
        sa.Column("length", sa.Integer(), nullable=False),
        sa.Column("packed", sa.LargeBinary(), nullable=True),
        sa.Column("whole", sa.Boolean(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("node_id", sa.Integer(), nullable=False),
        sa.Column("process_id", sa.Integer(), nullable=False),
        sa.Column("table_id", sa.Integer(), nullable=True),
        sa.Column("offered", sa.Boolean(), nullable=False),
        sa.Column("giving_back", sa.Boolean(), nullable=False),
        sa.Column("parting", sa.LargeBinary(), nullable=True),
        _owner("journals", "player_id", "players"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_journals")),
    )
    op.create_index(op.f("ix_journals_player_id_state"), "journals", ["player_id", "state"])
    op.create_index(op.f("ix_journals_state_at"), "journals", ["state", "at"])
    op.create_table(
        "journal_batches",
        sa.Column("journal_id", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("lines", sa.LargeBinary(), nullable=False),
        _owner("journal_batches", "journal_id", "journals"),
        sa.PrimaryKeyConstraint("journal_id", "position", name=op.f("pk_journal_batches")),
    )
    op.create_table(
        "journal_plays",
        sa.Column("play_id", sa.Integer(), nullable=False),
        sa.Column("journal_id", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        _owner("journal_plays", "play_id", "plays"),
        _owner("journal_plays", "journal_id", "journals"),
        sa.PrimaryKeyConstraint("play_id", "journal_id", name=op.f("pk_journal_plays")),
    )
    op.create_index(op.f("ix_journal_plays_journal_id"), "journal_plays", ["journal_id"])
