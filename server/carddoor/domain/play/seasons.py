"""A season is stored at its first deal, so the month turns without any job running."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import bindparam, select

from carddoor.domain.clock import month_of
from carddoor.domain.transaction import Transaction
from carddoor.store import totals
from carddoor.store.schema import Season


class Current(NamedTuple):
    id: int
    first_day: date
    summed_before: date = date.min


_ON_SHOW = select(Season.id).where(Season.game == bindparam("game"), Season.put_away_by.is_(None))
_OF_MONTH = _ON_SHOW.where(Season.month == bindparam("month"))
# A clock stepped back into a month that was put away starts a season there; an undo leaves two.
_CURRENT = (
    _OF_MONTH.add_columns(Season.first_day, Season.summed_before)
    .where(Season.ended_by.is_(None))
    .order_by(Season.id.desc())
)


def current(tx: Transaction, game: str) -> Current | None:
    row = tx.row(_CURRENT, game=game, month=month_of(tx.today))
    return Current(*row) if row else None


def ensure(tx: Transaction, game: str) -> Current:
    if season := current(tx, game):
        if season.summed_before > tx.today:  # The clock has gone back to a day that was summed.
            totals.forget_form(tx, season.id)
            totals.forget_summaries(tx, tx.today)
        return season
    tx.lock("season", game)
    if season := current(tx, game):
        return season
    month = month_of(tx.today)
    return Current(start(tx, game, month), month)


def start(tx: Transaction, game: str, first_day: date, reset_id: int | None = None) -> int:
    totals.forget_summaries(tx, first_day)  # There are none unless the clock has gone back.
    when = {"month": month_of(first_day), "first_day": first_day}
    return tx.insert(Season, game=game, era=era(tx, game), started_by=reset_id, **when)


def era(tx: Transaction, game: str) -> int:
    return tx.value(totals.ERA, game=game) or 0


def of_month(tx: Transaction, game: str, month: date) -> list[int]:
    """Lists the seasons that stand for a month: the current one, or all of a past month's."""
    if month_of(month) == month_of(tx.today):
        season = current(tx, game)
        return [season.id] if season else []
    return tx.values(_OF_MONTH, game=game, month=month_of(month))


def on_show(tx: Transaction, game: str) -> list[int]:
    """Lists every season that no all-time reset has put away."""
    return tx.values(_ON_SHOW, game=game)


def past_months(tx: Transaction, game: str) -> list[date]:
    """Lists the earlier months that have a table to show, latest first."""
    query = select(Season.month).where(
        Season.game == game,
        Season.month < month_of(tx.today),
        Season.put_away_by.is_(None),
    )
    return tx.values(query.distinct().order_by(Season.month.desc()))
