"""Member boards, and keys that wait to be bound."""

import sqlalchemy as sa
from alembic import op

from carddoor.store.migrations.altering import altering

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "pending_key",
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.String(), nullable=False),
        sa.Column("added_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name="fk_pending_key_account_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("account_id", "fingerprint", name="pk_pending_key"),
    )
    op.create_table(
        "member_board",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("tag", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=True),
        sa.Column("tag_key", sa.String(), nullable=True),
        sa.Column("secret_hash", sa.String(), nullable=True),
        sa.Column("networks", sa.JSON(), nullable=False),
        sa.Column("nodes", sa.Integer(), nullable=False),
        sa.Column("alias_first", sa.Boolean(), nullable=False),
        sa.Column("added_at", sa.DateTime(), nullable=False),
        sa.Column("removed_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_member_board"),
        sa.UniqueConstraint("name_key", name="uq_member_board_name_key"),
        sa.UniqueConstraint("tag_key", name="uq_member_board_tag_key"),
        sa.UniqueConstraint("secret_hash", name="uq_member_board_secret_hash"),
        sqlite_autoincrement=True,
    )
    with altering("door_identity") as identity:
        identity.add_column(sa.Column("member_id", sa.Integer(), nullable=True))
        identity.create_foreign_key(
            "fk_door_identity_member_id", "member_board", ["member_id"], ["id"]
        )
    op.create_index("ix_door_identity_member_id", "door_identity", ["member_id"])
