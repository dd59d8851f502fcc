"""Matches, their seats, and duel ratings. Each deal of a match is played as a stored game."""

from datetime import date, datetime
from typing import Any

from sqlalchemy import JSON, Column, Double, Index, false
from sqlmodel import Field, SQLModel

from carddoor.store.schema.columns import (
    NEVER_REUSE_IDS,
    STORED_BY_KEY,
    Col,
    Moment,
    Numbered,
    partial_index,
)


class StoredMatch(Numbered, table=True):
    """A match. Its outcome follows from its games and the clock, and is final once stored."""

    __tablename__ = "match"
    __table_args__ = (
        Index(None, "outcome", "game", "closed_at"),
        partial_index("races", "kind = 'race'", "closed_at"),
        NEVER_REUSE_IDS,
    )

    kind: Col[str]  # names its format
    title: Col[str | None] = Field(None)
    code: Col[str | None] = Field(None, index=True, unique=True)  # by which others may join it
    listed: Col[bool] = Field(False, sa_column_kwargs={"server_default": false()})  # open to anyone
    room_id: Col[int | None] = Field(None, index=True)  # the match of which this is one round
    game: Col[str]
    version: Col[int]
    options: Col[dict[str, Any]] = Field(sa_type=JSON)
    deals: Col[list[str]] = Field(sa_type=JSON)
    minutes: Col[int | None] = Field(None)  # for each deal, if it is played live
    call_id: Col[int]  # that made it
    rated: Col[bool] = Field(False)
    disposable: Col[bool] = Field(False)  # it may be deleted, so its games earn no badge
    voided: Col[bool] = Field(False)
    made_at: Col[datetime] = Field(sa_type=Moment)
    started_at: Col[datetime | None] = Field(None, sa_type=Moment)
    # While it is open, the earliest moment at which time alone can change it.
    due_at: Col[datetime | None] = Field(None, sa_type=Moment, index=True)
    outcome: Col[str | None] = Field(None)  # finished, declined or lapsed
    closed_at: Col[datetime | None] = Field(None, sa_type=Moment)


class StoredSeat(SQLModel, table=True):
    """A seat holds a player, a guest, the house or nobody. It outlasts its player's account."""

    __tablename__ = "seat"
    __table_args__ = (
        Index(None, "account_id", "points"),
        Index(None, "account_id", "match_id"),
        partial_index("entries", "results IS NOT NULL", "account_id match_id"),
        STORED_BY_KEY,
    )

    match_id: Col[int] = Field(foreign_key="match.id", ondelete="CASCADE", primary_key=True)
    number: Col[int] = Field(primary_key=True)
    account_id: Col[int | None] = Field(None, foreign_key="account.id", ondelete="SET NULL")
    # A player who deleted their own account goes on in the ratings under this negative number.
    rated_as: Col[int | None] = Field(None)
    guest_call: Col[int | None] = Field(None, index=True)
    house: Col[str | None] = Field(None)  # its level
    held_by: Col[int | None] = Field(None)  # the call that last sat down in it
    left_at: Col[datetime | None] = Field(None, sa_type=Moment)  # when that call got up
    exit: Col[str | None] = Field(None)  # if it was given up: left, removed, resigned or claimed
    room_seat: Col[int | None] = Field(None)  # in a round, the seat of its room that plays here
    # These are stored when the match closes: the points of each deal, their sum, and the place.
    marks: Col[list[int | None] | None] = Field(None, sa_column=Column(JSON(none_as_null=True)))
    points: Col[int | None] = Field(None)
    place: Col[int | None] = Field(None)
    # In a contest, a word for each deal that it has finished, or None until it has begun the first.
    results: Col[str | None] = Field(None)
    # The rest are for a seat at a shared table.
    first_hand: Col[int | None] = Field(None)  # its player's, or None if they have given it up
    is_away: Col[bool] = Field(False)  # its player let a clock run out, and has not come back
    badges: Col[dict[str, str] | None] = Field(None, sa_type=JSON)  # when each was earned in it


class StoredContest(SQLModel, table=True):
    """What a match that is a contest has besides."""

    __tablename__ = "contest"
    __table_args__ = (Index("ix_contest_is_public", "is_public", "ended_at"),)

    match_id: Col[int] = Field(
        foreign_key="match.id",
        ondelete="CASCADE",
        primary_key=True,
        sa_column_kwargs={"autoincrement": False},
    )
    deals: Col[int]
    cards: Col[list[str]] = Field(sa_type=JSON)  # none until the solver has found them
    opens_at: Col[datetime] = Field(sa_type=Moment)
    closes_at: Col[datetime] = Field(sa_type=Moment)  # as planned, since maintenance puts it off
    ended_at: Col[datetime | None] = Field(None, sa_type=Moment)  # its match's, for the index
    is_public: Col[bool]  # it needs no code
    week: Col[date | None] = Field(None, index=True, unique=True)  # the Monday of a cup
    member_id: Col[int | None] = Field(None, foreign_key="member_board.id")  # for its players only
    maker_id: Col[int | None] = Field(
        None, foreign_key="account.id", ondelete="SET NULL", index=True
    )
    series_id: Col[int | None] = Field(None, index=True)  # the first week of one that has repeated
    repeats: Col[bool] = Field(False)
    house_owes: Col[int] = Field(index=True)  # games that the house has yet to play


class StoredHand(SQLModel, table=True):
    """One hand at a shared table. The last one of an open table is in play."""

    __tablename__ = "hand"
    __table_args__ = (STORED_BY_KEY,)

    match_id: Col[int] = Field(foreign_key="match.id", ondelete="CASCADE", primary_key=True)
    number: Col[int] = Field(primary_key=True)
    cards: Col[str]
    moves: Col[str]  # each as its seat, a colon and the move
    points: Col[list[int]] = Field(sa_type=JSON)  # for each seat, so far
    moved_at: Col[datetime] = Field(sa_type=Moment)
    # When the time for the next move starts. With one person at the table there is no clock.
    clock_from: Col[datetime | None] = Field(None, sa_type=Moment)


class StoredRating(SQLModel, table=True):
    """A player's duel rating. It is rebuilt from the duels if deleted with its RatingMark."""

    __tablename__ = "rating"
    __table_args__ = (Index(None, "game", "points"), Index(None, "game", "played"), STORED_BY_KEY)

    game: Col[str] = Field(primary_key=True)
    account_id: Col[int] = Field(primary_key=True)  # or the `rated_as` of a seat
    mean: Col[float] = Field(sa_type=Double)
    doubt: Col[float] = Field(sa_type=Double)
    played: Col[int]
    won: Col[int]
    points: Col[int]  # the mean, rounded here because databases differ on halves
    played_at: Col[datetime] = Field(sa_type=Moment)
    change: Col[int] = Field(0, sa_column_kwargs={"server_default": "0"})  # made by that duel


class RatingMark(SQLModel, table=True):
    """The last duel that a game's stored ratings take in."""

    __tablename__ = "rating_mark"

    game: Col[str] = Field(primary_key=True)
    closed_at: Col[datetime] = Field(sa_type=Moment)
    duel_id: Col[int]
