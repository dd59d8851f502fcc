"""Games as they were dealt and played."""

from datetime import date, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, Index, false, true
from sqlmodel import Field, SQLModel

from carddoor.store.schema.columns import (
    NEVER_REUSE_IDS,
    Col,
    Moment,
    Numbered,
    owner,
    partial_index,
)


class Mode(StrEnum):
    SCORED = "scored"
    DAILY = "daily"
    PRACTICE = "practice"
    DUEL = "duel"
    RACE = "race"
    CONTEST = "contest"
    MATCH = "match"  # in a format that has no mode of its own


def _version() -> Any:
    """Declares a column for the version of the rules that the cards were dealt under."""
    return Field(1, sa_column_kwargs={"server_default": "1"})


def _options() -> Any:
    return Field(None, sa_type=JSON, nullable=False, sa_column_kwargs={"server_default": "{}"})


class StoredGame(Numbered, table=True):
    """A deal and its moves. `score` and `free_games` follow from them and are kept for speed."""

    __tablename__ = "game"
    __table_args__ = (
        Index(None, "account_id", "game", "mode", "dealt_on"),
        Index(None, "day", "game", "mode"),  # day first, or it is chosen for one player's games too
        # Badges are counted on from the last id. Being partial keeps other queries off it.
        partial_index("counted_games", "mode != 'practice'", "account_id id"),
        # This leaves out open games, so that saving a move never rewrites it.
        partial_index(
            "ended_games_by_score",
            "ended_at IS NOT NULL AND season_id IS NOT NULL",
            "account_id game score",
        ),
        partial_index(  # all that a daily deal's table reads, without the cards and moves
            "daily_results",
            "ended_at IS NOT NULL AND season_id IS NULL",
            "day game mode score tie_break account_id ending voided ended_at season_id",
        ),
        partial_index(
            "one_open_game", "ended_at IS NULL", "account_id game mode match_id", unique=True
        ),
        partial_index(
            "match_games", "match_deal IS NOT NULL", "match_id match_seat match_deal", unique=True
        ),
        NEVER_REUSE_IDS,
    )

    game: Col[str]
    mode: Col[str]
    account_id: Col[int | None] = owner(default=None)  # a guest has none
    season_id: Col[int | None] = Field(None, foreign_key="season.id", index=True)  # if scored
    day: Col[date]  # the day it counts for: before `dealt_on` on a make-up day
    dealt_on: Col[date]
    version: Col[int] = _version()
    options: Col[dict[str, Any]] = _options()
    expires: Col[bool] = Field(True, sa_column_kwargs={"server_default": true()})  # with its day
    cards: Col[str]
    moves: Col[str] = Field("")
    taken_back: Col[str] = Field(
        "", sa_column_kwargs={"server_default": ""}
    )  # These are moves too.
    score: Col[int] = Field(0)
    free_games: Col[int] = Field(0)  # earned, before the daily cap
    tie_break: Col[int] = Field(0, sa_column_kwargs={"server_default": "0"})  # daily, or a race
    voided: Col[bool] = Field(False)
    dealt_in: Col[int | None] = Field(None)  # call ids; no foreign keys, as old calls are pruned
    held_by: Col[int | None] = Field(None)  # the one call that may write moves
    started_at: Col[datetime] = Field(sa_type=Moment)
    ended_at: Col[datetime | None] = Field(None, sa_type=Moment)
    ending: Col[str | None] = Field(None)
    # 0 outside a match, since NULLs would slip past `one_open_game`.
    match_id: Col[int] = Field(0, sa_column_kwargs={"server_default": "0"})
    match_seat: Col[int | None] = Field(None)
    match_deal: Col[int | None] = Field(None)


class DailyDeal(SQLModel, table=True):
    __tablename__ = "daily_deal"

    game: Col[str] = Field(primary_key=True)
    day: Col[date] = Field(primary_key=True)
    cards: Col[str]
    version: Col[int] = _version()
    options: Col[dict[str, Any]] = _options()
    # False for those that the first release dealt, whose tables must not change.
    breaks_ties: Col[bool] = Field(False, sa_column_kwargs={"server_default": false()})
