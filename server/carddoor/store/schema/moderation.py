"""These tables hold what a sysop and the moderators need to keep order in the room."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field

from carddoor.store.schema.columns import NEVER_REUSE_IDS, Col, Moment, Numbered, owner


class StoredSanction(Numbered, table=True):
    """This is one entry of a player's history. What is in force is on their account."""

    __tablename__ = "sanction"
    __table_args__ = NEVER_REUSE_IDS

    account_id: Col[int] = owner(index=True)
    kind: Col[str]  # It is muted, unmuted, locked or unlocked.
    at: Col[datetime] = Field(sa_type=Moment)
    until: Col[datetime | None] = Field(None, sa_type=Moment)
    reason: Col[str] = Field("")
    # The machine knows the sysop by this name. It is null for the act of a moderator.
    sysop: Col[str | None] = Field(None)
    moderator_id: Col[int | None] = Field(
        None, foreign_key="account.id", ondelete="SET NULL", index=True
    )


class StoredReport(Numbered, table=True):
    """A report is about another player. Feedback for the sysop is a report about nobody."""

    __tablename__ = "report"
    __table_args__ = NEVER_REUSE_IDS

    account_id: Col[int] = owner(index=True)  # This player wrote it.
    about_id: Col[int | None] = owner(default=None, index=True)
    at: Col[datetime] = Field(sa_type=Moment)
    text: Col[str]
    quoted: Col[list[dict[str, Any]]] = Field(sa_type=JSON)
    closed_at: Col[datetime | None] = Field(None, sa_type=Moment, index=True)
    about_was: Col[str | None] = Field(None)  # the handle of one who has deleted their account


class StoredAnswer(Numbered, table=True):
    """The sysop's or a moderator's answer to a report waits here until its player has seen it."""

    __tablename__ = "report_answer"
    __table_args__ = NEVER_REUSE_IDS

    report_id: Col[int] = Field(foreign_key="report.id", ondelete="CASCADE", index=True)
    at: Col[datetime] = Field(sa_type=Moment)
    text: Col[str]
    from_sysop: Col[bool]
    shown: Col[bool] = Field(False, index=True)


class StoredAnnouncement(Numbered, table=True):
    __tablename__ = "announcement"
    __table_args__ = NEVER_REUSE_IDS

    at: Col[datetime] = Field(sa_type=Moment)
    text: Col[str]
    expires_at: Col[datetime | None] = Field(None, sa_type=Moment)


class BlockedWord(Numbered, table=True):
    __tablename__ = "blocked_word"
    __table_args__ = NEVER_REUSE_IDS

    word: Col[str] = Field(unique=True)
    names_only: Col[bool]
    added_at: Col[datetime] = Field(sa_type=Moment)
