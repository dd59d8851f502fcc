"""Checking and rebuilding the stored totals a few players at a time, so that nobody waits long."""

from typing import NamedTuple

from sqlalchemy import delete, exists, func, insert, select, update
from sqlalchemy.orm import aliased

from carddoor.store import totals
from carddoor.store.database import Query
from carddoor.store.queries import Queries
from carddoor.store.schema import Account, DayTotal, SeasonTotal, StoredGame

_DERIVED = (
    (SeasonTotal, totals.SEASON_COLUMNS, totals.season_sums),
    (DayTotal, totals.DAY_COLUMNS, totals.day_sums),
)


class Span(NamedTuple):
    """A run of account ids, both ends included."""

    first: int
    last: int


def spans(tx: Queries, games_in_each: int) -> list[Span]:
    """All accounts, in runs with about the same number of games."""
    counts = select(Account.id, func.count()).outerjoin(StoredGame).group_by(Account.id)
    found: list[Span] = []
    room = 0
    for account_id, games in tx.rows(counts.order_by(Account.id)):
        if games <= room:
            found[-1], room = found[-1]._replace(last=account_id), room - games
        else:
            found.append(Span(account_id, account_id))
            room = games_in_each - games
    return found


def _within(query: Query, span: Span) -> Query:
    return query.where(query.selected_columns.account_id.between(*span))


def drifted(tx: Queries, span: Span) -> set[int]:
    """The accounts whose stored totals are not what their games and corrections add up to."""
    accounts: set[int] = set()
    for table, columns, sums in _DERIVED:
        stored = select(*(getattr(table, name) for name in columns))
        have, want = (set(tx.rows(_within(each, span))) for each in (stored, sums()))
        accounts.update(row.account_id for row in have ^ want)
    return accounts


def rebuild(tx: Queries, span: Span) -> None:
    for table, columns, sums in _DERIVED:
        tx.run(delete(table).where(table.account_id.between(*span)))
        tx.run(insert(table).from_select(columns, _within(sums(), span)))


def merge_seasons(tx: Queries, source: int, target: int) -> None:
    """Add one season's totals to another's, which is far quicker than summing its games."""
    other = aliased(SeasonTotal)
    same_player = other.account_id == SeasonTotal.account_id
    in_source = (same_player, other.season_id == source)
    sums = {
        name: getattr(SeasonTotal, name)
        + select(getattr(other, name)).where(*in_source).scalar_subquery()
        for name in ("points", "played", "won")
    }
    in_both = update(SeasonTotal).where(SeasonTotal.season_id == target, exists().where(*in_source))
    tx.run(in_both.values(sums))
    of_source = SeasonTotal.season_id == source
    added = exists().where(same_player, other.season_id == target)
    tx.run(delete(SeasonTotal).where(of_source, added))
    tx.run(update(SeasonTotal).where(of_source).values(season_id=target))
