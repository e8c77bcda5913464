"""Lets a large league's ranks and board totals be read from indexes alone."""

from alembic import op

revision = "0020"
down_revision = "0019"

_PLACES, _DAYS = "interbbs_places", "interbbs_days"
_RANKING = ["game", "hall", "period", "merit", "tie", "at"]


def upgrade() -> None:
    op.drop_index(_name(_PLACES, _RANKING), _PLACES)
    for table, columns in (
        (_PLACES, [*_RANKING, "player_id"]),
        (_DAYS, ["board_id", "day", "lanterns"]),
    ):
        op.create_index(_name(table, columns), table, columns)


def _name(table: str, columns: list[str]) -> str:
    return op.f("_".join(["ix", table, *columns]))
