"""A game keeps the moves that were taken back, since they still count in a tie-break."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("game", sa.Column("taken_back", sa.String(), nullable=False, server_default=""))
