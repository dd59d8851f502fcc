"""A shared table is a match whose seats play hands together."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("seat", sa.Column("held_by", sa.Integer))
    op.add_column("seat", sa.Column("first_hand", sa.Integer))
    op.add_column(
        "seat", sa.Column("is_away", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("seat", sa.Column("badges", sa.JSON))
    op.create_table(
        "hand",
        sa.Column("match_id", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("cards", sa.String, nullable=False),
        sa.Column("moves", sa.String, nullable=False),
        sa.Column("points", sa.JSON, nullable=False),
        sa.Column("moved_at", sa.DateTime, nullable=False),
        sa.Column("clock_from", sa.DateTime, nullable=False),
        sa.ForeignKeyConstraint(
            ["match_id"], ["match.id"], name="fk_hand_match_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("match_id", "number", name="pk_hand"),
        sqlite_with_rowid=False,
    )
