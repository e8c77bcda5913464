"""Jobs done in batches, shelves stored in pieces, and indexes for a board that has grown old."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "jobs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("into_id", sa.Integer(), nullable=True),
        *(
            sa.ForeignKeyConstraint(
                [column], ["players.id"], name=op.f(f"fk_jobs_{column}"), ondelete="CASCADE"
            )
            for column in ("player_id", "into_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_jobs")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "shelf_pieces",
        sa.Column("game", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("version", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("piece", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("game", "version", "number", name=op.f("pk_shelf_pieces")),
    )
    op.add_column(
        "shared_tables", sa.Column("over", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    tables = sa.table("shared_tables", sa.column("status", sa.JSON()), sa.column("over"))
    op.execute(tables.update().where(tables.c.status["over"].as_boolean()).values(over=sa.true()))
    for columns in (["player_id", "id"], ["player_id", "game", "id"], ["player_id", "slot_day"]):
        op.create_index(op.f(f"ix_plays_{'_'.join(columns)}"), "plays", columns)
