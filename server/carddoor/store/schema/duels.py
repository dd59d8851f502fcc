"""Duels. Their deals are played as stored games, which name the duel."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Double, Index
from sqlmodel import Field, SQLModel

from carddoor.store.schema.columns import (
    NEVER_REUSE_IDS,
    STORED_BY_KEY,
    Col,
    Moment,
    Numbered,
    owner,
)


def _player() -> Any:
    """The other player's record outlasts this one's account."""
    return Field(None, foreign_key="account.id", ondelete="SET NULL", index=True)


class StoredDuel(Numbered, table=True):
    """The last three columns follow from the games and the dates. Once stored, they stand."""

    __tablename__ = "duel"
    __table_args__ = (Index(None, "outcome", "game", "closed_at"), NEVER_REUSE_IDS)

    game: Col[str]
    version: Col[int]
    options: Col[dict[str, Any]] = Field(sa_type=JSON)
    deals: Col[list[str]] = Field(sa_type=JSON)
    minutes: Col[int | None] = Field(None)  # for each deal; None by correspondence
    challenger_id: Col[int | None] = _player()  # a guest has none
    opponent_id: Col[int | None] = _player()  # None while it is open to anyone
    house: Col[str | None] = Field(None)  # its level, if that is the opponent
    call_id: Col[int]  # that made it
    rated: Col[bool]
    voided: Col[bool] = Field(False)
    made_at: Col[datetime] = Field(sa_type=Moment)
    started_at: Col[datetime | None] = Field(None, sa_type=Moment)  # once it is taken up
    outcome: Col[str | None] = Field(None)  # finished, declined or lapsed
    takers: Col[list[int | None] | None] = Field(None, sa_type=JSON)  # of each deal
    closed_at: Col[datetime | None] = Field(None, sa_type=Moment)


class StoredRating(SQLModel, table=True):
    """Derived from duels, and safe to delete with its mark: see domain/duels/rating_book.py."""

    __tablename__ = "rating"
    __table_args__ = STORED_BY_KEY

    game: Col[str] = Field(primary_key=True)
    account_id: Col[int] = owner(primary_key=True)
    mean: Col[float] = Field(sa_type=Double)
    doubt: Col[float] = Field(sa_type=Double)
    played: Col[int]
    won: Col[int]
    points: Col[int]  # the mean, rounded here because databases differ on halves
    played_at: Col[datetime] = Field(sa_type=Moment)


class RatingMark(SQLModel, table=True):
    """The last duel that a game's stored ratings take in."""

    __tablename__ = "rating_mark"

    game: Col[str] = Field(primary_key=True)
    closed_at: Col[datetime] = Field(sa_type=Moment)
    duel_id: Col[int]
