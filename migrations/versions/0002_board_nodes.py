"""The number that a board gives its caller's node, and a quick way to count the boards."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("nodes", sa.Column("board_node", sa.Integer()))
    op.create_index(op.f("ix_players_board"), "players", ["board"])
