"""A summary adds up one side of a player's whole history, such as their best day or their titles.

Housekeeping stores each as it stood at the start of the month, so a look reads only what has come
since. That is only a short cut: whatever changes the past calls `totals.forget_summaries`.
"""

from collections.abc import Callable
from datetime import date
from typing import Any, TypeAlias

from sqlalchemy import (
    ColumnElement,
    Date,
    Integer,
    and_,
    bindparam,
    delete,
    exists,
    func,
    select,
    tuple_,
    union_all,
)

from carddoor.domain.clock import DAY, month_of
from carddoor.domain.transaction import Transaction
from carddoor.store.schema import (
    Account,
    Call,
    DayTotal,
    Node,
    Season,
    SeasonTotal,
    StoredContest,
    StoredMatch,
    StoredSeat,
    StoredSummary,
)

Sums: TypeAlias = dict[str, Any]  # It is stored as JSON.
Span: TypeAlias = dict[str, Any]  # It holds the values for the parameters below.

AT_A_TIME = 3  # players, since the first summing of each reads their whole history

ACCOUNT = bindparam("account", type_=Integer)
_SINCE, _BEFORE = bindparam("since", type_=Date), bindparam("before", type_=Date)
_SEASONS = select(Season.id).where(Season.month >= _SINCE, Season.month < _BEFORE).correlate(None)

# A summary's queries keep to the player and the span with this condition, or one of the next two.
SEATS = and_(
    StoredSeat.account_id == ACCOUNT,
    StoredSeat.match_id >= bindparam("since_match"),
    StoredSeat.match_id < bindparam("before_match"),
)


def season_totals(*of_seasons: Any) -> ColumnElement[bool]:
    seasons = _SEASONS.where(*of_seasons)
    return and_(SeasonTotal.account_id == ACCOUNT, SeasonTotal.season_id.in_(seasons))


def day_totals(*of_seasons: Any) -> ColumnElement[bool]:
    eras = _SEASONS.with_only_columns(Season.game, Season.era).where(*of_seasons)
    in_eras = tuple_(DayTotal.game, DayTotal.era).in_(eras)
    return and_(
        DayTotal.account_id == ACCOUNT, in_eras, DayTotal.day >= _SINCE, DayTotal.day < _BEFORE
    )


_LARGEST_ID = 2**31 - 1
_STORED = select(StoredSummary.before_month, StoredSummary.before_match, StoredSummary.sums).where(
    StoredSummary.account_id == ACCOUNT, StoredSummary.name == bindparam("name")
)
_SUMMARIES: list["Summary"] = []


class Summary:
    """It decorates a function that adds a span of a player's history to the sums before it.

    The sums are stored under the function's name, so rename it if their meaning changes.
    """

    def __init__(self, add: Callable[[Transaction, Span, Sums], None]) -> None:
        self.name, self._add = f"{add.__module__}.{add.__name__}", add
        _SUMMARIES.append(self)

    def of_player(
        self,
        tx: Transaction,
        account_id: int,
        before_month: date = date.max,
        before_match: int = _LARGEST_ID,
    ) -> Sums:
        stored = tx.row(_STORED, account=account_id, name=self.name)
        since, since_match, sums = stored or (date.min, 0, dict[str, Any]())
        ends = {"before": before_month, "before_match": before_match}
        self._add(
            tx, {"account": account_id, "since": since, "since_match": since_match} | ends, sums
        )
        return sums


_IS_SUMMED = exists().where(
    StoredSummary.account_id == Account.id, StoredSummary.before_month >= _BEFORE
)
_OWED = select(Account.id).where(Account.created_at < bindparam("joined_before"), ~_IS_SUMMED)
_WHO_ARE_ON = select(Call.account_id).where(Call.id.in_(select(Node.call_id)))
_DUE = _OWED.where(Account.id.in_(_WHO_ARE_ON)).limit(AT_A_TIME)
_UNSUMMED = _OWED.where(Account.id == ACCOUNT)
# A match can change while it is open, and a contest until the house has played it.
_MAY_CHANGE = union_all(
    select(StoredMatch.id).where(StoredMatch.outcome.is_(None)),
    select(StoredContest.match_id).where(StoredContest.house_owes > 0),
    select(func.coalesce(func.max(StoredMatch.id), 0) + 1),
).subquery()
_FIRST_THAT_MAY_CHANGE = select(func.min(_MAY_CHANGE.c.id))


def due(tx: Transaction, month: date) -> list[int]:
    """Lists a few of the players who are on, and whose time before this month is not summed."""
    return tx.values(_DUE, before=month, joined_before=tx.end_of(month - DAY))


def are_missing(tx: Transaction, account_id: int) -> bool:
    """Says whether a player who joined before this month has no stored summaries at all."""
    joined_before = tx.end_of(month_of(tx.today) - DAY)
    return bool(tx.row(_UNSUMMED, account=account_id, before=date.min, joined_before=joined_before))


def store(tx: Transaction, account_id: int, month: date) -> None:
    ends = {"before_month": month, "before_match": tx.row(_FIRST_THAT_MAY_CHANGE)[0]}
    every = {each.name: each.of_player(tx, account_id, **ends) for each in _SUMMARIES}
    tx.run(delete(StoredSummary).where(StoredSummary.account_id == account_id))
    for name, sums in every.items():
        tx.insert(StoredSummary, account_id=account_id, name=name, sums=sums, **ends)
