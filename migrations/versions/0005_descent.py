"""The Descent's rooms and awards, and what kind of play each is."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("plays", sa.Column("mode", sa.Text(), nullable=False, server_default=""))
    op.add_column("plays", sa.Column("lanterns", sa.Integer()))
    op.create_table(
        "rooms",
        sa.Column("day", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("make_up", sa.Boolean(), autoincrement=False, nullable=False),
        sa.Column("game", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("rules_version", sa.Integer(), nullable=False),
        sa.Column("failed", sa.Boolean(), nullable=False),
        sa.Column("deal", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("day", "make_up", "game", name=op.f("pk_rooms")),
    )
    op.create_table(
        "awards",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("play_id", sa.Integer()),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_awards_player_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["play_id"], ["plays.id"], name=op.f("fk_awards_play_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("player_id", "key", name=op.f("pk_awards")),
    )
    op.create_index(op.f("ix_awards_play_id"), "awards", ["play_id"])
