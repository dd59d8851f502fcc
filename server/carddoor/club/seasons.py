"""Seasons. One is stored at its first deal, so the month turns without any job running."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import bindparam, select
from sqlmodel import col

from carddoor.club.books import Books
from carddoor.club.clock import month_of
from carddoor.store.tables import Season


class Current(NamedTuple):
    id: int
    first_day: date


_CURRENT = select(col(Season.id), col(Season.first_day)).where(
    col(Season.game) == bindparam("game"),
    col(Season.month) == bindparam("month"),
    col(Season.ended_by).is_(None),
)


def current(books: Books, game: str) -> Current | None:
    row = books.run(_CURRENT, game=game, month=month_of(books.today)).first()
    return Current(*row) if row else None


def ensure(books: Books, game: str) -> Current:
    if season := current(books, game):
        return season
    month = month_of(books.today)
    return Current(books.add(Season(game=game, month=month, first_day=month)).id, month)


def of_month(books: Books, game: str, month: date) -> list[int]:
    """The seasons whose table stands for a month: today's, or all of a past month's."""
    if month == month_of(books.today):
        season = current(books, game)
        return [season.id] if season else []
    query = select(col(Season.id)).where(
        col(Season.game) == game, col(Season.month) == month, col(Season.put_away_by).is_(None)
    )
    return list(books.run(query).scalars())


def past_months(books: Books, game: str) -> list[date]:
    """Months with a table to show, latest first."""
    query = select(col(Season.month)).where(
        col(Season.game) == game,
        col(Season.month) < month_of(books.today),
        col(Season.put_away_by).is_(None),
    )
    return list(books.run(query.distinct().order_by(col(Season.month).desc())).scalars())
