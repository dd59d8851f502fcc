"""Ratings go on counting the duels of a player who has deleted their own account."""

import sqlalchemy as sa
from alembic import op

from carddoor.store.migrations.altering import altering

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("seat", sa.Column("rated_as", sa.Integer))
    with altering("rating") as batch:
        batch.drop_constraint("fk_rating_account_id", type_="foreignkey")
