"""One player's figures in one game, over all the seasons on show."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import func, select
from sqlmodel import col

from carddoor.club import daily
from carddoor.club.books import Books
from carddoor.store.tables import Correction, DayTotal, Mode, Season, SeasonTotal, StoredGame


@dataclass(frozen=True)
class Statistics:
    points: int
    played: int
    won: int
    best_game: int
    best_day: tuple[int, date] | None
    best_season: tuple[int, date] | None
    days_played: int
    last_played: date | None
    streak: int  # of daily deals


def of_player(books: Books, account_id: int, game: str) -> Statistics:
    on_show = col(Season.put_away_by).is_(None)
    seasons = books.run(
        select(SeasonTotal, col(Season.month))
        .join(Season)
        .where(col(SeasonTotal.account_id) == account_id, col(Season.game) == game, on_show)
    ).all()
    days = books.run(
        select(col(DayTotal.points), col(DayTotal.day)).where(
            col(DayTotal.account_id) == account_id, col(DayTotal.game) == game
        )
    ).all()
    best_game = books.run(
        select(func.max(StoredGame.score))
        .join(Season)
        .where(col(StoredGame.account_id) == account_id, col(StoredGame.game) == game)
        .where(on_show, ~col(StoredGame.voided))
    ).scalar()
    return Statistics(
        points=sum(max(0, season.points) for season in seasons),
        played=sum(max(0, season.played) for season in seasons),
        won=sum(max(0, season.won) for season in seasons),
        best_game=best_game or 0,
        best_day=max(((points, day) for points, day in days), default=None),
        best_season=max(((max(0, each.points), each.month) for each in seasons), default=None),
        days_played=len({day for _, day in days}),
        last_played=last_played(books, account_id, game),
        streak=daily.streak(books, account_id, game),
    )


def last_played(books: Books, account_id: int, game: str) -> date | None:
    """The day of the last scored game, unless the sysop has set another since."""
    dealt = (
        select(col(StoredGame.started_at), col(StoredGame.dealt_on))
        .where(col(StoredGame.account_id) == account_id, col(StoredGame.game) == game)
        .where(col(StoredGame.mode) == Mode.SCORED.value)
        .order_by(col(StoredGame.dealt_on).desc(), col(StoredGame.id).desc())
    )
    corrected = (
        select(col(Correction.at), col(Correction.last_played))
        .join(Season)
        .where(col(Correction.account_id) == account_id, col(Season.game) == game)
        .where(col(Correction.last_played).is_not(None))
        .order_by(col(Correction.id).desc())
    )
    rows = [*books.run(corrected.limit(1)), *books.run(dealt.limit(1))]
    day: date | None = max(rows, key=lambda row: row[0])[1] if rows else None
    return day
