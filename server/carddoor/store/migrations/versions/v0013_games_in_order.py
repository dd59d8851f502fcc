"""An index of each player's games by id, so that counting badges reads only the new ones."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    only = sa.text("mode != 'practice'")
    op.create_index(
        "counted_games", "game", ["account_id", "id"], sqlite_where=only, postgresql_where=only
    )
