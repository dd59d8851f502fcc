"""Times of maintenance, and an index of the calls whose addresses have yet to be forgotten."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "closure",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("message", sa.String, nullable=False),
        sa.Column("starts_at", sa.DateTime, nullable=False),
        sa.Column("ended_at", sa.DateTime),
        sa.PrimaryKeyConstraint("id", name="pk_closure"),
        sqlite_autoincrement=True,
    )
    only = sa.text("address IS NOT NULL")
    op.create_index(
        "calls_with_addresses", "call", ["ended_at"], sqlite_where=only, postgresql_where=only
    )
