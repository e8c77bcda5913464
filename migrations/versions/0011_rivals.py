"""Challenges, running scores, and callers' lines."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def _needed(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def _pointer(table: str, name: str, to: str, nullable: bool = False) -> sa.Column[Any]:
    key = sa.ForeignKey(f"{to}.id", name=op.f(f"fk_{table}_{name}"), ondelete="CASCADE")
    return sa.Column(name, sa.Integer(), key, nullable=nullable)


def _table(name: str, key: list[str], indexes: list[str], *parts: Any) -> None:
    numbered = key == ["id"]
    op.create_table(
        name,
        *([_needed("id", sa.Integer())] if numbered else []),
        *parts,
        sa.PrimaryKeyConstraint(*key, name=op.f(f"pk_{name}")),
        sqlite_autoincrement=numbered,
    )
    for columns in map(str.split, indexes):
        op.create_index(op.f("_".join(["ix", name, *columns])), name, columns)


def upgrade() -> None:
    op.add_column(
        "plays", sa.Column("seen", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.add_column("notices", sa.Column("record_play", sa.Integer()))
    op.add_column("notices", sa.Column("remark_id", sa.Integer()))
    op.create_index(op.f("ix_notices_record_play"), "notices", ["record_play"])
    _table(
        "challenges",
        ["id"],
        ["end_day", "player_id day", "to_id end_day"],
        _pointer("challenges", "player_id", "players", nullable=True),
        _needed("house", sa.Text()),
        _pointer("challenges", "to_id", "players", nullable=True),
        _pointer("challenges", "play_id", "plays", nullable=True),
        _needed("game", sa.Text()),
        _needed("rules_version", sa.Integer()),
        _needed("day", sa.Integer()),
        _needed("end_day", sa.Integer()),
        _needed("at", sa.BigInteger()),
        _needed("run", sa.JSON()),
        sa.UniqueConstraint("play_id", name=op.f("uq_challenges_play_id")),
    )
    _table(
        "takes",
        ["challenge_id", "player_id"],
        ["player_id", "play_id"],
        _pointer("takes", "challenge_id", "challenges"),
        _pointer("takes", "player_id", "players"),
        _pointer("takes", "play_id", "plays"),
        sa.Column("verdict", sa.Integer()),
    )
    _table(
        "rivalries",
        ["id"],
        ["rival_id", "player_id at"],
        _pointer("rivalries", "player_id", "players"),
        _pointer("rivalries", "rival_id", "players", nullable=True),
        _needed("house", sa.Text()),
        *(_needed(name, sa.Integer()) for name in ("wins", "losses", "draws")),
        _needed("at", sa.BigInteger()),
        sa.UniqueConstraint("player_id", "rival_id", name=op.f("uq_rivalries_player_id_rival_id")),
    )
    _table(
        "remarks",
        ["id"],
        ["running", "player_id running", "kind subject id", "kind id", "to_id id"],
        _pointer("remarks", "player_id", "players"),
        _needed("kind", sa.Text()),
        _pointer("remarks", "to_id", "players", nullable=True),
        sa.Column("subject", sa.Integer()),
        _needed("text", sa.Text()),
        _needed("at", sa.BigInteger()),
        _needed("running", sa.BigInteger()),
        _needed("removed", sa.Boolean()),
    )
    _table(
        "mutes",
        ["player_id", "muted_id"],
        ["muted_id"],
        _pointer("mutes", "player_id", "players"),
        _pointer("mutes", "muted_id", "players"),
    )
    _table(
        "voices",
        ["player_id"],
        [],
        _pointer("voices", "player_id", "players"),
        _needed("silenced", sa.Boolean()),
        _needed("refuses_pages", sa.Boolean()),
    )
