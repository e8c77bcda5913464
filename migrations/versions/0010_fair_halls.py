"""Named champions, links between players, and what the pace of a play is judged by."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def _player(table: str) -> tuple[sa.Column[int], sa.ForeignKeyConstraint]:
    name = op.f(f"fk_{table}_player_id")
    return (
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=name, ondelete="CASCADE"),
    )


def upgrade() -> None:
    op.create_table(
        "champions",
        sa.Column("season_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("game", sa.Text(), autoincrement=False, nullable=False),
        *_player("champions"),
        sa.PrimaryKeyConstraint("season_id", "game", name=op.f("pk_champions")),
    )
    op.create_table(
        "links",
        sa.Column("id", sa.Integer(), nullable=False),
        *_player("links"),
        *(
            sa.Column(name, sa.Integer(), nullable=False)
            for name in ("absorbed", "kept", "last_result", "day")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_links")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_links_player_id"), "links", ["player_id"])
    op.add_column("plays", sa.Column("played_as", sa.Integer()))
    op.add_column(
        "plays", sa.Column("too_fast", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("journals", sa.Column("address", sa.Text(), nullable=False, server_default=""))
    # A score of 0 loses its place when these are done.
    op.execute(
        "INSERT INTO jobs (kind, player_id, game)"
        " SELECT DISTINCT 'rebuild', player_id, game FROM standings WHERE merit = 0"
    )
