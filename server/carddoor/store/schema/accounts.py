"""Players, their ways in, and who is kept out."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field, SQLModel

from carddoor.store.schema.columns import NEVER_REUSE_IDS, Col, Moment, Numbered, owner


class Account(Numbered, table=True):
    __table_args__ = NEVER_REUSE_IDS

    handle: Col[str]
    handle_key: Col[str] = Field(unique=True)  # NFKC-casefolded, since NOCASE misses É and é
    password_hash: Col[str | None] = Field(None)
    # A lock or a mute is in force only until its time, if it has one. Ask `accounts.measures`.
    locked: Col[bool] = Field(False)
    locked_until: Col[datetime | None] = Field(None, sa_type=Moment)
    muted: Col[bool] = Field(False)
    muted_until: Col[datetime | None] = Field(None, sa_type=Moment)
    moderator: Col[bool] = Field(False)
    heard_announcement: Col[int] = Field(0)  # This is the id of the last that they were told.
    ranked: Col[bool] = Field(True, index=True)
    preferences: Col[dict[str, Any]] = Field(default_factory=dict, sa_type=JSON)
    created_at: Col[datetime] = Field(sa_type=Moment)
    created_from: Col[str | None] = Field(None, index=True)  # an address, or an IPv6 /64
    from_member_board: Col[bool] = Field(False)  # a member board's caller got it on first entry


class PublicKey(Numbered, table=True):
    __tablename__ = "public_key"
    __table_args__ = NEVER_REUSE_IDS

    account_id: Col[int] = owner(index=True)
    fingerprint: Col[str] = Field(unique=True)
    key: Col[str]  # algorithm and base64, as in authorized_keys
    comment: Col[str]
    added_at: Col[datetime] = Field(sa_type=Moment)


class PendingKey(SQLModel, table=True):
    """A key that waits to prove itself by signing. Several accounts may await the same one."""

    __tablename__ = "pending_key"

    account_id: Col[int] = owner(primary_key=True)
    fingerprint: Col[str] = Field(primary_key=True)
    added_at: Col[datetime] = Field(sa_type=Moment)


class MemberBoard(Numbered, table=True):
    """A BBS that sends its callers here. Removing it empties the three unique columns."""

    __tablename__ = "member_board"
    __table_args__ = NEVER_REUSE_IDS

    name: Col[str]
    tag: Col[str]
    name_key: Col[str | None] = Field(None, unique=True)
    tag_key: Col[str | None] = Field(None, unique=True)
    secret_hash: Col[str | None] = Field(None, unique=True)
    networks: Col[list[str]] = Field(sa_type=JSON)
    nodes: Col[int]
    alias_first: Col[bool]
    accept_altered_names: Col[bool] = Field(False)
    added_at: Col[datetime] = Field(sa_type=Moment)
    removed_at: Col[datetime | None] = Field(None, sa_type=Moment)


class DoorIdentity(SQLModel, table=True):
    """Who a BBS says its caller is. Kept apart from handles, so equal names never meet."""

    __tablename__ = "door_identity"

    board: Col[str] = Field(primary_key=True)
    external_id: Col[str] = Field(primary_key=True)
    account_id: Col[int] = owner(index=True)
    member_id: Col[int | None] = Field(None, foreign_key="member_board.id", index=True)
    # Of the names on the last call. They show when the BBS has given the id to somebody else.
    name_hashes: Col[list[str] | None] = Field(None, sa_type=JSON)


class Ban(Numbered, table=True):
    __table_args__ = NEVER_REUSE_IDS

    network: Col[str] = Field(unique=True)
    reason: Col[str] = Field("")
    added_at: Col[datetime] = Field(sa_type=Moment)
    expires_at: Col[datetime | None] = Field(None, sa_type=Moment)


class Unpurged(Numbered, table=True):
    """This notes a deletion whose traces may still be in the free space of the database's files."""

    __table_args__ = NEVER_REUSE_IDS

    at: Col[datetime] = Field(sa_type=Moment)
