"""The fingerprints of the SSH keys that log in as a handle."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column(
        "identities", sa.Column("ssh_keys", sa.JSON(), nullable=False, server_default="[]")
    )
