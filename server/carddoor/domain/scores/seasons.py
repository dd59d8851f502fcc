"""Seasons. One is stored at its first deal, so the month turns without any job running."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import bindparam, select
from sqlmodel import col

from carddoor.domain.clock import month_of
from carddoor.domain.transaction import Transaction
from carddoor.store.prepared import Lookup
from carddoor.store.tables import Season


class Current(NamedTuple):
    id: int
    first_day: date


_ON_SHOW = select(col(Season.id)).where(
    col(Season.game) == bindparam("game"), col(Season.put_away_by).is_(None)
)
_OF_MONTH = _ON_SHOW.where(col(Season.month) == bindparam("month"))
# A clock stepped back into a month that was put away starts a season there; an undo leaves two.
_CURRENT = Lookup(
    _OF_MONTH.add_columns(col(Season.first_day))
    .where(col(Season.ended_by).is_(None))
    .order_by(col(Season.id).desc())
)


def current(tx: Transaction, game: str) -> Current | None:
    row = _CURRENT.first(tx.connection, game=game, month=month_of(tx.today))
    return Current(*row) if row else None


def ensure(tx: Transaction, game: str) -> Current:
    if season := current(tx, game):
        return season
    month = month_of(tx.today)
    return Current(tx.add(Season(game=game, month=month, first_day=month)).id, month)


def of_month(tx: Transaction, game: str, month: date) -> list[int]:
    """The seasons whose table stands for a month: today's, or all of a past month's."""
    if month_of(month) == month_of(tx.today):
        season = current(tx, game)
        return [season.id] if season else []
    return list(tx.run(_OF_MONTH, game=game, month=month_of(month)).scalars())


def on_show(tx: Transaction, game: str) -> list[int]:
    """Every season that has not been put away."""
    return list(tx.run(_ON_SHOW, game=game).scalars())


def past_months(tx: Transaction, game: str) -> list[date]:
    """Months with a table to show, latest first."""
    query = select(col(Season.month)).where(
        col(Season.game) == game,
        col(Season.month) < month_of(tx.today),
        col(Season.put_away_by).is_(None),
    )
    return list(tx.run(query.distinct().order_by(col(Season.month).desc())).scalars())
