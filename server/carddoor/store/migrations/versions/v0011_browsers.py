"""Browsers and their sign-in links, calls that can be returned to, and a code for each result."""

import sqlalchemy as sa
from alembic import op

from carddoor.store.migrations.altering import altering

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "browser",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("account_id", sa.Integer, nullable=False),
        sa.Column("token_hash", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("signed_in_at", sa.DateTime, nullable=False),
        sa.Column("used_at", sa.DateTime, nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name="fk_browser_account_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_browser"),
        sa.UniqueConstraint("token_hash", name="uq_browser_token_hash"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_browser_account_id", "browser", ["account_id"])
    op.create_table(
        "sign_in_link",
        sa.Column("account_id", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("token_hash", sa.String, nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name="fk_sign_in_link_account_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("account_id", name="pk_sign_in_link"),
        sa.UniqueConstraint("token_hash", name="uq_sign_in_link_token_hash"),
    )
    op.add_column("call", sa.Column("return_key", sa.String))
    with altering("deal_code") as batch:
        batch.drop_constraint("uq_deal_code_game_cards", type_="unique")
        batch.add_column(sa.Column("score", sa.Integer))
    op.create_index("ix_deal_code_game_cards", "deal_code", ["game", "cards"])
