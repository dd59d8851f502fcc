"""An open report outlasts its subject's account, and a deletion is noted until it is purged."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.add_column("report", sa.Column("about_was", sa.String))
    op.create_table(
        "unpurged",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_unpurged"),
        sqlite_autoincrement=True,
    )
