"""The names that each play showed, and the table at which it was played."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

# A seat holds the name that its player sat down under, and a player's row the one they have now.
_EARLIER_NAMES = """
INSERT INTO shown_names (play_id, name, player_id)
SELECT play_id, name, min(player_id) FROM (
    SELECT plays.id AS play_id, players.name, players.id AS player_id
    FROM plays JOIN players ON players.id = plays.player_id
    UNION ALL
    SELECT own.play_id, other.name, other.player_id
    FROM seats AS own JOIN seats AS other ON other.table_id = own.table_id
    WHERE own.play_id IS NOT NULL
) AS shown GROUP BY play_id, name
"""
_EARLIER_TABLES = """
UPDATE plays SET table_id = (SELECT min(table_id) FROM seats WHERE play_id = plays.id)
WHERE id IN (SELECT play_id FROM seats)
"""


def upgrade() -> None:
    op.add_column("plays", sa.Column("table_id", sa.Integer()))
    op.create_index(op.f("ix_plays_table_id"), "plays", ["table_id"])
    op.create_table(
        "shown_names",
        sa.Column("play_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("player_id", sa.Integer()),
        sa.ForeignKeyConstraint(
            ["play_id"], ["plays.id"], name=op.f("fk_shown_names_play_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"],
            ["players.id"],
            name=op.f("fk_shown_names_player_id"),
            ondelete="SET NULL",
        ),
        sa.PrimaryKeyConstraint("play_id", "name", name=op.f("pk_shown_names")),
    )
    op.create_index(op.f("ix_shown_names_player_id"), "shown_names", ["player_id"])
    op.execute(_EARLIER_NAMES)
    op.execute(_EARLIER_TABLES)
