"""A player's choices of display and character set, for each kind of terminal."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("players", sa.Column("terminals", sa.JSON(none_as_null=True)))
