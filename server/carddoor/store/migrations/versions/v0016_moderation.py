"""This adds timed sanctions, moderators, reports, announcements and blocked words."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    for column in (
        sa.Column("locked_until", sa.DateTime),
        sa.Column("muted_until", sa.DateTime),
        sa.Column("moderator", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("heard_announcement", sa.Integer, nullable=False, server_default="0"),
    ):
        op.add_column("account", column)
    _create(
        "sanction",
        _reference("sanction", "account_id", "account", "CASCADE", nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("until", sa.DateTime),
        sa.Column("reason", sa.String, nullable=False),
        sa.Column("sysop", sa.String),
        _reference("sanction", "moderator_id", "account", "SET NULL"),
    )
    _create(
        "report",
        _reference("report", "account_id", "account", "CASCADE", nullable=False),
        _reference("report", "about_id", "account", "CASCADE"),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("quoted", sa.JSON, nullable=False),
        sa.Column("closed_at", sa.DateTime, index=True),
    )
    _create(
        "report_answer",
        _reference("report_answer", "report_id", "report", "CASCADE", nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("from_sysop", sa.Boolean, nullable=False),
        sa.Column("shown", sa.Boolean, nullable=False, index=True),
    )
    _create(
        "announcement",
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("expires_at", sa.DateTime),
    )
    _create(
        "blocked_word",
        sa.Column("word", sa.String, nullable=False),
        sa.Column("names_only", sa.Boolean, nullable=False),
        sa.Column("added_at", sa.DateTime, nullable=False),
        sa.UniqueConstraint("word", name="uq_blocked_word_word"),
    )


def _create(table: str, *parts: Any) -> None:
    key = (
        sa.Column("id", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name=f"pk_{table}"),
    )
    op.create_table(table, *key, *parts, sqlite_autoincrement=True)


def _reference(table: str, name: str, to: str, on_delete: str, nullable: bool = True) -> Any:
    key = sa.ForeignKey(f"{to}.id", name=f"fk_{table}_{name}", ondelete=on_delete)
    return sa.Column(name, sa.Integer, key, nullable=nullable, index=True)
