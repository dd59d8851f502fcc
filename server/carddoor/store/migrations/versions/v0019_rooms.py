"""Matches joined by a code, their rounds, who has left a seat, and a rating's last change."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("match", sa.Column("room_id", sa.Integer))
    op.add_column(
        "match", sa.Column("listed", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_index("ix_match_room_id", "match", ["room_id"])
    op.create_index("ix_match_code", "match", ["code"], unique=True)
    op.add_column("seat", sa.Column("room_seat", sa.Integer))
    op.add_column("seat", sa.Column("left_at", sa.DateTime))
    op.add_column("seat", sa.Column("exit", sa.String))
    # Stored ratings follow from the duels, and housekeeping works them out again.
    for table in ("rating", "rating_mark"):
        op.execute(sa.table(table).delete())
    op.add_column("rating", sa.Column("change", sa.Integer, nullable=False, server_default="0"))
