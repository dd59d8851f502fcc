"""When each rating last moved, and its rounded points, by which the ladder is ordered."""

import sqlalchemy as sa
from alembic import op

from carddoor.store.migrations.altering import altering

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    # Stored ratings follow from the duels, and housekeeping works them out again.
    for table in ("rating", "rating_mark"):
        op.execute(sa.table(table).delete())
    op.drop_index("ix_rating_game_mean", "rating")
    with altering("rating") as batch:
        batch.add_column(sa.Column("points", sa.Integer, nullable=False))
        batch.add_column(sa.Column("played_at", sa.DateTime, nullable=False))
