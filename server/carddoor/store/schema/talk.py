"""What players have said."""

from datetime import datetime

from sqlalchemy import Index
from sqlmodel import Field

from carddoor.store.schema.columns import NEVER_REUSE_IDS, Col, Moment, Numbered, owner


class WallLine(Numbered, table=True):
    __tablename__ = "wall_line"
    __table_args__ = (Index(None, "account_id", "at"), NEVER_REUSE_IDS)

    account_id: Col[int] = owner()
    at: Col[datetime] = Field(sa_type=Moment)
    text: Col[str]


class Message(Numbered, table=True):
    """A private message between two players. It is deleted soon after it has been shown."""

    __table_args__ = (Index(None, "account_id", "at"), NEVER_REUSE_IDS)

    account_id: Col[int] = owner()  # the sender
    to_id: Col[int] = owner(index=True)
    at: Col[datetime] = Field(sa_type=Moment)
    text: Col[str]
    shown: Col[bool] = Field(False, index=True)
