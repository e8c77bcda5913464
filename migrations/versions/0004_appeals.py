"""What a game needs in order to settle a caller's report or appeal."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("feedback", sa.Column("subject", sa.JSON()))
    op.add_column("feedback", sa.Column("result_id", sa.Integer()))
    for name in ("appeal", "settled"):
        op.add_column(
            "feedback", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
