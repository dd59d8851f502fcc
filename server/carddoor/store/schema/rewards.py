"""The tables of graded daily deals, shared deal codes, and the counts behind badges."""

from datetime import date
from typing import Any

from sqlalchemy import JSON, Index
from sqlmodel import Field, SQLModel

from carddoor.store.schema.columns import Col, owner


class GradedDeal(SQLModel, table=True):
    """The cards for a day to come, under the rules that they were graded by."""

    __tablename__ = "graded_deal"

    game: Col[str] = Field(primary_key=True)
    day: Col[date] = Field(primary_key=True)
    version: Col[int]
    options: Col[dict[str, Any]] = Field(sa_type=JSON)
    cards: Col[str]


class DealCode(SQLModel, table=True):
    """A shared deal. It copies the cards, so it outlives the game and account it came from."""

    __tablename__ = "deal_code"
    __table_args__ = (Index(None, "game", "cards"), Index(None, "made_on", "made_by"))

    code: Col[str] = Field(primary_key=True)
    game: Col[str]
    cards: Col[str]
    daily_on: Col[date | None] = Field(None)  # the day whose daily deal it is
    made_on: Col[date]
    made_by: Col[int]  # an account id, or 0 for a guest
    score: Col[int | None] = Field(None)  # the sharer's, unless the game was voided


class BadgeTally(SQLModel, table=True):
    """The counts behind a player's badges. It is rebuilt from their games if deleted."""

    __tablename__ = "badge_tally"

    account_id: Col[int] = owner(primary_key=True)
    edition: Col[str]
    counts: Col[dict[str, Any]] = Field(sa_type=JSON)
