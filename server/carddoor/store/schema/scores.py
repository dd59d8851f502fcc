"""Seasons, what a sysop has done to them, and the totals that follow."""

from datetime import date, datetime
from typing import Any

from sqlalchemy import JSON, Index
from sqlmodel import Field, SQLModel

from carddoor.store.schema.columns import (
    NEVER_REUSE_IDS,
    STORED_BY_KEY,
    Col,
    Moment,
    Numbered,
    owner,
)


class Reset(Numbered, table=True):
    __table_args__ = NEVER_REUSE_IDS

    at: Col[datetime] = Field(sa_type=Moment)
    all_time: Col[bool]
    undone_at: Col[datetime | None] = Field(None, sa_type=Moment)


class Season(Numbered, table=True):
    """A month of one game, or the part of a month before or after a reset."""

    __table_args__ = (
        Index(None, "game", "month"),
        Index(None, "game", "put_away_by"),
        NEVER_REUSE_IDS,
    )

    game: Col[str]
    month: Col[date] = Field(index=True)  # its 1st
    first_day: Col[date]
    started_by: Col[int | None] = Field(None, foreign_key="reset.id")
    ended_by: Col[int | None] = Field(None, foreign_key="reset.id")
    put_away_by: Col[int | None] = Field(None, foreign_key="reset.id")
    era: Col[int] = Field(0, sa_column_kwargs={"server_default": "0"})  # see store/totals.py
    # Its form totals take in the days before this one, which is `date.max` once they have all.
    summed_before: Col[date] = Field(date.min, sa_column_kwargs={"server_default": "0001-01-01"})


class Correction(Numbered, table=True):
    """A sysop's edit, as differences that are added to what the games say."""

    __table_args__ = NEVER_REUSE_IDS

    account_id: Col[int] = owner(index=True)
    season_id: Col[int] = Field(foreign_key="season.id", index=True)
    at: Col[datetime] = Field(sa_type=Moment)
    day: Col[date]
    points: Col[int] = Field(0)
    played: Col[int] = Field(0)
    won: Col[int] = Field(0)
    games_left: Col[int] = Field(0)  # counts only on `day`
    last_played: Col[date | None] = Field(None)  # not a difference: the date to show


class SeasonTotal(SQLModel, table=True):
    """A player's sums for one season, which store/totals.py derives from the games."""

    __tablename__ = "season_total"
    __table_args__ = (Index(None, "season_id", "points"), STORED_BY_KEY)

    account_id: Col[int] = owner(primary_key=True)
    season_id: Col[int] = Field(primary_key=True, foreign_key="season.id")
    game: Col[str]
    points: Col[int] = Field(0)
    played: Col[int] = Field(0)
    won: Col[int] = Field(0)


class DayTotal(SQLModel, table=True):
    """A player's sums for one day. Read it through `totals.DAYS_ON_SHOW`."""

    __tablename__ = "day_total"
    __table_args__ = (
        # Every column, since the table itself scatters a day's rows among all the players' days.
        Index("day_tables", "game", "era", "day", "made_up", "points", "played", "won"),
        STORED_BY_KEY,
    )

    account_id: Col[int] = owner(primary_key=True)
    game: Col[str] = Field(primary_key=True)
    era: Col[int] = Field(primary_key=True)
    day: Col[date] = Field(primary_key=True)
    made_up: Col[bool] = Field(primary_key=True)
    points: Col[int] = Field(0)
    played: Col[int] = Field(0)
    won: Col[int] = Field(0)


class FormTotal(SQLModel, table=True):
    """The sums behind a player's form, for the days before the season's `summed_before`."""

    __tablename__ = "form_total"
    __table_args__ = (STORED_BY_KEY,)

    season_id: Col[int] = Field(primary_key=True, foreign_key="season.id")
    account_id: Col[int] = owner(primary_key=True, index=True)
    points: Col[int]
    played: Col[int]
    won: Col[int]
    days: Col[int]


class StoredSummary(SQLModel, table=True):
    """One side of a player's history, summed up. Any row may be deleted without loss."""

    __tablename__ = "summary"

    account_id: Col[int] = owner(primary_key=True)
    name: Col[str] = Field(primary_key=True)
    before_month: Col[date]  # It takes in the seasons before this month,
    before_match: Col[int]  # and the matches with lower ids than this.
    sums: Col[dict[str, Any]] = Field(sa_type=JSON)
