"""Browsers that are signed in, and links that sign one in. Only a token's hash is stored."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from carddoor.store.schema.columns import NEVER_REUSE_IDS, Col, Moment, Numbered, owner


class StoredBrowser(Numbered, table=True):
    __tablename__ = "browser"
    __table_args__ = NEVER_REUSE_IDS

    account_id: Col[int] = owner(index=True)
    token_hash: Col[str] = Field(unique=True)
    name: Col[str]  # such as "Safari on iPhone"
    signed_in_at: Col[datetime] = Field(sa_type=Moment)
    used_at: Col[datetime] = Field(sa_type=Moment)


class SignInLink(SQLModel, table=True):
    __tablename__ = "sign_in_link"

    account_id: Col[int] = owner(primary_key=True)
    token_hash: Col[str] = Field(unique=True)
    expires_at: Col[datetime] = Field(sa_type=Moment)
