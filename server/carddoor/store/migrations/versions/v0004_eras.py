"""Day totals outlast an all-time reset, in an era of their own, so that its undoing is quick."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_KEY = ("account_id", "game", "era", "day", "made_up")
_SUMS = ("points", "played", "won")


def upgrade() -> None:
    op.add_column("season", sa.Column("era", sa.Integer, nullable=False, server_default="0"))
    op.create_index("ix_season_game_put_away_by", "season", ["game", "put_away_by"])
    season = sa.table("season", *map(sa.column, ("id", "game", "era", "put_away_by")))
    other = season.alias()
    before_it = season.c.put_away_by.is_(None) | (other.c.put_away_by < season.c.put_away_by)
    era = sa.select(sa.func.coalesce(sa.func.max(other.c.put_away_by), 0))
    era = era.where(other.c.game == season.c.game, before_it)
    op.execute(season.update().values(era=era.scalar_subquery()))

    op.drop_table("day_total")
    day_total = op.create_table(
        "day_total",
        sa.Column("account_id", sa.Integer, nullable=False),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("era", sa.Integer, nullable=False),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("made_up", sa.Boolean, nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in _SUMS),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name="fk_day_total_account_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint(*_KEY, name="pk_day_total"),
        sqlite_with_rowid=False,
    )
    names = ("account_id", "game", "season_id", "day", "dealt_on", "score", "ending", "voided")
    game = sa.table("game", *map(sa.column, names)).c
    key = (game.account_id, game.game, season.c.era, game.day, game.day != game.dealt_on)
    won = sa.case((game.ending == "won", 1), else_=0)
    sums = sa.select(*key, sa.func.sum(game.score), sa.func.count(), sa.func.sum(won))
    sums = sums.where(game.season_id == season.c.id, ~game.voided).group_by(*key)
    op.execute(day_total.insert().from_select([*_KEY, *_SUMS], sums))
    op.create_index("day_tables", "day_total", [*_KEY[1:], *_SUMS])
