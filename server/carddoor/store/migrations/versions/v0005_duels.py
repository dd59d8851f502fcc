"""Duels, and the place of a game in one."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _player(column: str) -> sa.ForeignKeyConstraint:
    name = f"fk_duel_{column}"
    return sa.ForeignKeyConstraint([column], ["account.id"], name=name, ondelete="SET NULL")


def _unique_games(name: str, columns: list[str], condition: str) -> None:
    where = sa.text(condition)
    op.create_index(name, "game", columns, unique=True, sqlite_where=where, postgresql_where=where)


def upgrade() -> None:
    op.create_table(
        "duel",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("deals", sa.JSON(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=True),
        sa.Column("challenger_id", sa.Integer(), nullable=True),
        sa.Column("opponent_id", sa.Integer(), nullable=True),
        sa.Column("house", sa.String(), nullable=True),
        sa.Column("call_id", sa.Integer(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("voided", sa.Boolean(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=True),
        sa.Column("outcome", sa.String(), nullable=True),
        sa.Column("takers", sa.JSON(), nullable=True),
        sa.Column("closed_at", sa.DateTime(), nullable=True),
        _player("challenger_id"),
        _player("opponent_id"),
        sa.PrimaryKeyConstraint("id", name="pk_duel"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_duel_challenger_id", "duel", ["challenger_id"])
    op.create_index("ix_duel_opponent_id", "duel", ["opponent_id"])
    op.create_index("ix_duel_outcome_game_closed_at", "duel", ["outcome", "game", "closed_at"])

    op.add_column("game", sa.Column("duel_id", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("game", sa.Column("duel_side", sa.Integer(), nullable=True))
    op.add_column("game", sa.Column("duel_deal", sa.Integer(), nullable=True))
    op.drop_index("one_open_game", "game")
    _unique_games("one_open_game", ["account_id", "game", "mode", "duel_id"], "ended_at IS NULL")
    _unique_games("duel_games", ["duel_id", "duel_side", "duel_deal"], "duel_deal IS NOT NULL")
