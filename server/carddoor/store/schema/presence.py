"""The tables of processes, their calls, the notices between them, and the board's log."""

from datetime import datetime

from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field, SQLModel

from carddoor.store.schema.columns import (
    NEVER_REUSE_IDS,
    Col,
    Moment,
    Numbered,
    owner,
    partial_index,
)


class Process(Numbered, table=True):
    """A running server, door or local game. When it dies, its nodes are freed."""

    __table_args__ = NEVER_REUSE_IDS

    kind: Col[str]  # ssh, door or local
    pid: Col[int]
    seen_at: Col[datetime] = Field(sa_type=Moment)
    timezone: Col[str | None] = Field(None)  # the name of the zone whose midnight ends its day


class Call(Numbered, table=True):
    __table_args__ = (
        Index(None, "account_id", "ended_at"),
        partial_index("calls_with_addresses", "address IS NOT NULL", "ended_at"),
        NEVER_REUSE_IDS,
    )

    account_id: Col[int | None] = owner(default=None)
    node: Col[int]
    via: Col[str]  # ssh, door or local
    address: Col[str | None] = Field(None, index=True)
    board: Col[str | None] = Field(None)
    bbs_node: Col[int | None] = Field(None)
    started_at: Col[datetime] = Field(sa_type=Moment, index=True)
    ended_at: Col[datetime | None] = Field(None, sa_type=Moment)
    ending: Col[str | None] = Field(None)
    # The same if the caller calls back after a lost line: the hash of a secret that their terminal
    # gives again, or for RLogin the ids of their board and account.
    return_key: Col[str | None] = Field(None)


class Node(SQLModel, table=True):
    """A call in progress."""

    __table_args__ = (UniqueConstraint("call_id"),)

    number: Col[int] = Field(primary_key=True)
    call_id: Col[int] = Field(foreign_key="call.id", ondelete="CASCADE")
    process_id: Col[int] = Field(foreign_key="process.id", ondelete="CASCADE", index=True)
    doing: Col[str] = Field("Arriving")
    game_id: Col[int | None] = Field(None)
    watching: Col[int | None] = Field(None, index=True)  # a call id


class StoredNotice(Numbered, table=True):
    """An instruction or message from any process to one call, one account's calls, or all."""

    __tablename__ = "notice"
    __table_args__ = NEVER_REUSE_IDS

    at: Col[datetime] = Field(sa_type=Moment)
    kind: Col[str]
    text: Col[str] = Field("")
    call_id: Col[int | None] = Field(None)
    account_id: Col[int | None] = Field(None)
    game_id: Col[int | None] = Field(None)


class LogEntry(Numbered, table=True):
    """A line of the board's log."""

    __tablename__ = "event"
    __table_args__ = NEVER_REUSE_IDS

    at: Col[datetime] = Field(sa_type=Moment, index=True)
    kind: Col[str]  # sysop, account or news
    actor: Col[str]
    text: Col[str]


class StoredClosure(Numbered, table=True):
    """A time of maintenance. The one with no end is planned or in force."""

    __tablename__ = "closure"
    __table_args__ = NEVER_REUSE_IDS

    message: Col[str]
    starts_at: Col[datetime] = Field(sa_type=Moment)
    ended_at: Col[datetime | None] = Field(None, sa_type=Moment)
