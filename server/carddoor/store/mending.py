"""Checking and rebuilding the stored totals a few players at a time, so that nobody waits long."""

from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import delete, exists, func, insert, select, tuple_, update
from sqlalchemy.orm import aliased, class_mapper

from carddoor.store import totals
from carddoor.store.database import Query
from carddoor.store.queries import Queries
from carddoor.store.schema import Account, DayTotal, SeasonTotal, StoredGame

Totals: TypeAlias = type[SeasonTotal] | type[DayTotal]


class Span(NamedTuple):
    """A range of account ids, with both ends included."""

    first: int
    last: int


def spans(tx: Queries, games_in_each: int) -> list[Span]:
    """Divides all accounts into ranges that each hold about `games_in_each` games."""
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
    """Returns the accounts whose stored totals differ from their games and corrections."""
    accounts: set[int] = set()
    for table, columns, sums in totals.DERIVED:
        stored = select(*(getattr(table, name) for name in columns))
        have, want = (set(tx.rows(_within(each, span))) for each in (stored, sums()))
        accounts.update(row.account_id for row in have ^ want)
    return accounts


def rebuild(tx: Queries, span: Span) -> None:
    for table, columns, sums in totals.DERIVED:
        tx.run(delete(table).where(table.account_id.between(*span)))
        tx.run(insert(table).from_select(columns, _within(sums(), span)))


def merge(tx: Queries, table: Totals, part: str, source: int, target: int, **only: Any) -> None:
    """Add the totals of one season or era to another's: far quicker than summing its games."""
    other = aliased(table)
    key = [each.name for each in class_mapper(table).primary_key if each.name != part]
    same = [getattr(other, name) == getattr(table, name) for name in key]
    in_source, in_target = ((*same, getattr(other, part) == each) for each in (source, target))
    sums = {
        name: getattr(table, name)
        + select(getattr(other, name)).where(*in_source).scalar_subquery()
        for name in ("points", "played", "won")
    }
    changing, moving = update(table).filter_by(**only), {part: source}
    # The target may be a whole history, so its rows are found from the source's.
    shared = select(*(getattr(other, name) for name in key)).filter_by(**only, **moving)
    in_both = tuple_(*(getattr(table, name) for name in key)).in_(shared)
    tx.run(changing.filter_by(**{part: target}).where(in_both).values(sums))
    tx.run(delete(table).filter_by(**only, **moving).where(exists().where(*in_target)))
    tx.run(changing.filter_by(**moving).values({part: target}))
