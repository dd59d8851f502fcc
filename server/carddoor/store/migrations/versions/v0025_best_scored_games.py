"""A player's best game is found without reading past their duels and daily deals."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    scored = sa.text("ended_at IS NOT NULL AND season_id IS NOT NULL")
    op.drop_index("ended_games_by_score", "game")
    op.create_index(
        "ended_games_by_score",
        "game",
        ["account_id", "game", "score"],
        sqlite_where=scored,
        postgresql_where=scored,
    )
