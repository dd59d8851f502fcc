"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "account",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("handle", sa.String(), nullable=False),
        sa.Column("handle_key", sa.String(), nullable=False),
        sa.Column("password_hash", sa.String(), nullable=True),
        sa.Column("locked", sa.Boolean(), nullable=False),
        sa.Column("ranked", sa.Boolean(), nullable=False),
        sa.Column("preferences", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("created_from", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_account"),
        sa.UniqueConstraint("handle_key", name="uq_account_handle_key"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_account_created_from", "account", ["created_from"])
    op.create_index("ix_account_ranked", "account", ["ranked"])
    op.create_table(
        "ban",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("network", sa.String(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("added_at", sa.DateTime(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_ban"),
        sa.UniqueConstraint("network", name="uq_ban_network"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "daily_deal",
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("cards", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("game", "day", name="pk_daily_deal"),
    )
    op.create_table(
        "event",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("actor", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_event"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_event_at", "event", ["at"])
    op.create_table(
        "notice",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("call_id", sa.Integer(), nullable=True),
        sa.Column("account_id", sa.Integer(), nullable=True),
        sa.Column("game_id", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_notice"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "process",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("pid", sa.Integer(), nullable=False),
        sa.Column("seen_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_process"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "reset",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("all_time", sa.Boolean(), nullable=False),
        sa.Column("undone_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_reset"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "call",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=True),
        sa.Column("node", sa.Integer(), nullable=False),
        sa.Column("via", sa.String(), nullable=False),
        sa.Column("address", sa.String(), nullable=True),
        sa.Column("board", sa.String(), nullable=True),
        sa.Column("bbs_node", sa.Integer(), nullable=True),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("ended_at", sa.DateTime(), nullable=True),
        sa.Column("ending", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name="fk_call_account_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_call"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_call_account_id_ended_at", "call", ["account_id", "ended_at"])
    op.create_index("ix_call_address", "call", ["address"])
    op.create_index("ix_call_started_at", "call", ["started_at"])
    op.create_table(
        "day_total",
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("made_up", sa.Boolean(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.Column("won", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name="fk_day_total_account_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("account_id", "game", "day", "made_up", name="pk_day_total"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_day_total_game_day_made_up_points_played_won",
        "day_total",
        ["game", "day", "made_up", "points", "played", "won"],
    )
    op.create_table(
        "door_identity",
        sa.Column("board", sa.String(), nullable=False),
        sa.Column("external_id", sa.String(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name="fk_door_identity_account_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("board", "external_id", name="pk_door_identity"),
    )
    op.create_index("ix_door_identity_account_id", "door_identity", ["account_id"])
    op.create_table(
        "public_key",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("comment", sa.String(), nullable=False),
        sa.Column("added_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name="fk_public_key_account_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_public_key"),
        sa.UniqueConstraint("fingerprint", name="uq_public_key_fingerprint"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_public_key_account_id", "public_key", ["account_id"])
    op.create_table(
        "season",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("month", sa.Date(), nullable=False),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("started_by", sa.Integer(), nullable=True),
        sa.Column("ended_by", sa.Integer(), nullable=True),
        sa.Column("put_away_by", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["ended_by"], ["reset.id"], name="fk_season_ended_by"),
        sa.ForeignKeyConstraint(["put_away_by"], ["reset.id"], name="fk_season_put_away_by"),
        sa.ForeignKeyConstraint(["started_by"], ["reset.id"], name="fk_season_started_by"),
        sa.PrimaryKeyConstraint("id", name="pk_season"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_season_game_month", "season", ["game", "month"])
    op.create_table(
        "correction",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.Column("won", sa.Integer(), nullable=False),
        sa.Column("games_left", sa.Integer(), nullable=False),
        sa.Column("last_played", sa.Date(), nullable=True),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name="fk_correction_account_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_correction_season_id"),
        sa.PrimaryKeyConstraint("id", name="pk_correction"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_correction_account_id", "correction", ["account_id"])
    op.create_index("ix_correction_season_id", "correction", ["season_id"])
    op.create_table(
        "game",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("mode", sa.String(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=True),
        sa.Column("season_id", sa.Integer(), nullable=True),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("dealt_on", sa.Date(), nullable=False),
        sa.Column("face_down", sa.Boolean(), nullable=False),
        sa.Column("cards", sa.String(), nullable=False),
        sa.Column("moves", sa.String(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("free_games", sa.Integer(), nullable=False),
        sa.Column("voided", sa.Boolean(), nullable=False),
        sa.Column("dealt_in", sa.Integer(), nullable=True),
        sa.Column("held_by", sa.Integer(), nullable=True),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("ended_at", sa.DateTime(), nullable=True),
        sa.Column("ending", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name="fk_game_account_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_game_season_id"),
        sa.PrimaryKeyConstraint("id", name="pk_game"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "daily_results",
        "game",
        ["day", "game", "mode", "score", "account_id", "ending", "voided", "ended_at", "season_id"],
        sqlite_where=sa.text("ended_at IS NOT NULL AND season_id IS NULL"),
        postgresql_where=sa.text("ended_at IS NOT NULL AND season_id IS NULL"),
    )
    op.create_index(
        "ended_games_by_score",
        "game",
        ["account_id", "game", "score"],
        sqlite_where=sa.text("ended_at IS NOT NULL"),
        postgresql_where=sa.text("ended_at IS NOT NULL"),
    )
    op.create_index(
        "ix_game_account_id_game_mode_dealt_on", "game", ["account_id", "game", "mode", "dealt_on"]
    )
    op.create_index("ix_game_day_game_mode", "game", ["day", "game", "mode"])
    op.create_index("ix_game_season_id", "game", ["season_id"])
    op.create_index(
        "one_open_game",
        "game",
        ["account_id", "game", "mode"],
        unique=True,
        sqlite_where=sa.text("ended_at IS NULL"),
        postgresql_where=sa.text("ended_at IS NULL"),
    )
    op.create_table(
        "node",
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("call_id", sa.Integer(), nullable=False),
        sa.Column("process_id", sa.Integer(), nullable=False),
        sa.Column("doing", sa.String(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=True),
        sa.Column("watching", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["call_id"], ["call.id"], name="fk_node_call_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["process_id"], ["process.id"], name="fk_node_process_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("number", name="pk_node"),
        sa.UniqueConstraint("call_id", name="uq_node_call_id"),
    )
    op.create_index("ix_node_process_id", "node", ["process_id"])
    op.create_index("ix_node_watching", "node", ["watching"])
    op.create_table(
        "season_total",
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.Column("won", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name="fk_season_total_account_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_season_total_season_id"),
        sa.PrimaryKeyConstraint("account_id", "season_id", name="pk_season_total"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_season_total_season_id_points", "season_total", ["season_id", "points"])
