"""A game and a daily deal name the version of their rules and their options.

A game also says whether it expires with its day, as every game so far did.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for table in ("game", "daily_deal"):
        op.add_column(table, sa.Column("version", sa.Integer, nullable=False, server_default="1"))
        op.add_column(table, sa.Column("options", sa.JSON, nullable=False, server_default="{}"))
    op.add_column(
        "game", sa.Column("expires", sa.Boolean, nullable=False, server_default=sa.true())
    )
    game = _table("game", "id", "mode", "face_down")
    daily = _table("daily_deal")
    as_first_dealt = (
        sa.select(game.c.face_down)
        .where(game.c.game == daily.c.game, game.c.day == daily.c.day, game.c.mode == "daily")
        .order_by(game.c.id)
        .limit(1)
        .scalar_subquery()
    )
    for face_down in (False, True):
        for each, stored in ((game, game.c.face_down), (daily, as_first_dealt)):
            which = each.update().where(each.c.game == "tripeaks", stored == face_down)
            op.execute(which.values(options={"face_down": face_down}))


def _table(name: str, *columns: str) -> sa.TableClause:
    return sa.table(name, *map(sa.column, ("game", "day", *columns)), sa.column("options", sa.JSON))
