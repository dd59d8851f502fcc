"""Checking and rebuilding the stored totals a few players at a time, so that nobody waits long."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, func, insert, select, update
from sqlalchemy.orm import aliased
from sqlmodel import col

from carddoor.store import totals
from carddoor.store.database import Query
from carddoor.store.tables import Account, DayTotal, SeasonTotal, StoredGame

GAMES_AT_A_TIME = 3000

_DERIVED = (
    (SeasonTotal, totals.SEASON_COLUMNS, totals.season_sums),
    (DayTotal, totals.DAY_COLUMNS, totals.day_sums),
)


class Span(NamedTuple):
    """A run of account ids, both ends included."""

    first: int
    last: int


def spans(connection: Connection) -> list[Span]:
    """All accounts, in runs with about the same number of games."""
    counts = select(col(Account.id), func.count()).outerjoin(StoredGame).group_by(col(Account.id))
    found: list[Span] = []
    room = 0
    for account_id, games in connection.execute(counts.order_by(col(Account.id))):
        if games <= room:
            found[-1], room = found[-1]._replace(last=account_id), room - games
        else:
            found.append(Span(account_id, account_id))
            room = GAMES_AT_A_TIME - games
    return found


def _within(query: Query, span: Span) -> Query:
    return query.where(query.selected_columns.account_id.between(*span))


def drifted(connection: Connection, span: Span) -> set[int]:
    """The accounts whose stored totals are not what their games and corrections add up to."""
    accounts: set[int] = set()
    for table, columns, sums in _DERIVED:
        stored = select(*(getattr(table, name) for name in columns))
        have, want = (set(connection.execute(_within(each, span))) for each in (stored, sums()))
        accounts.update(row.account_id for row in have ^ want)
    return accounts


def rebuild(connection: Connection, span: Span) -> None:
    for table, columns, sums in _DERIVED:
        connection.execute(delete(table).where(col(table.account_id).between(*span)))
        connection.execute(insert(table).from_select(columns, _within(sums(), span)))


def merge_seasons(connection: Connection, source: int, target: int) -> None:
    """Add one season's totals to another's, which is far quicker than summing its games."""
    other = aliased(SeasonTotal)
    same_player = col(other.account_id) == col(SeasonTotal.account_id)
    in_source = (same_player, col(other.season_id) == source)
    sums = {
        name: getattr(SeasonTotal, name)
        + select(getattr(other, name)).where(*in_source).scalar_subquery()
        for name in ("points", "played", "won")
    }
    in_both = update(SeasonTotal).where(
        col(SeasonTotal.season_id) == target, exists().where(*in_source)
    )
    connection.execute(in_both.values(sums))
    of_source = col(SeasonTotal.season_id) == source
    added = exists().where(same_player, col(other.season_id) == target)
    connection.execute(delete(SeasonTotal).where(of_source, added))
    connection.execute(update(SeasonTotal).where(of_source).values(season_id=target))
