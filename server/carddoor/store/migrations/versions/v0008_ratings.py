"""Ratings as they stood after some duel, so that a look need not go through every one."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "rating",
        sa.Column("game", sa.String, nullable=False),
        sa.Column("account_id", sa.Integer, nullable=False),
        sa.Column("mean", sa.Double, nullable=False),
        sa.Column("doubt", sa.Double, nullable=False),
        sa.Column("played", sa.Integer, nullable=False),
        sa.Column("won", sa.Integer, nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name="fk_rating_account_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game", "account_id", name="pk_rating"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_rating_game_mean", "rating", ["game", "mean"])
    op.create_table(
        "rating_mark",
        sa.Column("game", sa.String, nullable=False),
        sa.Column("closed_at", sa.DateTime, nullable=False),
        sa.Column("duel_id", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("game", name="pk_rating_mark"),
    )
