"""Contests, and the results of those who enter them."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.create_table(
        "contest",
        sa.Column(
            "match_id",
            sa.Integer,
            sa.ForeignKey("match.id", ondelete="CASCADE"),
            primary_key=True,
            autoincrement=False,
        ),
        sa.Column("deals", sa.Integer, nullable=False),
        sa.Column("cards", sa.JSON, nullable=False),
        sa.Column("opens_at", sa.DateTime, nullable=False),
        sa.Column("closes_at", sa.DateTime, nullable=False),
        sa.Column("ended_at", sa.DateTime),
        sa.Column("is_public", sa.Boolean, nullable=False),
        sa.Column("week", sa.Date),
        sa.Column("member_id", sa.Integer, sa.ForeignKey("member_board.id")),
        sa.Column("maker_id", sa.Integer, sa.ForeignKey("account.id", ondelete="SET NULL")),
        sa.Column("series_id", sa.Integer),
        sa.Column("repeats", sa.Boolean, nullable=False),
        sa.Column("house_owes", sa.Integer, nullable=False),
    )
    op.create_index("ix_contest_is_public", "contest", ["is_public", "ended_at"])
    op.create_index("ix_contest_week", "contest", ["week"], unique=True)
    for column in ("maker_id", "series_id", "house_owes"):
        op.create_index(f"ix_contest_{column}", "contest", [column])
    op.add_column("seat", sa.Column("results", sa.String))
    entered = sa.text("results IS NOT NULL")
    op.create_index(
        "entries",
        "seat",
        ["account_id", "match_id"],
        sqlite_where=entered,
        postgresql_where=entered,
    )
