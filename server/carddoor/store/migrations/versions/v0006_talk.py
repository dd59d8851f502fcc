"""The wall, messages between players, and muting."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _owner(table: str, column: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], ["account.id"], name=name, ondelete="CASCADE")


def upgrade() -> None:
    muted: sa.Column[bool] = sa.Column(
        "muted", sa.Boolean(), nullable=False, server_default=sa.false()
    )
    op.add_column("account", muted)
    op.create_table(
        "wall_line",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        _owner("wall_line", "account_id"),
        sa.PrimaryKeyConstraint("id", name="pk_wall_line"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_wall_line_account_id_at", "wall_line", ["account_id", "at"])
    op.create_table(
        "message",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("to_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("shown", sa.Boolean(), nullable=False),
        _owner("message", "account_id"),
        _owner("message", "to_id"),
        sa.PrimaryKeyConstraint("id", name="pk_message"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_message_account_id_at", "message", ["account_id", "at"])
    op.create_index("ix_message_to_id", "message", ["to_id"])
    op.create_index("ix_message_shown", "message", ["shown"])
