"""Keeps each board's total for a month, so that a large league's table is read, not added up."""

from collections import Counter
from datetime import date

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"

_MONTHS = "interbbs_months"
_DAYS = sa.text("SELECT day, board_id, lanterns FROM interbbs_days")
_RACERS = sa.text(
    "SELECT period, board_id, count(*) FROM interbbs_places"
    " JOIN interbbs_players ON interbbs_players.id = player_id"
    " WHERE hall = 'depth' AND interbbs_places.key = :total GROUP BY period, board_id"
).bindparams(total=b"")


def upgrade() -> None:
    months = op.create_table(
        _MONTHS,
        sa.Column("month", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("board_id", sa.Integer, nullable=False),
        sa.Column("lanterns", sa.Integer, nullable=False),
        sa.Column("players", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("month", "board_id", name=op.f(f"pk_{_MONTHS}")),
        sa.ForeignKeyConstraint(
            ["board_id"],
            ["interbbs_boards.id"],
            name=op.f(f"fk_{_MONTHS}_board_id"),
            ondelete="CASCADE",
        ),
    )
    op.create_index(op.f(f"ix_{_MONTHS}_month_lanterns"), _MONTHS, ["month", "lanterns"])

    database = op.get_bind()
    totals: Counter[tuple[int, int]] = Counter()
    for day, board, lanterns in database.execute(_DAYS):
        totals[date.fromordinal(day).replace(day=1).toordinal(), board] += lanterns
    racers = Counter({(month, board): count for month, board, count in database.execute(_RACERS)})
    rows = [
        {"month": month, "board_id": board, "lanterns": total, "players": racers[month, board]}
        for (month, board), total in totals.items()
    ]
    op.bulk_insert(months, rows)
