"""The schema. A change here needs a migration, and a test holds the two equal.

Times are UTC. Days are the board's own. Ids are never reused.
"""

from datetime import UTC, date, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, DateTime, Dialect, Index, TypeDecorator, UniqueConstraint, text
from sqlmodel import Field, SQLModel

# Constraints need names before a migration can alter them on SQLite.
SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}
_NEVER_REUSE_IDS = {"sqlite_autoincrement": True}
# A player's rows lie together, in one tree fewer. The key's columns must come first, or the
# integrity check of SQLite 3.40 reports NULLs that are not there.
_STORED_BY_KEY = {"sqlite_with_rowid": False}
_OPEN, _ENDED = text("ended_at IS NULL"), text("ended_at IS NOT NULL")
_ENDED_UNSCORED = text("ended_at IS NOT NULL AND season_id IS NULL")


class Moment(TypeDecorator[datetime]):
    """An aware datetime, stored as UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Mode(StrEnum):
    SCORED = "scored"
    DAILY = "daily"
    PRACTICE = "practice"


class Numbered(SQLModel):
    id: int = Field(default=None, primary_key=True)


def _owner(**options: Any) -> Any:
    """A reference to the account whose deletion takes the row with it."""
    return Field(foreign_key="account.id", ondelete="CASCADE", **options)


class Account(Numbered, table=True):
    __table_args__ = _NEVER_REUSE_IDS

    handle: str
    handle_key: str = Field(unique=True)  # NFKC-casefolded, since NOCASE misses É and é
    password_hash: str | None = None
    locked: bool = False
    ranked: bool = Field(default=True, index=True)
    preferences: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    created_at: datetime = Field(sa_type=Moment)
    created_from: str | None = Field(default=None, index=True)  # an address, or an IPv6 /64


class PublicKey(Numbered, table=True):
    __tablename__ = "public_key"
    __table_args__ = _NEVER_REUSE_IDS

    account_id: int = _owner(index=True)
    fingerprint: str = Field(unique=True)
    key: str  # algorithm and base64, as in authorized_keys
    comment: str
    added_at: datetime = Field(sa_type=Moment)


class DoorIdentity(SQLModel, table=True):
    """Who a BBS says its caller is. Kept apart from handles, so equal names never meet."""

    __tablename__ = "door_identity"

    board: str = Field(primary_key=True)
    external_id: str = Field(primary_key=True)
    account_id: int = _owner(index=True)


class Reset(Numbered, table=True):
    __table_args__ = _NEVER_REUSE_IDS

    at: datetime = Field(sa_type=Moment)
    all_time: bool
    undone_at: datetime | None = Field(default=None, sa_type=Moment)


class Season(Numbered, table=True):
    """A month of one game, or the part of a month before or after a reset."""

    __table_args__ = (Index(None, "game", "month"), _NEVER_REUSE_IDS)

    game: str
    month: date  # its 1st
    first_day: date
    started_by: int | None = Field(default=None, foreign_key="reset.id")
    ended_by: int | None = Field(default=None, foreign_key="reset.id")
    put_away_by: int | None = Field(default=None, foreign_key="reset.id")


class StoredGame(Numbered, table=True):
    """A deal and its moves. `score` and `free_games` follow from them and are kept for speed."""

    __tablename__ = "game"
    __table_args__ = (
        Index(None, "account_id", "game", "mode", "dealt_on"),
        Index(None, "day", "game", "mode"),  # day first, or it is chosen for one player's games too
        Index(  # without open games, so that saving a move never rewrites it
            "ended_games_by_score",
            *("account_id", "game", "score"),
            sqlite_where=_ENDED,
            postgresql_where=_ENDED,
        ),
        Index(  # all that a daily deal's table reads, without the cards and moves
            "daily_results",
            *("day", "game", "mode", "score", "account_id", "ending", "voided"),
            *("ended_at", "season_id"),
            sqlite_where=_ENDED_UNSCORED,
            postgresql_where=_ENDED_UNSCORED,
        ),
        Index(
            "one_open_game",
            *("account_id", "game", "mode"),
            unique=True,
            sqlite_where=_OPEN,
            postgresql_where=_OPEN,
        ),
        _NEVER_REUSE_IDS,
    )

    game: str
    mode: str
    account_id: int | None = _owner(default=None)  # a guest has none
    season_id: int | None = Field(default=None, foreign_key="season.id", index=True)  # if scored
    day: date  # the day it counts for: before `dealt_on` on a make-up day
    dealt_on: date
    face_down: bool = False
    cards: str
    moves: str = ""
    score: int = 0
    free_games: int = 0  # earned, before the daily cap
    voided: bool = False
    dealt_in: int | None = None  # call ids; no foreign keys, as old calls are pruned
    held_by: int | None = None  # the one call that may write moves
    started_at: datetime = Field(sa_type=Moment)
    ended_at: datetime | None = Field(default=None, sa_type=Moment)
    ending: str | None = None


class DailyDeal(SQLModel, table=True):
    __tablename__ = "daily_deal"

    game: str = Field(primary_key=True)
    day: date = Field(primary_key=True)
    cards: str


class Correction(Numbered, table=True):
    """A sysop's edit, as differences that are added to what the games say."""

    __table_args__ = _NEVER_REUSE_IDS

    account_id: int = _owner(index=True)
    season_id: int = Field(foreign_key="season.id", index=True)
    at: datetime = Field(sa_type=Moment)
    day: date
    points: int = 0
    played: int = 0
    won: int = 0
    games_left: int = 0  # counts only on `day`
    last_played: date | None = None  # not a difference: the date to show


class SeasonTotal(SQLModel, table=True):
    """Derived from games and corrections: see store/totals.py."""

    __tablename__ = "season_total"
    __table_args__ = (Index(None, "season_id", "points"), _STORED_BY_KEY)

    account_id: int = _owner(primary_key=True)
    season_id: int = Field(primary_key=True, foreign_key="season.id")
    game: str
    points: int = 0
    played: int = 0
    won: int = 0


class DayTotal(SQLModel, table=True):
    """Derived from games: see store/totals.py."""

    __tablename__ = "day_total"
    __table_args__ = (
        # Every column, since the table itself scatters a day's rows among all the players' days.
        Index(None, "game", "day", "made_up", "points", "played", "won"),
        _STORED_BY_KEY,
    )

    account_id: int = _owner(primary_key=True)
    game: str = Field(primary_key=True)
    day: date = Field(primary_key=True)
    made_up: bool = Field(primary_key=True)
    points: int = 0
    played: int = 0
    won: int = 0


class Process(Numbered, table=True):
    """A running server, door or local game. One that stops beating loses its nodes."""

    __table_args__ = _NEVER_REUSE_IDS

    kind: str  # ssh, door or local
    pid: int
    seen_at: datetime = Field(sa_type=Moment)


class Call(Numbered, table=True):
    __table_args__ = (Index(None, "account_id", "ended_at"), _NEVER_REUSE_IDS)

    account_id: int | None = _owner(default=None)
    node: int
    via: str  # ssh, door or local
    address: str | None = Field(default=None, index=True)
    board: str | None = None
    bbs_node: int | None = None
    started_at: datetime = Field(sa_type=Moment, index=True)
    ended_at: datetime | None = Field(default=None, sa_type=Moment)
    ending: str | None = None


class Node(SQLModel, table=True):
    """A call in progress."""

    __table_args__ = (UniqueConstraint("call_id"),)

    number: int = Field(primary_key=True)
    call_id: int = Field(foreign_key="call.id", ondelete="CASCADE")
    process_id: int = Field(foreign_key="process.id", ondelete="CASCADE", index=True)
    doing: str = "Arriving"
    game_id: int | None = None
    watching: int | None = Field(default=None, index=True)  # a call id


class Notice(Numbered, table=True):
    """Word from any process to live calls: to one, to an account's, or to all."""

    __table_args__ = _NEVER_REUSE_IDS

    at: datetime = Field(sa_type=Moment)
    kind: str
    text: str = ""
    call_id: int | None = None
    account_id: int | None = None
    game_id: int | None = None


class Event(Numbered, table=True):
    """A line of the board's log."""

    __table_args__ = _NEVER_REUSE_IDS

    at: datetime = Field(sa_type=Moment, index=True)
    kind: str  # sysop, account or news
    actor: str
    text: str


class Ban(Numbered, table=True):
    __table_args__ = _NEVER_REUSE_IDS

    network: str = Field(unique=True)
    reason: str = ""
    added_at: datetime = Field(sa_type=Moment)
    expires_at: datetime | None = Field(default=None, sa_type=Moment)
