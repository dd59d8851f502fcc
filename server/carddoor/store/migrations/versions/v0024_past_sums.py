"""Form and each player's record are summed as their days pass. Housekeeping fills them in."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def _owner(table: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_account_id"
    return sa.ForeignKeyConstraint(["account_id"], ["account.id"], name=name, ondelete="CASCADE")


def upgrade() -> None:
    op.add_column(
        "season", sa.Column("summed_before", sa.Date, nullable=False, server_default="0001-01-01")
    )
    op.create_index("ix_season_month", "season", ["month"])
    op.create_index("ix_seat_account_id_match_id", "seat", ["account_id", "match_id"])
    is_race = sa.text("kind = 'race'")
    op.create_index("races", "match", ["closed_at"], sqlite_where=is_race, postgresql_where=is_race)
    op.create_table(
        "form_total",
        *(
            sa.Column(name, sa.Integer, nullable=False)
            for name in ("season_id", "account_id", "points", "played", "won", "days")
        ),
        sa.PrimaryKeyConstraint("season_id", "account_id", name="pk_form_total"),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_form_total_season_id"),
        _owner("form_total"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_form_total_account_id", "form_total", ["account_id"])
    op.create_table(
        "summary",
        sa.Column("account_id", sa.Integer, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("before_month", sa.Date, nullable=False),
        sa.Column("before_match", sa.Integer, nullable=False),
        sa.Column("sums", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("account_id", "name", name="pk_summary"),
        _owner("summary"),
    )
