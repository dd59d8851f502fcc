"""Graded deals, deal codes, badge tallies, and tie-breaks for the daily deals yet to be dealt."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column(
        "daily_deal",
        sa.Column("breaks_ties", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.add_column("game", sa.Column("tie_break", sa.Integer, nullable=False, server_default="0"))
    ended_unscored = sa.text("ended_at IS NOT NULL AND season_id IS NULL")
    op.drop_index("daily_results", "game")
    op.create_index(
        "daily_results",
        "game",
        [
            *("day", "game", "mode", "score", "tie_break", "account_id", "ending", "voided"),
            *("ended_at", "season_id"),
        ],
        sqlite_where=ended_unscored,
        postgresql_where=ended_unscored,
    )
    op.create_table(
        "graded_deal",
        sa.Column("game", sa.String, nullable=False),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("cards", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("game", "day", name="pk_graded_deal"),
    )
    op.create_table(
        "deal_code",
        sa.Column("code", sa.String, nullable=False),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("cards", sa.String, nullable=False),
        sa.Column("daily_on", sa.Date),
        sa.Column("made_on", sa.Date, nullable=False),
        sa.Column("made_by", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("code", name="pk_deal_code"),
        sa.UniqueConstraint("game", "cards", name="uq_deal_code_game_cards"),
    )
    op.create_index("ix_deal_code_made_on_made_by", "deal_code", ["made_on", "made_by"])
    op.create_table(
        "badge_tally",
        sa.Column("account_id", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("edition", sa.String, nullable=False),
        sa.Column("counts", sa.JSON, nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name="fk_badge_tally_account_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("account_id", name="pk_badge_tally"),
    )
